package result

import (
	"encoding/binary"
	"math"
)

// Marks is a game's progress: Marks[i] is when i+1 cards were first home, in milliseconds from the deal.
type Marks []int64

// MarksOf returns the progress that some turns made.
func MarksOf(turns []Turn) Marks {
	marks := Marks{}
	for _, t := range turns {
		for len(marks) < t.Best {
			marks = append(marks, t.Ms)
		}
	}
	return marks
}

// MarshalBinary packs the marks as the uvarints of their differences.
func (m Marks) MarshalBinary() (packed []byte, _ error) {
	var before int64
	for _, ms := range m {
		packed, before = binary.AppendUvarint(packed, uint64(ms-before)), ms
	}
	return packed, nil
}

// UnmarshalBinary reads what MarshalBinary returned.
func (m *Marks) UnmarshalBinary(packed []byte) error {
	*m = Marks{}
	var ms int64
	for in := (unpacker{rest: packed}); len(in.rest) > 0; {
		if ms += int64(in.number(math.MaxUint64)); in.failed {
			return ErrDamaged
		}
		*m = append(*m, ms)
	}
	return nil
}
