package race

import (
	"fortyrace/engine"
	"fortyrace/server/internal/result"
)

// run is a member's game in this race. It is a value: playing on a copy leaves the original alone.
type run struct {
	game engine.Game
	last *turn
	// Seq counts accepted move messages, and moves the moves in them. The first opening of them came with the game.
	Seq, moves, opening int
	// final is how many standing moves no-peek undo cannot take back.
	final int
	// best is the most cards ever home, up to the goal, and bestMs when that was first reached, from the deal.
	best   int
	bestMs int64
	// lastBoard and lastHome stand in for the game in a restored room, which has no moves.
	lastBoard *savedBoard
	lastHome  int
}

// turn is one accepted move message. Turns link backwards, so States share them.
type turn struct {
	result.Turn
	prev  *turn
	drawn []engine.Card
}

// take plays a message's moves, some milliseconds after the deal.
func (r *run) take(moves []engine.Move, ms int64, goal int) error {
	t := &turn{Turn: result.Turn{Ms: ms, Moves: moves}, prev: r.last}
	for _, move := range moves {
		if err := r.play(move); err != nil {
			return err
		}
		if move == engine.Draw {
			t.drawn = append(t.drawn, r.game.WasteTop())
		}
		if home := min(r.game.Home(), goal); home > r.best {
			r.best, r.bestMs = home, ms
		}
	}
	t.Home, t.Best = r.game.Home(), r.best
	r.last, r.Seq, r.moves = t, r.Seq+1, r.moves+len(moves)
	return nil
}

func (r *run) play(move engine.Move) error {
	seen := r.game.Seen()
	err := r.game.Play(move)
	if r.game.Seen() > seen {
		r.final = r.game.Standing()
	}
	return err
}

func (r *run) home() int {
	if r.lastBoard != nil {
		return r.lastHome
	}
	return r.game.Home()
}

func (r *run) board() engine.Board {
	if r.lastBoard != nil {
		return engine.Board(*r.lastBoard)
	}
	return r.game.Board()
}

// history returns the turns, oldest first.
func (r *run) history() []*turn {
	turns := make([]*turn, r.Seq)
	for i, t := r.Seq-1, r.last; t != nil; i, t = i-1, t.prev {
		turns[i] = t
	}
	return turns
}

func (r *run) allMoves() []engine.Move {
	moves := make([]engine.Move, 0, r.moves)
	for _, t := range r.history() {
		moves = append(moves, t.Moves...)
	}
	return moves
}

func (r *run) pack() result.Game {
	turns := make([]result.Turn, r.Seq)
	for i, t := range r.history() {
		turns[i] = t.Turn
	}
	return result.Pack(turns)
}

// turn returns an accepted turn by its seq.
func (r *run) turn(seq int) *turn {
	t := r.last
	for range r.Seq - seq {
		t = t.prev
	}
	return t
}
