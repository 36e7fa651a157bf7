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
// With a startHome, the first of them is a head start of so many cards.
func NewOpening(setup Setup, seed engine.Seed, turns []result.Turn, startHome int) (*Opening, error) {
	game, err := newGame(setup.Variant.Rules, seed)
	if err != nil {
		return nil, err
	}
	r, err := playOpening(game, turns, startHome, &setup)
	return &Opening{r.pack(), r}, err
}

func (o *Opening) entry(player string) preplayed {
	home, _ := o.run.started()
	return preplayed{Player: player, Game: o.packed, StartHome: home, played: &o.run}
}

func playOpening(dealt *engine.Game, turns []result.Turn, startHome int, setup *Setup) (run, error) {
	r, own := run{game: *dealt}, turns
	if startHome > 0 && len(turns) > 0 {
		runs, err := playHeadStarts(dealt, turns[0].Moves, []int{startHome}, setup)
		if err != nil {
			return run{}, err
		}
		r, own = runs[startHome], turns[1:]
	}
	for _, t := range own {
		if err := r.take(t.Moves, 0, setup); err != nil {
			return run{}, err
		}
	}
	r.opening, r.openingBest = len(turns), r.best
	return r, nil
}

// preplayed gives a racer who hasn't moved the turns of an Opening. One that names no
// player comes in the lobby, and is the Line from which every head start is played at the deal.
type preplayed struct {
	Player    string      `json:"player,omitempty"`
	Game      result.Game `json:"game"`
	StartHome int         `json:"startHome,omitempty"`
	// played is the outcome, which only the server that writes the entry has at hand.
	played *run
}

func (preplayed) kind() string { return "preplayed" }

func (e preplayed) apply(s *State) error {
	if e.Player == "" {
		s.RoomVersion = s.Version
		return s.keepLine(e.Game)
	}
	if m := s.Member(e.Player); m == nil || !s.racing(m) || m.Seq > 0 {
		return errOutOfPlace
	}
	if e.played == nil {
		turns, err := e.Game.Turns()
		if err != nil {
			return err
		}
		r, err := playOpening(s.dealt, turns, e.StartHome, &s.Setup)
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
