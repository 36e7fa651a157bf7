package bolt

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"os"
	"path/filepath"
	"sync/atomic"
)

const (
	frameHeader = 8 // the payload's length and checksum
	// growBy is how much a file is extended at a time. A write into blocks that
	// already exist needs no second sync of the file system's own records.
	growBy = 256 << 10
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// journal is two files, used in turn and overwritten from their start. A frame
// is one commit. Its checksum covers the store's salt and the generation, so
// the frames left over from an earlier use of the file are not valid.
type journal struct {
	files      [2]*os.File
	allocated  [2]int64 // the size of each file
	salt       int64
	generation int64
	size       atomic.Int64 // of this generation's frames
	frame      []byte
}

func openJournal(dir string, salt int64) (*journal, error) {
	j := &journal{salt: salt}
	for i := range j.files {
		file, err := os.OpenFile(filepath.Join(dir, fmt.Sprintf("journal.%d", i)), os.O_RDWR|os.O_CREATE, 0o600)
		if err != nil {
			return nil, errors.Join(err, j.close())
		}
		j.files[i] = file
	}
	if err := syncDir(dir); err != nil {
		return nil, errors.Join(err, j.close())
	}
	return j, nil
}

func (j *journal) close() (err error) {
	for _, file := range j.files {
		if file != nil {
			err = errors.Join(err, file.Close())
		}
	}
	return err
}

// begin starts a generation. The one two before it must have been flushed.
func (j *journal) begin(generation int64) {
	j.generation = generation
	j.size.Store(0)
}

func (j *journal) checksum(generation int64, payload []byte) uint32 {
	return crc32.Update(uint32(j.salt+generation), castagnoli, payload)
}

// write makes one frame durable. After a failure the next frame takes its place.
func (j *journal) write(c changes) error {
	frame := append(j.frame[:0], make([]byte, frameHeader)...)
	for key, data := range c {
		frame = append(binary.AppendUvarint(frame, uint64(len(key))), key...)
		frame = append(binary.AppendUvarint(frame, uint64(len(data))), data...)
	}
	binary.BigEndian.PutUint32(frame, uint32(len(frame)-frameHeader))
	binary.BigEndian.PutUint32(frame[4:], j.checksum(j.generation, frame[frameHeader:]))
	if cap(frame) <= growBy {
		j.frame = frame
	}

	file, allocated := j.files[j.generation%2], &j.allocated[j.generation%2]
	start := j.size.Load()
	end := start + int64(len(frame))
	for *allocated < end {
		if _, err := file.WriteAt(make([]byte, growBy), *allocated); err != nil {
			return err
		}
		*allocated += growBy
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

// replay adds a generation's changes to c. A torn last frame was never
// acknowledged and is left out; a bad frame just before a good one is damage.
// Other damage can't be told from the end of the journal.
func (j *journal) replay(generation int64, c changes) error {
	name := j.files[generation%2].Name()
	rest, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	j.allocated[generation%2] = int64(len(rest))
	for {
		payload, valid := j.firstFrame(generation, rest)
		if payload == nil {
			return nil
		}
		rest = rest[frameHeader+len(payload):]
		if valid && decodeFrame(payload, c) {
			continue
		}
		if _, more := j.firstFrame(generation, rest); valid || more {
			return fmt.Errorf("%s is damaged: restore a backup, or delete both journal files to go on without the last writes", name)
		}
		return nil
	}
}

func (j *journal) firstFrame(generation int64, b []byte) (payload []byte, valid bool) {
	if len(b) < frameHeader {
		return nil, false
	}
	size := int64(binary.BigEndian.Uint32(b))
	if size == 0 || size > int64(len(b)-frameHeader) {
		return nil, false
	}
	payload = b[frameHeader : frameHeader+size]
	return payload, binary.BigEndian.Uint32(b[4:]) == j.checksum(generation, payload)
}

// decodeFrame reads empty data as a deletion: nothing stored is ever empty.
func decodeFrame(payload []byte, c changes) bool {
	for len(payload) > 0 {
		var fields [2][]byte
		for i := range fields {
			size, n := binary.Uvarint(payload)
			if n <= 0 || size > uint64(len(payload)-n) {
				return false
			}
			if size > 0 {
				fields[i] = payload[n : n+int(size)]
			}
			payload = payload[n+int(size):]
		}
		c[string(fields[0])] = fields[1]
	}
	return true
}
