package store

import (
	"context"
	"time"
)

// Reader is the part of a Store that an export needs.
type Reader interface {
	Now(ctx context.Context) (time.Time, error)
	Format(ctx context.Context) (int, error)
	Scan(ctx context.Context, kind Kind, prefix string, visit func(Item) error) error
	Read(ctx context.Context, log string) ([]Record, error)
	Get(ctx context.Context, key string) ([]byte, error)
	Range(ctx context.Context, set string, from, count int) ([]Ranked, error)
	Entries(ctx context.Context, index, after string, count int) ([]string, error)
}

// Snapshotter is a Store that can be read as it was at one moment, without holding up its writers.
type Snapshotter interface {
	Snapshot() (Snapshot, error)
}

// Snapshot is not for concurrent use. Its Scan visits each name exactly once.
// Its reads fail once the store has changed more than it has memory for.
type Snapshot interface {
	Reader
	Close()
}
