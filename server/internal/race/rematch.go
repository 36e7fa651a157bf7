package race

import "fortyrace/server/protocol"

// rematch takes a click whenever it arrives, so that many at once make one race.
func (d *draft) rematch(m *Member, sameDeal bool) error {
	switch {
	case d.SealedUntil != 0:
		return protocol.Forbidden.Errorf("The daily deal has no rematch. You can practise it from the daily page.")
	case d.Phase == protocol.Finished:
		if !m.ready {
			d.emit(againAsked{m.ID, sameDeal})
		}
	case d.Race == 1:
		return protocol.WrongPhase.Errorf("A rematch can follow once this race is over.")
	case d.Phase == protocol.Lobby:
		return d.ready(m, true)
	}
	return nil
}

type againAsked struct {
	Player   string `json:"player"`
	SameDeal bool   `json:"sameDeal,omitempty"`
}

func (againAsked) kind() string { return "again" }

func (e againAsked) apply(s *State) error {
	if err := s.expect(protocol.Finished); err != nil {
		return err
	}
	if s.again == nil {
		s.again = &e
	}
	return s.change(e.Player, func(m *Member) { m.ready = true })
}

// next closes the log. It waits until the room has been saved, so that a closed log has no work left.
type next struct{}

func (next) kind() string { return "next" }

func (next) apply(s *State) error {
	if s.again == nil {
		return errOutOfPlace
	}
	s.Closed = true
	return nil
}
