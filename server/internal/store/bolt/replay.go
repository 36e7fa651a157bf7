package bolt

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"iter"
)

// journalAdvice ends the errors for a damaged journal.
const journalAdvice = "restore a backup, or delete both journal files to go on without the last writes"

// resume reads the generations after the flushed one, and readies the journal to go on from their end.
// Flushing has no changes unless the last run ended in the middle of a flush.
func (j *journal) resume(salt, flushed int64) (flushing, recent layer, err error) {
	j.salt = salt
	var layers [2]layer
	var ends [2]int64
	var previous int64
	for i := range layers {
		generation := flushed + 1 + int64(i)
		file := j.files[generation%2]
		content := make([]byte, j.allocated[generation%2])
		if _, err := io.ReadFull(io.NewSectionReader(file, 0, int64(len(content))), content); err != nil {
			return flushing, recent, fmt.Errorf("reading %s: %w", file.Name(), err)
		}
		if j.startsAfter(generation, content) {
			return flushing, recent, fmt.Errorf("%s lacks writes that came before those in %s, so it is damaged or an older copy: %s", fileName, file.Name(), journalAdvice)
		}
		layers[i], ends[i], previous = j.replay(generation, content)
		// A torn frame was never acknowledged, and nothing was written after it. So a later frame means damage.
		for at, used := ends[i]+1, usedLength(content); at < used; at++ {
			if j.frameAt(generation, content[at:]) != nil {
				return flushing, recent, fmt.Errorf("%s is damaged from byte %d to byte %d: %s", file.Name(), ends[i], at, journalAdvice)
			}
		}
	}
	if ends[1] == 0 {
		j.generation = flushed + 1
		j.size.Store(ends[0])
		return layer{}, layers[0], nil
	}
	if ends[0] == 0 || ends[0] < previous {
		return flushing, recent, fmt.Errorf("%s is damaged or cut short from byte %d on: %s", j.files[(flushed+1)%2].Name(), ends[0], journalAdvice)
	}
	j.generation = flushed + 2
	j.size.Store(ends[1])
	return layers[0], layers[1], nil
}

// usedLength leaves out the blocks of zeros at the end of a file, in which no frame can start.
func usedLength(content []byte) int64 {
	var zeros [512]byte
	for bytes.HasSuffix(content, zeros[:]) {
		content = content[:len(content)-len(zeros)]
	}
	return int64(len(content))
}

// replay returns the changes of a generation's unbroken run of frames, where
// that ends, and the size of the generation before if its label gives that.
func (j *journal) replay(generation int64, content []byte) (l layer, end, previous int64) {
	l.changes = changes{}
	for {
		payload := j.frameAt(generation, content[end:])
		if payload == nil {
			return l, end, previous
		}
		for key, data := range frameChanges(payload) {
			if string(key) == labelKey {
				_, previous = decodeLabel(data)
			} else {
				l.put(string(key), data)
			}
		}
		end += int64(frameHeader + len(payload))
	}
}

// startsAfter reports whether a file starts with a frame of a later generation than the one expected in it.
func (j *journal) startsAfter(generation int64, content []byte) bool {
	later := generation + 2 // the best guess for a journal with no label
	for key, data := range frameChanges(content[min(frameHeader, len(content)):]) {
		if string(key) == labelKey {
			later, _ = decodeLabel(data)
		}
		break
	}
	return later > generation && j.frameAt(later, content) != nil
}

// frameAt returns the payload of the frame that b starts with, if that is sound and of the given generation.
func (j *journal) frameAt(generation int64, b []byte) []byte {
	if len(b) < frameHeader {
		return nil
	}
	size := int64(binary.BigEndian.Uint32(b))
	if size == 0 || size > int64(len(b)-frameHeader) {
		return nil
	}
	// The shape is checked first, since that soon fails for bytes that only happen to look like a length.
	payload := b[frameHeader : frameHeader+size]
	for key := range frameChanges(payload) {
		if !validKey(key) {
			return nil
		}
	}
	if binary.BigEndian.Uint32(b[4:]) != j.checksum(generation, payload) {
		return nil
	}
	return payload
}

// frameChanges yields a payload's keys and data, and last a nil key if it is
// malformed. Empty data is a deletion, and is nil: nothing stored is ever empty.
func frameChanges(payload []byte) iter.Seq2[[]byte, []byte] {
	return func(yield func(key, data []byte) bool) {
		for rest := payload; len(rest) > 0; {
			var fields [2][]byte
			for i := range fields {
				size, n := binary.Uvarint(rest)
				if n <= 0 || size > uint64(len(rest)-n) {
					yield(nil, nil)
					return
				}
				if size > 0 {
					fields[i] = rest[n : n+int(size)]
				}
				rest = rest[n+int(size):]
			}
			if !yield(fields[0], fields[1]) {
				return
			}
		}
	}
}
