package race

import "fortyrace/server/protocol"

// rematch takes a click whenever it arrives, so that many at once make one race.
func (d *draft) rematch(m *Member, asked protocol.Rematch) error {
	switch {
	case d.Challenge.ID != "":
		return protocol.Forbidden.Errorf("A challenge's deal has no rematch.")
	case d.SealedUntil != 0:
		return protocol.Forbidden.Errorf("The daily deal has no rematch. You can practise it from the daily page.")
	case d.nightOver():
		return errNightOver
	case d.Night != nil:
		return d.ready(m, true)
	case d.Phase == protocol.Finished && asked.Lobby:
		if d.again == nil {
			d.require(resultsFormat)
			d.emit(againAsked{Player: m.ID, SameDeal: asked.SameDeal, Unready: true})
		}
	case d.Phase == protocol.Finished:
		if !m.ready {
			d.emit(againAsked{Player: m.ID, SameDeal: asked.SameDeal})
		}
	case d.Race == 1:
		return protocol.WrongPhase.Errorf("A rematch can follow once this race is over.")
	case d.Phase == protocol.Lobby && !asked.Lobby:
		return d.ready(m, true)
	}
	return nil
}

// rematchAt returns when a rematch's lobby starts by itself, or 0. That takes everyone online being ready, and two of
// them where two people have seats. Nobody who came for a rival is started alone.
func (s *State) rematchAt() int64 {
	at, people, ready := s.At, 0, 0
	for _, m := range s.Members {
		if !m.humanRacer() {
			continue
		}
		people++
		switch {
		case m.Online && !m.ready:
			return 0
		case m.Online:
			ready++
		case !m.ready && m.Since >= s.OpenedAt:
			at = max(at, s.graceEnd(m.Since, reloadGrace))
		}
	}
	wantsRival := s.Public || s.followsRivals && !s.Solo()
	if ready == 0 || ready < min(2, people) || wantsRival && s.count((*Member).racer) < 2 {
		return 0
	}
	return at
}

type againAsked struct {
	Player   string `json:"player"`
	SameDeal bool   `json:"sameDeal,omitempty"`
	Unready  bool   `json:"unready,omitempty"`
}

func (againAsked) kind() string { return "again" }

func (e againAsked) apply(s *State) error {
	if err := s.expect(protocol.Finished); err != nil {
		return err
	}
	if s.again == nil {
		s.again = &e
	}
	return s.change(e.Player, func(m *Member) { m.ready = !e.Unready })
}

// closesAt returns when the log is to give way to the next race's, or 0.
// That waits until the room has been saved, so that a closed log has no work left.
func (s *State) closesAt() int64 {
	switch {
	case s.Closed || s.savedVersion == 0:
		return 0
	case s.again != nil:
		return s.At
	}
	return s.breakEndsAt()
}

// next closes the log.
type next struct{}

func (next) kind() string { return "next" }

func (next) apply(s *State) error {
	if s.again == nil && s.breakEndsAt() == 0 {
		return errOutOfPlace
	}
	s.Closed = true
	return nil
}
