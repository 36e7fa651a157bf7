package race

import (
	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Game returns a member's game, undrawn cards and all. It is for the solver, never for a viewer.
func (m *Member) Game() engine.Game { return m.game }

// MayHint returns the member that a hint would be for, or why there can be none.
func (s *State) MayHint(player string) (*Member, error) {
	m := s.Member(player)
	switch {
	case m == nil:
		return nil, protocol.Forbidden.Errorf("Hints are for those who play in this room.")
	case !s.Settings.Hints:
		return nil, protocol.Forbidden.Errorf("This room has no hints.")
	case !s.racing(m):
		return nil, s.notRacing(m)
	case s.crowded():
		return nil, errCrowded
	}
	return m, nil
}

// MayOutlook returns the member who may ask whether their game can still be
// won, or why they can't. The answer depends on undrawn cards.
func (s *State) MayOutlook(player string, now int64) (*Member, error) {
	m := s.Member(player)
	switch {
	case s.sealed(now):
		return nil, result.ErrSealed
	case m == nil || !s.Solo() || s.strict():
		return nil, protocol.Forbidden.Errorf("Only the player of a friendly solo game can ask whether it can still be won.")
	case !s.racing(m):
		return nil, s.notRacing(m)
	}
	return m, nil
}

// MaySolve returns why the deal of one of this room's earlier races is closed to the solver, or nil.
func (s *State) MaySolve(seed engine.Seed) error {
	if running := s.Phase == protocol.Countdown || s.Phase == protocol.Racing; running && s.strict() && s.deal.Seed == seed {
		return protocol.WrongPhase.Errorf("A strict race is being run on this deal. The solver opens again once it is over.")
	}
	return nil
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
