package race

import (
	"iter"
	"slices"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
)

// blockMoves is how many moves a history gathers before it packs them.
const blockMoves = 32

// turn is one accepted move message.
type turn struct {
	result.Turn
	drawn []engine.Card
}

// history is a player's accepted messages. It is a value whose copies share their past. All but the latest
// are packed in blocks, so a long game takes a few bytes a move, and finding any turn unpacks one block.
type history struct {
	// Seq counts the messages, and moves the moves in them.
	Seq, moves int
	lastBlock  *block
	// latest links the turns since the last block, newest first. They have unpacked moves between them.
	latest   *linkedTurn
	unpacked int
}

type linkedTurn struct {
	turn
	before *linkedTurn
}

// block is the turns from firstSeq up to the next block's, and the cards that they drew.
type block struct {
	before   *block
	firstSeq int
	game     result.Game
	drawn    []engine.Card
}

func (h *history) add(t turn) {
	if h.unpacked >= blockMoves {
		h.lastBlock, h.latest, h.unpacked = h.packRecent(), nil, 0
	}
	h.latest = &linkedTurn{t, h.latest}
	h.Seq, h.moves, h.unpacked = h.Seq+1, h.moves+len(t.Moves), h.unpacked+len(t.Moves)
}

// recent returns the turns that are in no block, oldest first.
func (h *history) recent() []turn {
	turns := make([]turn, 0, min(h.unpacked, blockMoves))
	for t := h.latest; t != nil; t = t.before {
		turns = append(turns, t.turn)
	}
	slices.Reverse(turns)
	return turns
}

func (h *history) packRecent() *block {
	turns := h.recent()
	b, plain := &block{before: h.lastBlock, firstSeq: h.Seq - len(turns) + 1}, make([]result.Turn, len(turns))
	for i, t := range turns {
		plain[i], b.drawn = t.Turn, append(b.drawn, t.drawn...)
	}
	b.game = result.Pack(plain)
	return b
}

func (b *block) unpack() []turn {
	plain, err := b.game.Turns()
	if err != nil {
		panic(err) // This process packed it.
	}
	turns, drawn := make([]turn, len(plain)), b.drawn
	for i, t := range plain {
		draws := 0
		for _, move := range t.Moves {
			if move == engine.Draw {
				draws++
			}
		}
		turns[i], drawn = turn{t, drawn[:draws:draws]}, drawn[draws:]
	}
	return turns
}

// turn returns an accepted turn by its seq.
func (h *history) turn(seq int) turn {
	for t, at := h.latest, h.Seq; t != nil; t, at = t.before, at-1 {
		if at == seq {
			return t.turn
		}
	}
	b := h.lastBlock
	for b.firstSeq > seq {
		b = b.before
	}
	return b.unpack()[seq-b.firstSeq]
}

// turns yields the turns, oldest first.
func (h *history) turns() iter.Seq[turn] {
	return func(yield func(turn) bool) {
		var blocks []*block
		for b := h.lastBlock; b != nil; b = b.before {
			blocks = append(blocks, b)
		}
		for _, b := range slices.Backward(blocks) {
			for _, t := range b.unpack() {
				if !yield(t) {
					return
				}
			}
		}
		slices.Values(h.recent())(yield)
	}
}
