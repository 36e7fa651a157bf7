package archive

import (
	"cmp"
	"encoding/binary"
	"slices"

	"fortyrace/server/internal/result"
)

// counts are sums by key, in the order of the keys. Neither is ever negative.
type counts []count

type count struct{ key, n int }

func (c counts) find(key int) (int, bool) {
	return slices.BinarySearchFunc(c, key, func(each count, key int) int { return cmp.Compare(each.key, key) })
}

func (c counts) of(key int) int {
	if i, ok := c.find(key); ok {
		return c[i].n
	}
	return 0
}

func (c *counts) add(key, n int) {
	if i, ok := c.find(key); ok {
		(*c)[i].n += n
	} else {
		*c = slices.Insert(*c, i, count{key, n})
	}
}

func (c *counts) addAll(other counts) {
	for _, each := range other {
		c.add(each.key, each.n)
	}
}

func (c counts) total() (n int) {
	for _, each := range c {
		n += each.n
	}
	return n
}

// keyAt returns the key at a position from 0, if each key were written out as often as it is counted.
func (c counts) keyAt(position int) int {
	for _, each := range c {
		if position -= each.n; position < 0 {
			return each.key
		}
	}
	return 0
}

// MarshalBinary packs each key's distance from the one before, and its sum, as uvarints.
func (c counts) MarshalBinary() (packed []byte, _ error) {
	before := 0
	for _, each := range c {
		packed, before = binary.AppendUvarint(binary.AppendUvarint(packed, uint64(each.key-before)), uint64(each.n)), each.key
	}
	return packed, nil
}

// UnmarshalBinary reads what MarshalBinary returned.
func (c *counts) UnmarshalBinary(packed []byte) error {
	*c = make(counts, 0, len(packed)/2+margin)
	for key := 0; len(packed) > 0; {
		distance, first := binary.Uvarint(packed)
		n, second := binary.Uvarint(packed[max(first, 0):])
		if first <= 0 || second <= 0 {
			return result.ErrDamaged
		}
		key, packed = key+int(distance), packed[first+second:]
		*c = append(*c, count{key, int(n)})
	}
	return nil
}
