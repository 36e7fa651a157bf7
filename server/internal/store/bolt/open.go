package bolt

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"time"

	"go.etcd.io/bbolt"

	"fortyrace/server/internal/store"
)

// ErrInUse is in Open's error when another process has the store open.
var ErrInUse = errors.New("in use by another fortyrace")

// Open opens or creates the store in dir. A nil now is time.Now. The log is
// told of damage and of a disk that takes no writes, and may be nil.
func Open(dir string, now func() time.Time, log *slog.Logger) (*Store, error) {
	if now == nil {
		now = time.Now
	}
	if log == nil {
		log = slog.New(slog.DiscardHandler)
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, fmt.Errorf("cannot create the data directory: %w", err)
	}
	s := &Store{
		dir: dir, now: now, log: log, health: newHealth(log),
		commitLock: make(chan struct{}, 1),
		sets:       map[string]*cachedSet{},
		flushSoon:  make(chan struct{}, 1),
		stop:       make(chan struct{}),
		stopped:    make(chan struct{}),
	}
	s.reader = reader{s.read}
	if err := s.load(); errors.Is(err, ErrInUse) {
		return nil, errors.Join(fmt.Errorf("the data directory %s is %w: stop that one, or choose another directory with --data", dir, ErrInUse), s.release())
	} else if err != nil {
		return nil, fmt.Errorf("cannot open the store in %s: %w", dir, errors.Join(markFull(err), s.release()))
	}
	s.close = sync.OnceValue(s.shutDown)
	go s.maintain()
	return s, nil
}

// Exists reports whether dir holds a store, or what is left of one.
func Exists(dir string) bool {
	for _, name := range []string{fileName, journalName(0), journalName(1)} {
		if _, err := os.Stat(filepath.Join(dir, name)); !errors.Is(err, os.ErrNotExist) {
			return true
		}
	}
	return false
}

// Dir is the directory that Open was given.
func (s *Store) Dir() string { return s.dir }

// load takes up where the last run left off. It needs no room on the disk, so a full store can still be exported.
func (s *Store) load() (err error) {
	if s.journal, err = openJournal(s.dir); err != nil {
		return err
	}
	path := filepath.Join(s.dir, fileName)
	isNew := isBlank(path)
	if isNew && s.journal.used() {
		return fmt.Errorf("%s is missing or empty, though its journals show that the store was in use: put it back, or %s", fileName, restoreAdvice)
	}
	if isNew {
		if err := createFile(path, meta{format: store.Format, salt: rand.Int64(), checksums: true}); err != nil {
			return errors.Join(err, os.Remove(path))
		}
	}
	var m meta
	if s.file, m, err = openFile(path); err != nil {
		return err
	}
	if err := syncDir(s.dir); err != nil {
		return err
	}
	s.format = m.format
	if s.flushing, s.recent, err = s.journal.resume(m.salt, m.flushed); err != nil {
		return err
	}
	if s.journal.wasMissing && !isNew {
		s.log.Warn("a journal file was missing; if the last server did not stop cleanly, its last writes are lost", "folder", s.dir)
	}
	if newest, other := readHeads(s.file.raw); !other.sound() {
		s.log.Warn(fmt.Sprintf("page %d of %s, a head of the file, is damaged; the other head and the journal stand in for it", 1-newest.txid%2, fileName))
	}
	s.warnOf(s.Damage())
	if err := s.withRepair(s.loadDueLocked); err != nil {
		return err
	}
	_ = s.flush() // a failure is logged, and the journal keeps the changes
	return nil
}

// loadDueLocked reads the logs' due times. The caller holds mu for writing, or has the store to itself.
func (s *Store) loadDueLocked() error {
	s.due = newTree()
	return s.file.view(func(tx *bbolt.Tx) {
		v := view{layers: [3]layer{{}, s.recent, s.flushing}, cursor: s.file.cursor(tx)}
		for name, data := range v.keys(kindLog.key(""), "") {
			if due := decodeHeader(data).due; due != 0 {
				s.due.set(store.Ranked{Member: name, Score: due})
			}
		}
	})
}

// Close flushes the journal into the bbolt file and releases the directory.
func (s *Store) Close() error { return s.close() }

func (s *Store) shutDown() error {
	close(s.stop)
	<-s.stopped
	unlock := s.lockCommitsAndReads()
	s.closed = true
	unlock()
	_ = s.flush() // a failure is logged, and the journal keeps the changes
	return s.release()
}

// release closes whichever files are open: the journal last, since it holds the lock.
func (s *Store) release() (err error) {
	s.flushMu.Lock()
	defer s.flushMu.Unlock()
	s.released = true
	if s.file != nil {
		err = s.file.close()
	}
	if s.journal != nil {
		err = errors.Join(err, s.journal.close())
	}
	return err
}
