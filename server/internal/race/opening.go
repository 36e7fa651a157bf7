package race

import (
	"fortyrace/engine"
	"fortyrace/server/internal/result"
)

// Opening is the moves that a game opens from. They are played when it is made, on the
// caller's goroutine, so opening a room with them is one entry and one step however many they are.
type Opening struct {
	packed result.Game
	run    run
}

// NewOpening plays some turns on a setup's deal, as if they had all come at the moment of the deal.
func NewOpening(setup Setup, seed engine.Seed, turns []result.Turn) (*Opening, error) {
	game, err := newGame(setup.Variant.Rules, seed)
	if err != nil {
		return nil, err
	}
	r, err := playOpening(game, turns, &setup)
	return &Opening{r.pack(), r}, err
}

func playOpening(dealt *engine.Game, turns []result.Turn, setup *Setup) (run, error) {
	r := run{game: *dealt, opening: len(turns)}
	for _, t := range turns {
		if err := r.take(t.Moves, 0, setup); err != nil {
			return run{}, err
		}
	}
	r.openingBest = r.best
	return r, nil
}

// preplayed gives a racer who hasn't moved the turns of an Opening.
type preplayed struct {
	Player string      `json:"player"`
	Game   result.Game `json:"game"`
	// played is the outcome, which only the server that writes the entry has at hand.
	played *run
}

func (preplayed) kind() string { return "preplayed" }

func (e preplayed) apply(s *State) error {
	if m := s.Member(e.Player); m == nil || !s.racing(m) || m.Seq > 0 {
		return errOutOfPlace
	}
	if e.played == nil {
		turns, err := e.Game.Turns()
		if err != nil {
			return err
		}
		r, err := playOpening(s.dealt, turns, &s.Setup)
		if err != nil {
			return err
		}
		e.played = &r
	}
	return s.change(e.Player, func(m *Member) {
		m.run = *e.played
		s.progressed(m, 0, 0)
	})
}
