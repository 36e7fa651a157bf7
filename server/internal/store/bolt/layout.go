package bolt

import (
	"encoding/binary"
	"fmt"
	"time"
)

// A kind is the first byte of a key. Every stored thing has a header under its
// kind and name. Its parts, if it has any, are under the upper-case kind, so
// all headers sort together after all parts.
type kind byte

const (
	kindIndex kind = 'i' // parts: entry → entryData
	kindLog   kind = 'l' // parts: position → record ID and data
	kindQueue kind = 'q' // parts: position → item
	kindSet   kind = 's' // parts: member → score
	kindValue kind = 'v' // the value follows the header

	firstHeader = "a"
	entryKeys   = 'I'
	recordKeys  = 'L'
	itemKeys    = 'Q'
	memberKeys  = 'S'
)

func (k kind) key(name string) string { return string(rune(k)) + name }

// parts is the prefix of a thing's parts. The length keeps names apart that
// begin alike.
func (k kind) parts(name string) []byte {
	key := append(make([]byte, 0, len(name)+11), byte(k)-'a'+'A')
	return append(binary.BigEndian.AppendUint16(key, uint16(len(name))), name...)
}

func (k kind) part(name string, position int64) string {
	return string(appendInt(k.parts(name), position))
}

func memberKey(set, member string) string { return string(kindSet.parts(set)) + member }

func splitPartKey(key string) (name, part string) {
	end := 3 + int(key[1])<<8 + int(key[2])
	return key[3:end], key[end:]
}

var kindNames = map[kind]string{kindIndex: "index", kindLog: "log", kindQueue: "queue", kindSet: "ranked set", kindValue: "value"}

// validKey reports whether a key has the shape of a header's or a part's.
func validKey(key []byte) bool {
	if len(key) == 0 {
		return false
	}
	partSize := -1
	if len(key) >= 3 {
		partSize = len(key) - 3 - int(binary.BigEndian.Uint16(key[1:]))
	}
	switch kind(key[0]) {
	case kindIndex, kindLog, kindQueue, kindSet, kindValue:
		return true
	case recordKeys, itemKeys:
		return partSize == 8
	case entryKeys, memberKeys:
		return partSize >= 0
	}
	return false
}

// describeKey names a valid key for an operator.
func describeKey(key []byte) string {
	if what, isHeader := kindNames[kind(key[0])]; isHeader {
		return fmt.Sprintf("the %s %#q", what, key[1:])
	}
	name, part := splitPartKey(string(key))
	whole := fmt.Sprintf("the %s %#q", kindNames[kind(key[0]-'A'+'a')], name)
	if key[0] == recordKeys || key[0] == itemKeys {
		return fmt.Sprintf("part %d of %s", decodeInt([]byte(part))+1, whole)
	}
	return fmt.Sprintf("%#q in %s", part, whole)
}

// maxName keeps every key well within what bbolt takes.
const maxName = 4096

func checkName(name string) error {
	if len(name) > maxName {
		return fmt.Errorf("a name of %d bytes is too long for the store: the most is %d", len(name), maxName)
	}
	return nil
}

// header describes a stored thing. Zero fields are those that its kind lacks.
type header struct {
	expires    int64 // 0 for never
	first, end int64 // the positions of its parts; for a set or an index, end counts them
	due        int64 // 0 for never
	lastID     uint64
	value      []byte
}

func (h header) expired(now int64) bool { return h.expires != 0 && h.expires <= now }

func (h header) encode() []byte {
	b := make([]byte, 0, 32+len(h.value))
	for _, n := range [...]int64{h.expires, h.first, h.end, h.due, int64(h.lastID)} {
		b = binary.AppendVarint(b, n)
	}
	return append(b, h.value...)
}

// decodeHeader's value shares b's memory.
func decodeHeader(b []byte) header {
	next := func() int64 {
		n, size := binary.Varint(b)
		b = b[max(size, 0):]
		return n
	}
	h := header{expires: next(), first: next(), end: next(), due: next(), lastID: uint64(next())}
	h.value = b
	return h
}

func expiry(now int64, keep time.Duration) int64 {
	if keep <= 0 {
		return 0
	}
	return now + max(keep.Milliseconds(), 1)
}

func appendInt(b []byte, n int64) []byte { return binary.BigEndian.AppendUint64(b, uint64(n)) }

func decodeInt(b []byte) int64 {
	if len(b) < 8 {
		return 0
	}
	return int64(binary.BigEndian.Uint64(b))
}
