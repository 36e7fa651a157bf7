package race

import (
	"slices"
	"time"

	"fortyrace/server/protocol"
)

const (
	// aloneWait gives a second player time to come to a first round. desertedWait ends a night that nobody is at.
	aloneWait    = 2 * 60_000
	desertedWait = 30 * 60_000
	// lineRetry parts the searches for a deal that head starts can be taken from.
	lineRetry = 30_000
)

func (m *Member) presentRacer() bool { return m.humanRacer() && m.Online }

// roundDueAt returns when a lobby's round is meant to start.
func (s *State) roundDueAt() int64 {
	if s.Race == 1 {
		return s.Night.Plan.StartsAt
	}
	return s.OpenedAt
}

// roundAt returns when a night's lobby starts by itself, or 0 while nobody is there to play.
func (s *State) roundAt() int64 {
	first := slices.IndexFunc(s.Members, (*Member).presentRacer)
	if first < 0 || s.Night.Over() {
		return 0
	}
	at := s.roundDueAt()
	if s.Race == 1 && s.count((*Member).presentRacer) == 1 {
		at = s.graceEnd(max(at, s.Members[first].Since), aloneWait)
	}
	if s.noLine() {
		at = max(at, s.unsolvedAt+lineRetry)
	}
	return at
}

// breakEndsAt returns when a finished round gives way to the next, or 0. The break is cut short only if nobody
// could be counting on it: everyone who is here or played that round is ready.
func (s *State) breakEndsAt() int64 {
	if s.Night == nil || s.Night.Over() || s.Phase != protocol.Finished {
		return 0
	}
	at := s.EndedAt + int64(s.Night.Plan.BreakSeconds)*1000
	expected := func(m *Member) bool { return !m.Left && !m.SittingOut && (m.Online || m.Playing) }
	if n := s.count(expected); n > 0 && n == s.count(func(m *Member) bool { return expected(m) && m.ready }) {
		return min(at, s.At)
	}
	return at
}

// nightDeadline is when a night gives up on a round that can't start.
func (s *State) nightDeadline(first *deadline) {
	endNight := func(*State, *Member) event { return nightEnded{} }
	switch {
	case s.Night == nil || s.Night.Over() || s.Phase != protocol.Lobby:
	case s.noLine():
		first.consider(s.graceEnd(s.roundDueAt(), desertedWait), endNight, nil)
	case s.countdownAt() == 0:
		lastSeen := s.roundDueAt()
		for _, m := range s.Members {
			if m.Playing {
				lastSeen = max(lastSeen, m.Since)
			}
		}
		first.consider(s.graceEnd(lastSeen, desertedWait), endNight, nil)
	}
}

// missesRound reports whether a night's deal leaves a member out. Someone who has only just lost their connection is dealt in.
func (s *State) missesRound(m *Member) bool {
	return m.Playing && !m.Online && (m.Conn == "" || s.graceEnd(m.Since, reloadGrace) <= s.DealAt)
}

// noteEarlyStart follows a deal, so that a night which the host started early is listed by when it really began.
func (s *State) noteEarlyStart() {
	if s.Night != nil && s.DealAt < s.Night.Plan.StartsAt {
		n := *s.Night
		n.Plan.StartsAt = s.DealAt
		s.Night, s.nightVersion = &n, s.Version
	}
}

// Booked returns how much longer than its retention a room must be kept: until a night's next round could be given up on.
func (s *State) Booked(now int64) time.Duration {
	if s.Night == nil || s.Night.Over() {
		return 0
	}
	wait := max(s.roundDueAt()-now, 0) + desertedWait + int64(s.Night.Plan.BreakSeconds+s.Settings.LimitSeconds)*1000
	return time.Duration(wait) * time.Millisecond
}
