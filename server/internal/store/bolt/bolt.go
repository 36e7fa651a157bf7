// Package bolt is the embedded store: one bbolt file with a journal in front.
//
// Every write is a set of changes to keys. Concurrent writes share one journal
// frame and one sync, and then live in memory until a flush moves them into the
// bbolt file. That keeps a commit at one sequential write, however many logs it
// touches. Due times, and the ranked sets that are in use, are also kept in
// order in memory.
//
// Damage is found when it is first read (cursor.go). The call that met it has the
// file replaced by a copy of all that is sound (repair.go), and is then run again.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/server/internal/store"
)

var errClosed = errors.New("the store is closed")

// Store is a store.Store in a directory, which it holds for itself.
// Its locks are taken in this order: flushMu, commitLock, mu.
type Store struct {
	reader
	health
	dir string
	now func() time.Time
	log *slog.Logger

	// flushMu is held by whoever writes to the file, or replaces it.
	flushMu    sync.Mutex
	repairs    atomic.Int64
	nextRepair time.Time
	released   bool

	queueMu sync.Mutex
	queue   []*writer
	// commitLock is held by whoever commits, and guards journal. It is a channel
	// so that a writer can wait for either the lock or its own commit.
	commitLock chan struct{}
	journal    *journal

	// mu guards what readers see, which is only ever what is durable.
	mu        sync.RWMutex
	file      *file // replaced under flushMu too
	format    int   // changed under flushMu too
	recent    layer // in the current journal
	flushing  layer // in the previous journal, on their way into the file
	due       *tree
	sets      map[string]*cachedSet
	snapshots []*snapshot // changed under commitLock too
	closed    bool

	flushSoon chan struct{}
	stop      chan struct{}
	stopped   chan struct{}
	close     func() error
}

var _ interface {
	store.Store
	store.Snapshotter
	store.Readiness
} = (*Store)(nil)

// reader has the reads that the store and its snapshots share.
type reader struct {
	withReadView func(look func(*view)) error
}

func (s *Store) lockCommitsAndReads() (unlock func()) {
	s.commitLock <- struct{}{}
	s.mu.Lock()
	return func() {
		s.mu.Unlock()
		<-s.commitLock
	}
}

// Now is the clock that Open was given.
func (s *Store) Now(context.Context) (now time.Time, err error) {
	err = s.read(func(*view) { now = s.now() })
	return now, err
}

// Subscribe has nothing to do: an embedded store has no other servers.
func (s *Store) Subscribe(context.Context, string, func([]byte)) (func(), error) {
	return func() {}, nil
}

// Publish has nothing to do: an embedded store has no other servers.
func (s *Store) Publish(context.Context, string, []byte) error { return nil }

// markFull marks an error that means a full disk as store.ErrFull.
func markFull(err error) error {
	if err != nil && !errors.Is(err, store.ErrFull) && diskFull(err) {
		return fmt.Errorf("%w: %w", store.ErrFull, err)
	}
	return err
}
