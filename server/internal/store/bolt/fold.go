package bolt

import (
	"errors"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"time"

	"go.etcd.io/bbolt"
)

const (
	// A fold rewrites a page or two for each log that changed, however much it
	// changed, so folds are rare: at foldSize of journal, or after foldEvery.
	foldSize  = 2 << 20
	foldEvery = 15 * time.Second
	// At journalLimit writers wait for the fold, which bounds memory.
	journalLimit = 16 << 20
)

// maintain folds and sweeps until Close. A failure here loses nothing and is
// tried again; if it lasts, writers meet it at journalLimit.
func (s *Store) maintain() {
	defer close(s.stopped)
	tick := time.NewTicker(foldEvery)
	defer tick.Stop()
	next := firstHeader
	for {
		select {
		case <-s.stop:
			return
		case <-s.foldSoon:
			if s.journal.size.Load() < foldSize {
				continue
			}
		case <-tick.C:
		}
		if s.fold() == nil {
			next = s.sweep(next)
			continue
		}
		select {
		case <-s.stop:
		case <-time.After(time.Second):
		}
	}
}

// fold moves everything written so far into the bbolt file. Writers carry on
// meanwhile, in the other journal file.
func (s *Store) fold() error {
	s.foldMu.Lock()
	defer s.foldMu.Unlock()
	if err := s.finishFold(); err != nil {
		return err
	}
	s.turn <- struct{}{}
	if len(s.recent) > 0 {
		s.mu.Lock()
		s.folding, s.recent = s.recent, changes{}
		s.mu.Unlock()
		s.journal.begin(s.journal.generation + 1)
	}
	<-s.turn
	return s.finishFold()
}

func (s *Store) finishFold() error {
	if s.folding == nil {
		return nil
	}
	if err := s.save(s.folding, s.journal.generation-1); err != nil {
		return explain(err)
	}
	s.mu.Lock()
	s.folding = nil
	s.mu.Unlock()
	return nil
}

// save writes the changes of all generations up to the given one.
func (s *Store) save(c changes, generation int64) error {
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
		return tx.Bucket(metaBucket).Put(foldedKey, appendInt(nil, generation))
	})
}

// restore folds what the last run left in the journal, and builds the indexes.
func (s *Store) restore(dir string) error {
	salt, folded, err := s.readMeta()
	if err != nil {
		return err
	}
	if s.journal, err = openJournal(dir, salt); err != nil {
		return err
	}
	left := changes{}
	if err := errors.Join(s.journal.replay(folded+1, left), s.journal.replay(folded+2, left)); err != nil {
		return err
	}
	if err := s.save(left, folded+2); err != nil {
		return err
	}
	s.journal.begin(folded + 3)
	return s.read(func(v *view) {
		for _, first := range []byte{memberKeys, byte(kindLog)} {
			for key, data := v.seek([]byte{first}); key != nil && key[0] == first; key, data = v.cursor.Next() {
				s.reindex(string(key), data)
			}
		}
	})
}

// readMeta checks the file's format, and sets up a new file.
func (s *Store) readMeta() (salt, folded int64, err error) {
	isNew := false
	err = s.db.View(func(tx *bbolt.Tx) error {
		meta := tx.Bucket(metaBucket)
		if isNew = meta == nil; isNew {
			return nil
		}
		if found := decodeInt(meta.Get(formatKey)); found != format {
			return fmt.Errorf("it has format %d, and this fortyrace reads format %d: run a newer fortyrace", found, format)
		}
		salt, folded = decodeInt(meta.Get(saltKey)), decodeInt(meta.Get(foldedKey))
		return nil
	})
	if !isNew {
		return salt, folded, err
	}
	salt = rand.Int64()
	return salt, 0, s.db.Update(func(tx *bbolt.Tx) error {
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		_, err = tx.CreateBucket(dataBucket)
		return errors.Join(err, meta.Put(formatKey, appendInt(nil, format)), meta.Put(saltKey, appendInt(nil, salt)))
	})
}
