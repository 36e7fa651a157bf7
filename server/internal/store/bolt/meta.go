package bolt

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"go.etcd.io/bbolt"

	"fortyrace/server/internal/store"
)

// readMeta checks the file's format, and sets up a new file.
func (s *Store) readMeta() (salt, flushed int64, err error) {
	isNew := false
	err = s.db.View(func(tx *bbolt.Tx) error {
		meta := tx.Bucket(metaBucket)
		if isNew = meta == nil; isNew {
			return nil
		}
		salt, flushed = decodeInt(meta.Get(saltKey)), decodeInt(meta.Get(flushedKey))
		return store.CheckFormat(formatOf(tx))
	})
	if !isNew {
		return salt, flushed, err
	}
	salt = rand.Int64()
	return salt, 0, s.db.Update(func(tx *bbolt.Tx) error {
		meta, err := tx.CreateBucket(metaBucket)
		if err != nil {
			return err
		}
		_, err = tx.CreateBucket(dataBucket)
		return errors.Join(err, meta.Put(formatKey, appendInt(nil, store.Format)), meta.Put(saltKey, appendInt(nil, salt)))
	})
}

func formatOf(tx *bbolt.Tx) int { return int(decodeInt(tx.Bucket(metaBucket).Get(formatKey))) }

// Format implements store.Store.
func (s *Store) Format(context.Context) (format int, err error) {
	err = s.db.View(func(tx *bbolt.Tx) error {
		format = formatOf(tx)
		return nil
	})
	return format, err
}

// SetFormat implements store.Store. It bypasses the journal, because Open reads
// the marker before it reads the journal.
func (s *Store) SetFormat(_ context.Context, format int) error {
	if err := store.CheckFormat(format); err != nil {
		return fmt.Errorf("cannot mark the store: %w", err)
	}
	return markFull(s.db.Update(func(tx *bbolt.Tx) error {
		return tx.Bucket(metaBucket).Put(formatKey, appendInt(nil, int64(max(format, formatOf(tx)))))
	}))
}
