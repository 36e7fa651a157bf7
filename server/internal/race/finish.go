package race

import "fortyrace/server/protocol"

const (
	// offlineCall is the last call once everyone still playing is offline.
	offlineCall = 90_000
	// In a strict race with rivals, an absentee would hold every fair board back, and at a night the next round.
	idleWarning = 150_000
	idleLimit   = 180_000
)

// endsAt returns when a running race will end, or 0, and whether that is a last call.
func (s *State) endsAt() (at int64, lastCall bool) {
	if s.Settings.LimitSeconds > 0 {
		at = s.DealAt + int64(s.Settings.LimitSeconds)*1000 + s.addedMs
	}
	call := func(ends int64) {
		if at == 0 || ends < at {
			at, lastCall = ends, true
		}
	}
	if ends := s.lastCallEndsAt(); ends != 0 {
		call(ends)
	}
	lastSeen := max(s.DealAt, s.lastDoneAt)
	for _, m := range s.Members {
		if m.stillPlaying() {
			if m.Online {
				return at, lastCall
			}
			lastSeen = max(lastSeen, m.Since)
		}
	}
	if s.hasRivals() && !s.botsAlone {
		call(s.graceEnd(lastSeen, offlineCall))
	}
	return at, lastCall
}

// lastCallEndsAt returns the end of the last call that follows a clear, or 0.
func (s *State) lastCallEndsAt() int64 {
	if s.firstClearAt == 0 || s.Settings.LastCallSeconds == 0 {
		return 0
	}
	return s.firstClearAt + int64(s.Settings.LastCallSeconds)*1000 + s.addedToCallMs
}

// hasRivals is always true of a night, where others may be waiting for the next round.
func (s *State) hasRivals() bool { return s.Night != nil || s.count((*Member).humanRacer) > 1 }

// limitsIdling is true before the deal too, because an outage can last from the countdown into the race.
func (s *State) limitsIdling() bool {
	return s.Phase != protocol.Finished && (s.strict() || s.Night != nil) && s.hasRivals()
}

// raceDeadlines are those of a running race.
func (s *State) raceDeadlines(next *deadline) {
	if s.allDone() {
		next.consider(s.At, end, nil)
		return
	}
	if at, _ := s.endsAt(); at != 0 {
		next.consider(at, end, nil)
	}
	idles := s.limitsIdling()
	for _, m := range s.Members {
		switch {
		case !s.racing(m):
		case len(m.plan) > 0:
			next.consider(m.movedAt+m.pace(), botMove, m)
		case idles && m.human() && m.warned:
			next.consider(s.graceEnd(m.movedAt, idleLimit), timeOut, m)
		case idles && m.human():
			next.consider(s.graceEnd(m.movedAt, idleWarning), warn, m)
		}
	}
}

func warn(_ *State, m *Member) event    { return warned{m.ID} }
func timeOut(_ *State, m *Member) event { return stopped{m.ID, protocol.Timeout} }

type warned struct {
	Player string `json:"player"`
}

func (warned) kind() string { return "warned" }

func (e warned) apply(s *State) error {
	return s.change(e.Player, func(m *Member) { m.warned = true })
}

func (d *draft) resign(m *Member) error {
	if !d.racing(m) {
		return d.notRacing(m)
	}
	d.emit(stopped{m.ID, protocol.Resigned})
	return nil
}

// stopped ends one player's race short of the goal. Only idleness makes that a timeout.
type stopped struct {
	Player  string           `json:"player"`
	Outcome protocol.Outcome `json:"outcome"`
}

func (stopped) kind() string { return "stopped" }

func (e stopped) apply(s *State) error {
	return s.change(e.Player, func(m *Member) {
		if s.finish(m, e.Outcome); e.Outcome == protocol.Timeout {
			m.reason = protocol.ReasonIdle
		}
	})
}

// finish ends the race of a member who is being edited.
func (s *State) finish(m *Member, outcome protocol.Outcome) {
	m.Outcome, s.RoomVersion = outcome, s.Version
	if m.human() {
		s.lastDoneAt = s.At
	}
	if outcome == protocol.Cleared && s.firstClearAt == 0 {
		s.firstClearAt = s.At
	}
}

func (d *draft) friendlyRace() error {
	switch {
	case d.Phase != protocol.Racing:
		return protocol.WrongPhase.Errorf("No race is running.")
	case d.strict() && d.count((*Member).humanRacer) > 0:
		return protocol.Forbidden.Errorf("Nobody can change the clock of a strict race.")
	}
	return nil
}

func (d *draft) addTime(seconds int) error {
	if err := d.friendlyRace(); err != nil {
		return err
	}
	if at, _ := d.endsAt(); at == 0 {
		return protocol.BadRequest.Errorf("This race has no time limit.")
	}
	if err := within("The time to add in seconds", seconds, 1, maxLimit-int(d.addedMs/1000)); err != nil {
		return err
	}
	d.emit(extended{seconds})
	return nil
}

type extended struct {
	Seconds int `json:"seconds"`
}

func (extended) kind() string { return "extended" }

func (e extended) apply(s *State) error {
	if s.addedMs += int64(e.Seconds) * 1000; s.firstClearAt != 0 {
		s.addedToCallMs += int64(e.Seconds) * 1000
	}
	return nil
}
