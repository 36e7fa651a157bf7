// Package store is what the server needs from a database. It knows bytes, keys
// and scores, never cards. The bolt and redis packages implement it, and
// storetest holds both to the same behaviour.
//
// Logs, values, ranked sets, indexes and queues each have their own names. Times
// are Unix milliseconds. A keep of zero means for good. An error other than
// ErrFull means "outcome unknown": the write may still have happened.
package store

import (
	"context"
	"errors"
	"math"
	"time"
)

var (
	// ErrNotFound reports a value or member that is absent or has expired.
	ErrNotFound = errors.New("not in the store")
	// ErrFull reports a write that was refused for lack of memory or disk.
	ErrFull = errors.New("the store is full")
	// ErrDamaged reports a log that is there but cannot be read.
	ErrDamaged = errors.New("damaged in the store")
)

// Store is safe for concurrent use.
type Store interface {
	Logs
	Values
	Ranks
	Indexes
	Queues
	Bus

	// Now is the store's clock, which all of its servers follow.
	Now(ctx context.Context) (time.Time, error)
	// Scan visits every live name of a kind that starts with prefix, at least once.
	Scan(ctx context.Context, kind Kind, prefix string, visit func(Item) error) error
	// Format returns the store's marker: the version of the data that it holds.
	Format(ctx context.Context) (int, error)
	// SetFormat raises the marker, as durably as any write. It never lowers it,
	// and refuses a format that this program could not open.
	SetFormat(ctx context.Context, format int) error
	Close() error
}

// Kind is one of the shapes that stored data has.
type Kind int

// The kinds that Scan can list.
const (
	KindLog Kind = iota
	KindValue
	KindRanks
	KindIndex
)

// Item is a name found by Scan, with how much longer it will be kept.
type Item struct {
	Name string
	Keep time.Duration
}

// SameKeep has a Swap leave the value's expiry as it is. A new value is then kept for good.
const SameKeep time.Duration = math.MinInt64

// Values are single byte strings.
type Values interface {
	Get(ctx context.Context, key string) ([]byte, error)
	// GetAll returns one value for each key: nil where it is absent.
	GetAll(ctx context.Context, keys []string) ([][]byte, error)
	Put(ctx context.Context, key string, value []byte, keep time.Duration) error
	// Swap stores next if the key holds old, and returns what the key holds
	// afterwards. Nil stands for absent, so a nil old is put-if-absent and a
	// nil next deletes. Its keep may be SameKeep.
	Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error)
	Delete(ctx context.Context, key string) error
}

// Ranked is a member of a ranked set. Scores lie within ±2^53.
type Ranked struct {
	Member string
	Score  int64
}

// Ranks are sets ordered by score, lowest first, then by the member's bytes.
// Finding a member, a position or a count takes logarithmic time.
type Ranks interface {
	// Rank adds members or changes their scores, and renews the set's keep.
	Rank(ctx context.Context, set string, keep time.Duration, members ...Ranked) error
	Unrank(ctx context.Context, set string, members ...string) error
	// Place returns a member's position, from 0, and its score.
	Place(ctx context.Context, set, member string) (position int, score int64, err error)
	// Range returns up to count members, starting at a position.
	Range(ctx context.Context, set string, from, count int) ([]Ranked, error)
	// Below returns, for each bound, how many members score less than it.
	Below(ctx context.Context, set string, bounds ...int64) ([]int, error)
	// Trim removes the members that score less than bound.
	Trim(ctx context.Context, set string, bound int64) error
}

// Queues hand each item to at most one taker, oldest first.
type Queues interface {
	// Push adds an item and renews the queue's keep.
	Push(ctx context.Context, queue string, item []byte, keep time.Duration) error
	// Pop returns ErrNotFound when the queue is empty.
	Pop(ctx context.Context, queue string) ([]byte, error)
	Length(ctx context.Context, queue string) (int, error)
}

// Bus carries notes between the servers of one store without keeping them.
// A note may be lost, and never returns to the Store that sent it.
type Bus interface {
	// Subscribe returns once notes on the topic will reach hear, which must not
	// block. A nil note means "look at your logs": another server appended with
	// this topic, or notes may have been missed. A topic has one subscriber per
	// Store: a second call replaces the first, whose cancel then does nothing.
	Subscribe(ctx context.Context, topic string, hear func(note []byte)) (cancel func(), err error)
	Publish(ctx context.Context, topic string, note []byte) error
}
