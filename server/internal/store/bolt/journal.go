package bolt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
)

const (
	frameHeader = 8 // the payload's length and checksum
	// growBy is how much a file is extended at a time. A write into blocks that
	// already exist needs no second sync of the file system's own records.
	growBy = 256 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// labelKey is the first key of a generation's first frame. Its data gives the generation and the size
// of the one before. It has the shape of an expired value, which is what a release without labels takes it for.
var labelKey = kindValue.key("\x00journal")

func encodeLabel(generation, previous int64) []byte {
	return header{expires: 1, first: generation, end: previous}.encode()
}

func decodeLabel(data []byte) (generation, previous int64) {
	h := decodeHeader(data)
	return h.first, h.end
}

// journal is two files, used in turn and overwritten from their start. A frame
// is one commit. Its checksum covers the store's salt and the generation, so
// the frames left over from an earlier use of the file are not valid.
type journal struct {
	files      [2]*os.File
	allocated  [2]int64 // the size of each file
	wasMissing bool     // a file had to be created
	salt       int64
	generation int64
	size       atomic.Int64 // of this generation's frames
	previous   int64        // the size of the generation before, or 0 if that is flushed
	frame      []byte
}

func journalName(i int) string { return fmt.Sprintf("journal.%d", i) }

// openJournal also locks the store. bbolt's own lock is not enough, as a repair replaces its file.
func openJournal(dir string) (*journal, error) {
	j := &journal{}
	for i := range j.files {
		if err := j.open(filepath.Join(dir, journalName(i)), i); err != nil {
			return nil, errors.Join(err, j.close())
		}
	}
	return j, nil
}

func (j *journal) open(path string, i int) (err error) {
	if _, err := os.Stat(path); errors.Is(err, os.ErrNotExist) {
		j.wasMissing = true
		defer copyOwner(filepath.Join(filepath.Dir(path), fileName), path)
	}
	if j.files[i], err = os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600); err != nil {
		return err
	}
	if err := lockFile(j.files[i]); err != nil {
		return err
	}
	j.allocated[i], err = j.files[i].Seek(0, io.SeekEnd)
	return err
}

func (j *journal) close() (err error) {
	for _, file := range slices.Backward(j.files[:]) {
		if file != nil {
			unlockFile(file)
			err = errors.Join(err, file.Close())
		}
	}
	return err
}

// used reports whether anything was ever written.
func (j *journal) used() bool { return j.allocated[0]+j.allocated[1] > 0 }

// next starts a generation. The one two before it must have been flushed.
func (j *journal) next() {
	j.generation++
	j.previous = j.size.Swap(0)
}

func (j *journal) checksum(generation int64, payload []byte) uint32 {
	return crc32.Update(uint32(j.salt+generation), castagnoli, payload)
}

// write makes one frame durable. After a failure the next frame takes its place.
func (j *journal) write(c changes) error {
	frame := append(j.frame[:0], make([]byte, frameHeader)...)
	start := j.size.Load()
	if start == 0 {
		frame = appendChange(frame, labelKey, encodeLabel(j.generation, j.previous))
	}
	for key, data := range c {
		frame = appendChange(frame, key, data)
	}
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-frameHeader))
	binary.BigEndian.PutUint32(frame[4:], j.checksum(j.generation, frame[frameHeader:]))
	if cap(frame) <= growBy {
		j.frame = frame
	}

	end := start + int64(len(frame))
	file, err := j.grow(end)
	if err != nil {
		return err
	}
	if _, err := file.WriteAt(frame, start); err != nil {
		return err
	}
	if err := syncData(file); err != nil {
		return err
	}
	j.size.Store(end)
	return nil
}

func appendChange(frame []byte, key string, data []byte) []byte {
	frame = append(binary.AppendUvarint(frame, uint64(len(key))), key...)
	return append(binary.AppendUvarint(frame, uint64(len(data))), data...)
}

// grow returns the current file, once it has at least the given size.
func (j *journal) grow(size int64) (*os.File, error) {
	file, allocated := j.files[j.generation%2], &j.allocated[j.generation%2]
	for *allocated < size {
		if _, err := file.WriteAt(make([]byte, growBy), *allocated); err != nil {
			return nil, err
		}
		*allocated += growBy
	}
	return file, nil
}

// probe finds out whether the disk takes writes, by writing zeros where the next frames will go.
func (j *journal) probe() error {
	file, err := j.grow(j.size.Load() + growBy)
	if err != nil {
		return err
	}
	if _, err := file.WriteAt(make([]byte, growBy), j.size.Load()); err != nil {
		return err
	}
	return syncData(file)
}
