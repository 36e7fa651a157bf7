package engine

import (
	"errors"
	"strconv"
)

// Pile is a place that a card moves from or to.
type Pile uint8

// Waste is written "w". Home is a bare "f": as a target, the first foundation that takes the card.
const (
	Waste Pile = iota + 1
	Home
)

// Piles are numbered past what any game has, so that "t20-f" reads well and is refused by the rules.
const (
	maxPileNumber        = 99
	firstColumn     Pile = Home + 1
	firstFoundation Pile = firstColumn + maxPileNumber
)

// Column is the column at index i: Column(0) is written "t1".
func Column(i int) Pile { return firstColumn + Pile(i) }

// Foundation is the foundation at index i: Foundation(0) is written "f1".
func Foundation(i int) Pile { return firstFoundation + Pile(i) }

func (p Pile) isColumn() bool     { return p >= firstColumn && p < firstFoundation }
func (p Pile) isFoundation() bool { return p >= firstFoundation }

// index is the inverse of Column and Foundation.
func (p Pile) index() int {
	if p.isFoundation() {
		return int(p - firstFoundation)
	}
	return int(p - firstColumn)
}

func (p Pile) appendText(b []byte) []byte {
	switch {
	case p == Waste:
		return append(b, 'w')
	case p == Home:
		return append(b, 'f')
	case p.isColumn():
		b = append(b, 't')
	default:
		b = append(b, 'f')
	}
	return strconv.AppendInt(b, int64(p.index()+1), 10)
}

// Move is one of the constants below, or a [Transfer]. The zero Move is no move.
type Move uint16

// The moves that name no piles.
const (
	Draw Move = iota + 1
	Redeal
	Undo
	Restart
)

var moveWords = [...]string{Draw: "draw", Redeal: "redeal", Undo: "undo", Restart: "restart"}

var errNoMove = errors.New("that is not a move")

// Transfer is the move of the top card of one pile to another, written like "w-t3".
func Transfer(from, to Pile) Move { return Move(from)<<8 | Move(to) }

// Piles returns the two ends of a [Transfer], and zeros for any other move.
func (m Move) Piles() (from, to Pile) {
	if from, to = Pile(m>>8), Pile(m); from == 0 || to == 0 {
		return 0, 0
	}
	return from, to
}

// AppendText implements [encoding.TextAppender].
func (m Move) AppendText(b []byte) ([]byte, error) {
	if m >= Draw && m <= Restart {
		return append(b, moveWords[m]...), nil
	}
	from, to := m.Piles()
	if from == 0 {
		return b, errNoMove
	}
	return to.appendText(append(from.appendText(b), '-')), nil
}

// String returns the move as it stands in a record, and "" for no move.
func (m Move) String() string {
	text, _ := m.AppendText(make([]byte, 0, 8))
	return string(text)
}

// MarshalText implements [encoding.TextMarshaler].
func (m Move) MarshalText() ([]byte, error) { return m.AppendText(make([]byte, 0, 8)) }

// UnmarshalText reads what [ParseMove] does.
func (m *Move) UnmarshalText(text []byte) (err error) {
	*m, err = ParseMove(string(text))
	return err
}
