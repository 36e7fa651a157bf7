package solver

import "math/bits"

// state is a position in the form that the search wants.
type state struct {
	cards  [maxCards]card // the columns, one after another, each from bottom to top
	border [maxColumns + 1]uint8
	// homes is the height of each foundation, by suit, highest first.
	homes [4][maxDecks]uint8
	home  uint8
	// talon has a bit for each card of problem.talon not yet played: before cursor they are the waste.
	cursor, waste, pass uint8
	talon               [4]uint64
	// hash tells apart the states of one turn, whatever the order of their columns.
	hash uint64
	// family is the same for states that differ only in where their runs lie.
	family uint64
}

// Besides the columns, a step may name these.
const (
	wastePile = maxColumns + iota
	homePile  // as a source, homePile+suit
)

// step moves count cards as a run. From home, count says which of the suit's foundations instead.
// The zero step is a turn: the cursor advances.
type step struct{ from, to, count uint8 }

var turn step

func (s *state) height(column uint8) uint8 { return s.border[column+1] - s.border[column] }

// top is a column's top card, or 0.
func (s *state) top(column uint8) card {
	if s.height(column) == 0 {
		return 0
	}
	return s.cards[s.border[column+1]-1].face()
}

// wasteIndex is the place in the talon of the top card of a waste that isn't empty.
func (s *state) wasteIndex() int {
	word := int(s.cursor / 64)
	below := s.talon[word] & (1<<(s.cursor%64) - 1)
	for below == 0 {
		word--
		below = s.talon[word]
	}
	return word*64 + bits.Len64(below) - 1
}

func (p *problem) wasteTop(s *state) card {
	if s.waste == 0 {
		return 0
	}
	return p.talon[s.wasteIndex()]
}

// rehash adds (sign 1) or removes (sign -1) the key of c lying on top of a column.
func (s *state) rehash(column uint8, c card, sign int) {
	under := s.top(column)
	key := keys.pair[c.face()][under] * keys.height[s.height(column)] * uint64(sign)
	s.hash += key
	if c&(inRun|atBottom) == 0 {
		s.family += key
	}
}

func (p *problem) push(s *state, column uint8, c card) {
	if under := s.top(column); under == 0 {
		c |= atBottom
	} else if p.fits(c, under) {
		c |= inRun
	}
	s.rehash(column, c, 1)
	at, end := s.border[column+1], s.border[p.rules.Columns]
	copy(s.cards[at+1:], s.cards[at:end])
	s.cards[at] = c
	for i := int(column) + 1; i <= p.rules.Columns; i++ {
		s.border[i]++
	}
}

func (p *problem) pop(s *state, column uint8) card {
	at, end := s.border[column+1], s.border[p.rules.Columns]
	c := s.cards[at-1]
	copy(s.cards[at-1:], s.cards[at:end])
	s.cards[end-1] = 0
	for i := int(column) + 1; i <= p.rules.Columns; i++ {
		s.border[i]--
	}
	s.rehash(column, c, -1)
	return c.face()
}

// sendHome puts c on a foundation that is ready for it.
func (s *state) sendHome(c card) {
	homes := &s.homes[c.suit()]
	i := 0
	for homes[i] != c.rank()-1 {
		i++
	}
	homes[i]++
	s.home++
}

// apply makes a legal step.
func (p *problem) apply(s *state, st step) {
	var c card
	switch {
	case st == turn:
		p.advance(s)
		return
	case st.from == wastePile:
		i := s.wasteIndex()
		c = p.talon[i]
		s.talon[i/64] &^= 1 << (i % 64)
		s.waste--
		s.hash += keys.talon[i]
		s.family += keys.talon[i]
	case st.from >= homePile:
		suit := st.from - homePile
		c = card(suit<<4 | s.homes[suit][st.count])
		s.homes[suit][st.count]--
		s.home--
	default:
		c = p.pop(s, st.from)
		if st.count > 1 { // the rest of the run lands first
			p.apply(s, step{st.from, st.to, st.count - 1})
		}
	}
	if st.to == homePile {
		s.sendHome(c)
	} else {
		p.push(s, st.to, c)
	}
}

// advance passes the next place in the talon, drawing its card if it is still there, or redeals.
// All states thus meet the same card on the same turn, in every pass.
func (p *problem) advance(s *state) {
	if int(s.cursor) == len(p.talon) {
		s.cursor, s.waste, s.pass = 0, 0, s.pass+1
		return
	}
	s.waste += uint8(s.talon[s.cursor/64] >> (s.cursor % 64) & 1)
	s.cursor++
}

func (p *problem) won(s *state) bool { return int(s.home) == p.rules.Cards() }
