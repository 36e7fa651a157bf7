package bolt

import (
	"errors"
	"maps"
	"slices"
	"time"

	"go.etcd.io/bbolt"

	"fortyrace/server/internal/store"
)

const (
	// A flush rewrites a page or two for each log that changed, however much it
	// changed, so flushes are rare: at flushSize of journal, or after flushEvery.
	flushSize  = 2 << 20
	flushEvery = 15 * time.Second
	// At journalLimit writers wait for the flush, which bounds memory.
	journalLimit = 16 << 20
)

// maintain flushes, deletes what has expired and evicts unused sets, until Close.
// A failed flush loses nothing and is tried again. If it keeps failing, writers
// get its error once the journal reaches journalLimit.
func (s *Store) maintain() {
	defer close(s.stopped)
	tick := time.NewTicker(flushEvery)
	defer tick.Stop()
	evict := time.NewTicker(evictEvery)
	defer evict.Stop()
	next := firstHeader
	for {
		var err error
		select {
		case <-s.stop:
			return
		case <-s.flushSoon:
			err = s.flushIfLarge()
		case <-evict.C:
			s.evictUnusedSets()
		case <-tick.C:
			if err = s.flush(); err == nil {
				next = s.sweep(next)
			}
		}
		if err == nil {
			continue
		}
		select {
		case <-s.stop:
		case <-time.After(time.Second):
		}
	}
}

func (s *Store) flushIfLarge() error {
	if s.journal.size.Load() < flushSize {
		return nil
	}
	return s.flush()
}

// flush moves everything written so far into the bbolt file. Writers carry on
// meanwhile, in the other journal file.
func (s *Store) flush() error {
	s.flushMu.Lock()
	defer s.flushMu.Unlock()
	if err := s.finishFlush(); err != nil {
		return err
	}
	s.commitLock <- struct{}{}
	if len(s.recent.changes) > 0 {
		s.mu.Lock()
		s.flushing, s.recent = s.recent, layer{changes: changes{}}
		s.mu.Unlock()
		s.journal.begin(s.journal.generation + 1)
	}
	<-s.commitLock
	return s.finishFlush()
}

// finishFlush saves the previous journal's changes, if they are not saved yet.
func (s *Store) finishFlush() error {
	if s.flushing.changes == nil {
		return nil
	}
	if err := s.save(s.flushing.changes, s.journal.generation-1); err != nil {
		return markFull(err)
	}
	s.mu.Lock()
	s.flushing = layer{}
	s.mu.Unlock()
	return nil
}

// save writes the changes of all generations up to the given one.
func (s *Store) save(c changes, generation int64) error {
	stop := s.keepReleasing()
	defer stop()
	return s.db.Update(func(tx *bbolt.Tx) (err error) {
		bucket := tx.Bucket(dataBucket)
		bucket.FillPercent = 0.9 // logs only grow at their ends
		for _, key := range slices.Sorted(maps.Keys(c)) {
			if data := c[key]; data != nil {
				err = bucket.Put([]byte(key), data)
			} else {
				err = bucket.Delete([]byte(key))
			}
			if err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(flushedKey, appendInt(nil, generation))
	})
}

// load flushes what the last run left in the journal, and reads the due times.
func (s *Store) load(dir string) error {
	salt, flushed, err := s.readMeta()
	if err != nil {
		return err
	}
	if s.journal, err = openJournal(dir, salt); err != nil {
		return err
	}
	left := changes{}
	if err := errors.Join(s.journal.replay(flushed+1, left), s.journal.replay(flushed+2, left)); err != nil {
		return err
	}
	if err := s.save(left, flushed+2); err != nil {
		return err
	}
	s.journal.begin(flushed + 3)
	return s.read(func(v *view) {
		for key, data := v.seek([]byte{byte(kindLog)}); key != nil && kind(key[0]) == kindLog; key, data = v.next() {
			if due := decodeHeader(data).due; due != 0 {
				s.due.set(store.Ranked{Member: string(key[1:]), Score: due})
			}
		}
	})
}
