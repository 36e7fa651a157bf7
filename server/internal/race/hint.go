package race

import (
	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// Game returns a member's game, undrawn cards and all. It is for the solver, never for a viewer.
func (m *Member) Game() engine.Game { return m.game }

// MayHint returns the member that a hint would be for, or why there can be none.
func (s *State) MayHint(player string) (*Member, error) {
	m := s.Member(player)
	switch {
	case m == nil:
		return nil, refuse(protocol.Forbidden, "Hints are for those who play in this room.")
	case !s.Settings.Hints:
		return nil, refuse(protocol.Forbidden, "This room has no hints.")
	case !s.racing(m):
		return nil, s.notRacing(m)
	case s.crowded():
		return nil, errCrowded
	}
	return m, nil
}

// Hint counts a hint against a player.
type Hint struct{ Player string }

func (c Hint) decide(d *draft) error {
	if _, err := d.MayHint(c.Player); err != nil {
		return err
	}
	d.emit(hinted(c))
	return nil
}

type hinted struct {
	Player string `json:"player"`
}

func (hinted) kind() string { return "hinted" }

func (e hinted) apply(s *State) error {
	return s.change(e.Player, func(m *Member) { m.hints++ })
}
