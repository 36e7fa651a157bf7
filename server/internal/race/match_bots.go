package race

import (
	"slices"

	"fortyrace/server/protocol"
)

// Someone in a quick match can ask for bots in case nobody comes. Those bots are in the lobby only while that
// player is alone in it: they give way to a newcomer, and are never left behind for one.

const (
	// botsWait is how long a quick match looks for people first.
	botsWait = 10_000
	// connectWait is how long bots wait for someone else who has a seat but no connection.
	connectWait = 5_000
)

// botsWish is a player's request for bots at a level, from a time on.
type botsWish struct {
	level protocol.Difficulty
	at    int64
}

// wishForBots leaves the time of an earlier request alone, so that a second tab doesn't put the bots off. No level withdraws it.
func (d *draft) wishForBots(m *Member, level protocol.Difficulty) {
	if (m.wish == nil) != (level == "") {
		d.require(resultsFormat)
		d.emit(wished{m.ID, level})
	}
}

func (d *draft) wait(m *Member) error {
	if d.Phase != protocol.Lobby {
		return errPastLobby
	}
	d.wishForBots(m, "")
	return nil
}

type wished struct {
	Player string              `json:"player"`
	Level  protocol.Difficulty `json:"level,omitempty"`
}

func (wished) kind() string { return "wished" }

func (e wished) apply(s *State) error {
	return s.change(e.Player, func(m *Member) {
		if m.wish = nil; e.Level != "" {
			m.wish = &botsWish{e.Level, s.At + botsWait}
		}
	})
}

// botsAt returns when a quick match is due its bots and for whom, or 0.
func (s *State) botsAt() (at int64, alone *Member) {
	if !s.Public || s.Phase != protocol.Lobby {
		return 0, nil
	}
	for _, m := range s.Members {
		switch {
		case !m.Playing || !m.human() && s.filledAt != 0:
		case !m.Online:
			at = max(at, s.graceEnd(m.Since, connectWait))
		case alone != nil || m.wish == nil:
			return 0, nil
		default:
			at, alone = max(at, m.wish.at), m
		}
	}
	if alone == nil || s.filledAt == 0 && (s.calledAt != 0 || s.crowded() || s.freeSeat() != nil) {
		return 0, nil
	}
	return at, alone
}

// filledStartAt returns when a lobby that has its bots starts, or 0 if they are to go.
func (s *State) filledStartAt() int64 {
	if at, _ := s.botsAt(); at == 0 || at > s.At {
		return 0
	}
	return s.filledAt
}

func (s *State) matchBotsDeadline(next *deadline) {
	switch at, alone := s.botsAt(); {
	case s.filledAt == 0 && at != 0:
		next.consider(at, fill, alone)
	case s.filledAt != 0 && s.Phase == protocol.Lobby && s.filledStartAt() == 0:
		next.consider(s.At, func(*State, *Member) event { return unfilled{} }, nil)
	}
}

// fill takes a bot of the player's level and, so that there is one to beat, another from the level below.
func fill(s *State, m *Member) event {
	below := protocol.Easy
	if m.wish.level == protocol.Hard {
		below = protocol.Medium
	}
	strengths := []protocol.Difficulty{m.wish.level, below}
	return filled{strengths[:min(len(strengths), s.Settings.Seats-s.seatsTaken())]}
}

// filled seats a quick match's bots, which starts it.
type filled struct {
	Bots []protocol.Difficulty `json:"bots"`
}

func (filled) kind() string { return "filled" }

func (e filled) apply(s *State) error {
	s.filledAt = s.At
	for i, strength := range e.Bots {
		if !graded(strength) {
			return errOutOfPlace
		}
		bot := s.seatFor(strength)
		bot.ID += string(rune('a' + i))
		if err := bot.apply(s); err != nil {
			return err
		}
	}
	return s.expect(protocol.Lobby)
}

// unfilled sends them away again.
type unfilled struct{}

func (unfilled) kind() string { return "unfilled" }

func (unfilled) apply(s *State) error {
	s.filledAt, s.Members = 0, slices.DeleteFunc(s.Members, func(m *Member) bool { return !m.human() })
	return s.expect(protocol.Lobby)
}
