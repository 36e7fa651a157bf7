package race

import (
	"errors"
	"slices"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// headStart is the moves of the line that a game began with. They are the first turn of its record, but no
// message of the player's, so they have no seq. Racers with the same head start share one, and it never changes.
type headStart struct {
	home, count int
	// The rest is missing in a restored room. seen is how many cards of the stock the moves drew.
	moves    []engine.Move
	position engine.Position
	seen     int
}

var errShortLine = errors.New("the line doesn't reach a head start")

// playHeadStarts goes through a line once, and returns a run for each of some head starts.
func playHeadStarts(dealt *engine.Game, line []engine.Move, homes []int, setup *Setup) (map[int]run, error) {
	homes = slices.Compact(slices.Sorted(slices.Values(homes)))
	r, runs := run{game: *dealt, opening: 1}, make(map[int]run, len(homes))
	if setup.holdsBoards() {
		// A board is held at the deal for the whole of its opening, as the positions on the way would show the line.
		r.firstDraws = &firstDraw{position: dealt.Position()}
	}
	played := 0
	for _, home := range homes {
		for ; r.game.Home() < home; played++ {
			if played == len(line) {
				return nil, errShortLine
			}
			if err := r.play(line[played]); err != nil {
				return nil, err
			}
		}
		r.start = &headStart{home, played, line[:played:played], r.game.Position(), r.game.Seen()}
		r.best, r.openingBest = home, home
		runs[home] = r
	}
	return runs, nil
}

// giveHeadStarts plays the openings of those who have just been dealt in.
func (s *State) giveHeadStarts() error {
	due := func(m *Member) bool { return s.racing(m) && m.opening == 0 && m.Seq == 0 && s.startOf(m) > 0 }
	var homes []int
	for _, m := range s.Members {
		if due(m) {
			homes = append(homes, s.startOf(m))
		}
	}
	if len(homes) == 0 {
		return nil
	} else if s.line == nil {
		return errShortLine
	}
	runs, err := playHeadStarts(s.dealt, s.line.moves, homes, &s.Setup)
	if err != nil {
		return err
	}
	s.placeNewcomers()
	for i, m := range s.Members {
		if due(m) {
			m = s.edit(i)
			m.run = runs[s.startOf(m)]
			s.progressed(m, 0, 0)
		}
	}
	return nil
}

// started returns the cards and the moves of a run's head start.
func (r *run) started() (home, moves int) {
	if r.start == nil {
		return 0, 0
	}
	return r.start.home, r.start.count
}

// restoredStart is what a saved room keeps of a racer's head start.
func restoredStart(m *result.Member) *headStart {
	if m.StartHome == 0 {
		return nil
	}
	return &headStart{home: m.StartHome, count: m.StartMoves}
}

// record returns every turn of the game, beginning with its head start.
func (r *run) record() []result.Turn {
	turns := make([]result.Turn, 0, r.Seq+1)
	if r.start != nil {
		turns = append(turns, result.Turn{Moves: r.start.moves, Home: r.start.home, Best: r.start.home})
	}
	for t := range r.turns() {
		turns = append(turns, t.Turn)
	}
	return turns
}

// refuses returns why a move would go back into the head start, from a game with so many moves standing, or nil.
func (h *headStart) refuses(move engine.Move, standing int) error {
	switch {
	case move == engine.Restart:
		return protocol.UndoNotAllowed.Errorf("A game with a head start has no restart, as the moves that it began with are final.")
	case move == engine.Undo && standing == h.count:
		return protocol.UndoNotAllowed.Errorf("The moves of a head start are final.")
	}
	return nil
}
