// Package bolt is the embedded store: one bbolt file with a journal in front.
//
// Every write is a set of changes to keys. Concurrent writes share one journal
// frame and one sync, and then live in memory until a flush moves them into the
// bbolt file. That keeps a commit at one sequential write, however many logs it
// touches. Due times, and the ranked sets that are in use, are also kept in
// order in memory.
package bolt

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"fortyrace/server/internal/store"
)

const fileName = "fortyrace.db"

var errClosed = errors.New("the store is closed")

// Store is a store.Store in a directory, which it holds for itself.
type Store struct {
	db  *bbolt.DB
	now func() time.Time
	// readBytes counts what was read from db since its pages were last released.
	readBytes atomic.Int64

	queueMu sync.Mutex
	queue   []*writer
	// commitLock is held by whoever commits, and guards journal. It is a channel
	// so that a writer can wait for either the lock or its own commit.
	commitLock chan struct{}
	journal    *journal

	// mu guards what readers see, which is only ever what is durable.
	mu       sync.RWMutex
	recent   layer // in the current journal
	flushing layer // in the previous journal, on their way into db
	due      *tree
	sets     map[string]*cachedSet
	closed   bool

	flushMu   sync.Mutex
	flushSoon chan struct{}
	stop      chan struct{}
	stopped   chan struct{}
	close     func() error
}

var _ store.Store = (*Store)(nil)

// Open opens or creates the store in dir. A nil now is time.Now.
func Open(dir string, now func() time.Time) (*Store, error) {
	if now == nil {
		now = time.Now
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data directory: %w", err)
	}
	db, err := bbolt.Open(filepath.Join(dir, fileName), 0o600, &bbolt.Options{
		Timeout:      time.Millisecond,
		FreelistType: bbolt.FreelistMapType,
	})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, fmt.Errorf("the data directory %s is in use by another fortyrace: stop that one, or choose another directory with --data", dir)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot open the store in %s: %w", dir, markFull(err))
	}
	s := &Store{
		db: db, now: now,
		commitLock: make(chan struct{}, 1),
		recent:     layer{changes: changes{}},
		due:        newTree(), sets: map[string]*cachedSet{},
		flushSoon: make(chan struct{}, 1),
		stop:      make(chan struct{}),
		stopped:   make(chan struct{}),
	}
	if err := s.load(dir); err != nil {
		if s.journal != nil {
			err = errors.Join(err, s.journal.close())
		}
		return nil, fmt.Errorf("cannot open the store in %s: %w", dir, errors.Join(markFull(err), db.Close()))
	}
	s.close = sync.OnceValue(s.shutDown)
	go s.maintain()
	return s, nil
}

// Close flushes the journal into the bbolt file and releases the directory.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	close(s.stop)
	<-s.stopped
	s.commitLock <- struct{}{}
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	<-s.commitLock
	return errors.Join(s.flush(), s.journal.close(), s.db.Close())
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
