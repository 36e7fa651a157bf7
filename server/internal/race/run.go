package race

import (
	"fortyrace/engine"
	"fortyrace/server/internal/result"
)

// run is a member's game in this race. It is a value: playing on a copy leaves the original alone.
type run struct {
	game engine.Game
	history
	// start is nil without a head start.
	start *headStart
	// opening is how many of the record's turns came with the game, and openingBest is what they made best.
	opening, openingBest int
	// firstDraws is kept only where boards may be held.
	firstDraws *firstDraw
	// final is how many standing moves no-peek undo cannot take back.
	final int
	// best is the most cards ever home, up to the goal, and bestMs when that was first reached, from the deal.
	best   int
	bestMs int64
	// lastBoard and lastHome stand in for the game in a restored room, which has no moves.
	lastBoard *savedBoard
	lastHome  int
}

// firstDraw is the position just before a card of the stock was first drawn, with seen cards drawn before it.
// That is where a board is held for those who haven't drawn the card.
type firstDraw struct {
	position engine.Position
	seen     int
	before   *firstDraw
}

// take plays a message's moves, some milliseconds after the deal.
func (r *run) take(moves []engine.Move, ms int64, setup *Setup) error {
	t, goal := turn{Turn: result.Turn{Ms: ms, Moves: moves}}, setup.Goal()
	for _, move := range moves {
		position, seen := r.game.Position(), r.game.Seen()
		if err := r.play(move); err != nil {
			return err
		}
		if r.game.Seen() > seen && setup.holdsBoards() {
			r.firstDraws = &firstDraw{position, seen, r.firstDraws}
		}
		if move == engine.Draw {
			t.drawn = append(t.drawn, r.game.WasteTop())
		}
		if home := min(r.game.Home(), goal); home > r.best {
			r.best, r.bestMs = home, ms
		}
	}
	t.Home, t.Best = r.game.Home(), r.best
	r.add(t)
	return nil
}

// heldBoard returns the last board on which at most seen cards had been drawn. The player has drawn more since.
func (r *run) heldBoard(seen int) engine.Board {
	draw := r.firstDraws
	for draw.seen > seen {
		draw = draw.before
	}
	return draw.position.Board()
}

func (r *run) play(move engine.Move) error {
	seen := r.game.Seen()
	err := r.game.Play(move)
	if r.game.Seen() > seen {
		r.final = r.game.Standing()
	}
	return err
}

func (r *run) pack() result.Game { return result.Pack(r.record()) }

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
