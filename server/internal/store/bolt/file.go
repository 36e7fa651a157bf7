package bolt

import (
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"sync/atomic"
	"time"

	"go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"fortyrace/server/internal/store"
)

const (
	fileName = "fortyrace.db"
	// restoreAdvice ends the errors for damage that no repair can mend.
	restoreAdvice = "move the data folder aside, and restore a backup with fortyrace import"
)

// file is the bbolt file. All use of bbolt goes through view and update, which
// turn its panics, and its faults in the mapped file, into errSuspect.
type file struct {
	// db is nil if the file is too damaged for bbolt to open, until a repair replaces it.
	db *bbolt.DB
	// raw reads the pages that bbolt must not be left to find damaged.
	raw *os.File
	// committed is the head of the last commit. With that page damaged, bbolt would silently go back to the one before.
	committed atomic.Pointer[head]
	// checksums says that every key's data ends in a checksum. A file that was made in format 1 has none.
	checksums bool
	// readBytes counts what was read from db since its pages were last released.
	readBytes atomic.Int64
}

func openBolt(path string) (*bbolt.DB, error) {
	db, err := bbolt.Open(path, 0o600, &bbolt.Options{Timeout: time.Millisecond, FreelistType: bbolt.FreelistMapType})
	if errors.Is(err, bolterrors.ErrTimeout) {
		return nil, ErrInUse
	}
	return db, err
}

// createFile makes a file with no data.
func createFile(path string, m meta) error {
	db, err := openBolt(path)
	if err != nil {
		return err
	}
	return errors.Join(db.Update(m.create), db.Close())
}

// isBlank reports whether a file is missing or empty, or was left before it was set up.
func isBlank(path string) bool {
	raw, err := os.Open(path)
	if err != nil {
		return errors.Is(err, os.ErrNotExist)
	}
	defer raw.Close()
	if info, err := raw.Stat(); err == nil && info.Size() == 0 {
		return true
	}
	newest, _ := readHeads(raw)
	root := pages{raw, newest}.read(newest.root)
	return newest.txid <= 1 && root.is(leafPage) && root.count() == 0
}

// openFile reads only the few pages that bbolt needs in order to start.
func openFile(path string) (_ *file, m meta, err error) {
	f := &file{}
	if f.raw, err = os.Open(path); err != nil {
		return nil, m, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(err, f.close())
		}
	}()
	newest, other := readHeads(f.raw)
	if !newest.sound() {
		return nil, m, fmt.Errorf("%s is damaged at its start, or is not a store: %s", fileName, restoreAdvice)
	}
	f.committed.Store(&newest)
	p, err := f.pages()
	if err != nil {
		return nil, m, err
	}
	m, rootSound := readMeta(p)
	if !rootSound {
		// The commit before has its own copy, and the journal still holds what came after that.
		var ok bool
		if m, ok = readMeta(pages{f.raw, other}); !ok {
			return nil, m, fmt.Errorf("page %d of %s, which describes the store, is damaged: %s", p.root, fileName, restoreAdvice)
		}
	}
	if err := store.CheckFormat(m.format); err != nil {
		return nil, m, err
	}
	f.checksums = m.checksums
	if _, damage := p.free(); damage == nil && rootSound {
		f.db, err = openBolt(path)
	}
	return f, m, err
}

func (f *file) close() (err error) {
	if f.db != nil {
		err = f.db.Close()
	}
	return errors.Join(err, f.raw.Close())
}

// pages returns the file as of its last commit, unless it has been cut short.
func (f *file) pages() (pages, error) {
	p := pages{f.raw, *f.committed.Load()}
	if newest, _ := readHeads(f.raw); newest.txid > p.txid {
		p.head = newest
	}
	info, err := f.raw.Stat()
	if err != nil {
		return p, err
	}
	if needed := int64(p.pages) * p.pageSize; info.Size() < needed {
		return p, fmt.Errorf("%s is cut short, to %d of at least %d bytes: %s", fileName, info.Size(), needed, restoreAdvice)
	}
	return p, nil
}

// begin must run under guard.
func (f *file) begin(writable bool) *bbolt.Tx {
	committed := f.committed.Load()
	// Unless it can read both heads and one is sound, bbolt panics with its locks held.
	first, err0 := readHead(f.raw, 0)
	second, err1 := readHead(f.raw, committed.pageSize)
	if f.db == nil || err0 != nil || err1 != nil || !first.sound() && !second.sound() {
		panic("the file's first pages are damaged")
	}
	tx, err := f.db.Begin(writable)
	if err != nil {
		panic(err)
	}
	// A writer's number is one more than that of the commit that it builds on.
	if id := uint64(tx.ID()); id < committed.txid || writable && id == committed.txid {
		_ = tx.Rollback() // only fails when repeated
		panic("the head of the last commit is damaged")
	}
	return tx
}

func (f *file) view(look func(*bbolt.Tx)) error {
	return guard(func() error {
		tx := f.begin(false)
		defer tx.Rollback() //nolint:errcheck // only fails when repeated
		look(tx)
		return nil
	})
}

// update is not for concurrent use.
func (f *file) update(change func(*bbolt.Tx) error) error {
	return guard(func() error {
		// A commit believes the list of free pages, whatever it holds.
		p, err := f.pages()
		if err == nil {
			_, err = p.free()
		}
		if err != nil {
			panic(err)
		}
		tx := f.begin(true)
		defer tx.Rollback() //nolint:errcheck // only fails after the commit
		if err := change(tx); err != nil {
			return err
		}
		if err := tx.Commit(); err != nil {
			return markFull(err)
		}
		if newest, _ := readHeads(f.raw); newest.txid > p.txid {
			f.committed.Store(&newest)
		}
		return nil
	})
}

// save writes changes, which are those of the journal's generations up to the given one.
func (f *file) save(c changes, generation int64) error {
	stop := f.keepReleasing()
	defer stop()
	return f.update(func(tx *bbolt.Tx) (err error) {
		bucket := tx.Bucket(dataBucket)
		bucket.FillPercent = 0.9 // logs only grow at their ends
		for _, name := range slices.Sorted(maps.Keys(c)) {
			if key, data := []byte(name), c[name]; data != nil {
				err = bucket.Put(key, f.encode(key, data))
			} else {
				err = bucket.Delete(key)
			}
			if err != nil {
				return err
			}
		}
		return tx.Bucket(metaBucket).Put(flushedKey, appendInt(nil, generation))
	})
}
