package race

import "fortyrace/server/protocol"

// end is the deadline of a whole race. In a log of format 1 it is taken twice, the first time to raise the format.
func end(s *State, _ *Member) event {
	if s.format < resultsFormat {
		return upgraded{resultsFormat}
	}
	switch at, lastCall := s.endsAt(); {
	case s.allDone():
		return ended{protocol.ReasonAllDone}
	case !lastCall:
		return ended{protocol.ReasonTimeLimit}
	case at == s.lastCallEndsAt():
		return ended{protocol.ReasonLastCall}
	}
	return ended{protocol.ReasonAllOffline}
}

func (d *draft) end() error {
	if err := d.friendlyRace(); err != nil {
		return err
	}
	d.require(resultsFormat)
	d.emit(ended{protocol.ReasonHostEnded})
	return nil
}

// ended finishes the race, and scores it. One without a reason is from an earlier version, and must give
// the result that it gave then: no racer has a reason, and even those with nothing home score by their places.
type ended struct {
	Reason protocol.Reason `json:"reason,omitempty"`
}

func (ended) kind() string { return "ended" }

func (e ended) apply(s *State) error {
	if err := s.expect(protocol.Racing); err != nil {
		return err
	}
	s.Phase, s.EndedAt, s.endReason = protocol.Finished, s.At, e.Reason
	racers, earlier := s.count(func(m *Member) bool { return m.Playing }), e.Reason == ""
	for i := range s.Members {
		if !s.Members[i].Playing {
			continue
		}
		m := s.edit(i)
		if m.Outcome == "" {
			m.Outcome, m.reason = protocol.Timeout, e.Reason
		}
		if earlier {
			m.reason = ""
		}
		if earlier || m.best > m.openingBest {
			m.points += racers - s.place(m)
			if s.place(m) == 1 && racers > 1 {
				m.wins++
			}
		}
	}
	if s.Night != nil {
		s.scoreRound()
	}
	s.final = s.fork()
	s.base = s.Version // Later entries must copy the members that final now shares.
	return nil
}

// gone says how a racer came to be out of the room, and is empty for one who is in it.
func (s *State) gone(m *Member) protocol.Reason {
	if !m.Left {
		return ""
	}
	return m.departure(s.Banned(m.ID))
}

// departure tells leaving from removal, which bans a person, and is a bot's only way out.
func (m *Member) departure(banned bool) protocol.Reason {
	if banned || !m.human() {
		return protocol.ReasonRemoved
	}
	return protocol.ReasonLeft
}
