package bolt

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"runtime/debug"

	"go.etcd.io/bbolt"
)

// errSuspect means that using the file failed as it does where the file is damaged. A repair finds out.
var errSuspect = errors.New(fileName + " could not be read")

// panicError is errSuspect with the stack, for when the cause turns out to be a bug.
type panicError struct {
	cause any
	stack []byte
}

func (e *panicError) Error() string { return fmt.Sprintf("%v: %v", errSuspect, e.cause) }
func (e *panicError) Unwrap() error { return errSuspect }

// guard runs work that touches the mapped file. Locks taken inside work must be released by defer.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if cause := recover(); cause != nil {
			err = &panicError{cause, debug.Stack()}
		}
	}()
	return work()
}

// checksum covers a key and its data. bbolt has none of its own, and notices damage only at the start of a page.
func checksum(key, data []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, data)
}

func (f *file) encode(key, data []byte) []byte {
	if !f.checksums {
		return data
	}
	return binary.BigEndian.AppendUint32(append(make([]byte, 0, len(data)+crc32.Size), data...), checksum(key, data))
}

// decode returns nil if the key or its data is damaged.
func (f *file) decode(key, stored []byte) []byte {
	switch size := len(stored) - crc32.Size; {
	case !validKey(key) || len(stored) == 0:
		return nil
	case !f.checksums:
		return stored
	case size > 0 && binary.BigEndian.Uint32(stored[size:]) == checksum(key, stored[:size]):
		return stored[:size]
	}
	return nil
}

// cursor walks the file's data. Like bbolt's it panics at damage, so it is used under guard.
type cursor struct {
	file *file
	tx   *bbolt.Tx
	at   *bbolt.Cursor
}

func (f *file) cursor(tx *bbolt.Tx) cursor { return cursor{f, tx, tx.Bucket(dataBucket).Cursor()} }

// seek finds the first key that is not before key.
func (c cursor) seek(key []byte) (found, data []byte) {
	c.countRead(seekBytes)
	found, data = c.checked(c.at.Seek(key))
	if bytes.Equal(found, key) {
		return found, data
	}
	// A damaged key misleads the search, so a key is absent only if it falls between two sound ones.
	before, _ := c.checked(c.at.Prev())
	if before != nil && bytes.Compare(before, key) >= 0 || found != nil && bytes.Compare(found, key) < 0 {
		panic("keys are out of order")
	}
	if before != nil {
		c.at.Next()
	}
	return found, data
}

// next finds the key after the one that was found last.
func (c cursor) next() (found, data []byte) { return c.checked(c.at.Next()) }

func (c cursor) checked(key, stored []byte) (found, data []byte) {
	if key == nil {
		return nil, nil
	}
	if data = c.file.decode(key, stored); data == nil {
		panic("a key or its data is damaged")
	}
	c.countRead(len(key) + len(stored))
	return key, data
}
