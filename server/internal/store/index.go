package store

import (
	"context"
	"errors"
)

// Indexes are sets of byte strings in byte order, kept for good. Unlike ranked
// sets they take none of the embedded store's memory, and no call costs more
// than the logarithm of an index's size plus what it returns.
type Indexes interface {
	// Insert adds the entries that the index lacks. An entry is not empty.
	Insert(ctx context.Context, index string, entries ...string) error
	// Remove takes out the entries that the index has.
	Remove(ctx context.Context, index string, entries ...string) error
	// Entries returns up to count entries that sort after a string, in order. After "" is from the start.
	Entries(ctx context.Context, index, after string, count int) ([]string, error)
	// Summarize describes several indexes in one round trip.
	Summarize(ctx context.Context, indexes []string) ([]IndexSummary, error)
}

// IndexSummary is zero for an index that has no entries.
type IndexSummary struct {
	Size  int
	First string
}

// ErrEmptyEntry refuses a whole Insert in which any entry is empty.
var ErrEmptyEntry = errors.New("an index cannot hold an empty entry")
