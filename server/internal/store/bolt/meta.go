package bolt

import (
	"context"
	"errors"
	"fmt"

	"go.etcd.io/bbolt"

	"fortyrace/server/internal/store"
)

var (
	metaBucket = []byte("meta")
	dataBucket = []byte("data")

	formatKey    = []byte("format")
	saltKey      = []byte("salt")
	flushedKey   = []byte("folded")
	checksumsKey = []byte("checksums")
)

// meta is what the file says of itself.
type meta struct {
	format int
	// salt tells this store's journals from any other's.
	salt int64
	// flushed is the last generation of the journal that the file contains.
	flushed   int64
	checksums bool
}

func readMeta(p pages) (m meta, ok bool) {
	_, b, _ := p.read(p.root).bucket(metaBucket)
	return meta{
		format: int(decodeInt(b.get(formatKey))), salt: decodeInt(b.get(saltKey)),
		flushed: decodeInt(b.get(flushedKey)), checksums: b.get(checksumsKey) != nil,
	}, b.get(formatKey) != nil && b.get(saltKey) != nil
}

// create sets up a new file.
func (m meta) create(tx *bbolt.Tx) error {
	b, err := tx.CreateBucket(metaBucket)
	if err != nil {
		return err
	}
	if m.checksums {
		err = b.Put(checksumsKey, []byte{1})
	}
	_, noData := tx.CreateBucket(dataBucket)
	return errors.Join(err, noData, b.Put(formatKey, appendInt(nil, int64(m.format))), b.Put(saltKey, appendInt(nil, m.salt)))
}

// Format implements store.Store.
func (s *Store) Format(context.Context) (format int, err error) {
	err = s.read(func(*view) { format = s.format })
	return format, err
}

// SetFormat implements store.Store. It bypasses the journal, because Open reads
// the marker before it reads the journal.
func (s *Store) SetFormat(_ context.Context, format int) error {
	if err := store.CheckFormat(format); err != nil {
		return fmt.Errorf("cannot mark the store: %w", err)
	}
	return s.withRepair(func() error {
		s.flushMu.Lock()
		defer s.flushMu.Unlock()
		format = max(format, s.format)
		err := s.file.update(func(tx *bbolt.Tx) error {
			return tx.Bucket(metaBucket).Put(formatKey, appendInt(nil, int64(format)))
		})
		if err == nil {
			s.mu.Lock()
			s.format = format
			s.mu.Unlock()
		}
		return err
	})
}
