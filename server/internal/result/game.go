package result

import (
	"encoding/binary"
	"fmt"
	"slices"

	"fortyrace/engine"
)

// Turn is one accepted move message.
type Turn struct {
	// Ms is when it came, from the deal.
	Ms    int64
	Moves []engine.Move
	// Home is the cards home after it, and Best the most so far, up to the race's goal.
	Home, Best int
}

// Game is one player's turns, packed into about three bytes each.
//
// A turn starts with a uvarint: the milliseconds since the turn before, times four, plus its shape.
// The two usual shapes are one move, which follows. Any other turn goes on with three uvarints (the
// number of moves, Home and Best) and then its moves.
//
// A move is one byte, with the number of a pile in each half: from, then to. No move goes from a pile to
// itself, so those bytes are free for the moves that name no pile. A zero byte is followed by two pile
// numbers that don't fit in half a byte.
type Game []byte

// The shapes of a turn.
const (
	oneMove = iota
	oneMoveHome
	anyMoves
	shapeBits = 2
)

// wordMoves are the moves that name no pile, written 0x11, 0x22 and so on.
var wordMoves = [...]engine.Move{1: engine.Draw, engine.Redeal, engine.Undo, engine.Restart}

// piles has each pile at its stored number. The usual ones come first, and a pile that a later variant adds goes at the end.
var piles = func() []engine.Pile {
	list := []engine.Pile{engine.Waste, engine.Home}
	for i := range 16 {
		list = append(list, engine.Column(i))
	}
	for i := range 16 {
		list = append(list, engine.Foundation(i))
	}
	return list
}()

var pileNumbers = func() (numbers [256]byte) {
	for number, pile := range piles {
		numbers[pile] = byte(number)
	}
	return numbers
}()

// Pack packs turns whose moves were legal, and whose times never go back.
func Pack(turns []Turn) Game {
	var before Turn
	packed := make(Game, 0, 4*len(turns))
	for _, t := range turns {
		shape := anyMoves
		if gained := t.Home - before.Home; len(t.Moves) == 1 && t.Best == max(before.Best, t.Home) && (gained == 0 || gained == 1) {
			shape = oneMove + gained
		}
		packed = binary.AppendUvarint(packed, uint64(t.Ms-before.Ms)<<shapeBits|uint64(shape))
		if shape == anyMoves {
			for _, n := range [...]int{len(t.Moves), t.Home, t.Best} {
				packed = binary.AppendUvarint(packed, uint64(n))
			}
		}
		for _, move := range t.Moves {
			packed = appendMove(packed, move)
		}
		before = t
	}
	return packed
}

func appendMove(packed []byte, move engine.Move) []byte {
	if word := slices.Index(wordMoves[:], move); word > 0 {
		return append(packed, byte(word)*0x11)
	}
	source, target := move.Piles()
	from, to := pileNumbers[source], pileNumbers[target]
	if from < 16 && to < 16 {
		return append(packed, from<<4|to)
	}
	return append(packed, 0, from, to)
}

// maxCards is above any pack, and keeps a damaged count from being believed.
const maxCards = 1 << 10

// Turns unpacks the game.
func (g Game) Turns() ([]Turn, error) {
	var (
		in    = unpacker{rest: g}
		turns = make([]Turn, 0, len(g)/2)
		t     Turn
		// Every turn's moves are a part of this one array. No move takes less than a byte.
		moves = make([]engine.Move, 0, len(g))
	)
	for len(in.rest) > 0 && !in.failed {
		head, count := in.number(1<<62), 1
		t.Ms += int64(head >> shapeBits)
		switch shape := int(head % (1 << shapeBits)); shape {
		case oneMove, oneMoveHome:
			t.Home += shape - oneMove
			t.Best = max(t.Best, t.Home)
		case anyMoves:
			count, t.Home, t.Best = int(in.number(uint64(len(in.rest)))), int(in.number(maxCards)), int(in.number(maxCards))
		default:
			in.failed = true
		}
		first := len(moves)
		for range count {
			moves = append(moves, in.move())
		}
		t.Moves = moves[first:len(moves):len(moves)]
		turns = append(turns, t)
	}
	if in.failed {
		return nil, fmt.Errorf("%w at turn %d", ErrDamaged, len(turns))
	}
	return turns, nil
}

// unpacker reads packed bytes. Once it has failed, what it returns means nothing.
type unpacker struct {
	rest   []byte
	failed bool
}

func (u *unpacker) number(most uint64) uint64 {
	n, size := binary.Uvarint(u.rest)
	if size <= 0 || n > most {
		u.failed = true
		return 0
	}
	u.rest = u.rest[size:]
	return n
}

func (u *unpacker) byte() (b byte) {
	if len(u.rest) == 0 {
		u.failed = true
		return 0
	}
	b, u.rest = u.rest[0], u.rest[1:]
	return b
}

func (u *unpacker) move() engine.Move {
	b := u.byte()
	from, to := int(b>>4), int(b&15)
	if b == 0 {
		from, to = int(u.byte()), int(u.byte())
	} else if from == to && from < len(wordMoves) {
		return wordMoves[from]
	}
	if from == to || max(from, to) >= len(piles) {
		u.failed = true
		return 0
	}
	return engine.Transfer(piles[from], piles[to])
}
