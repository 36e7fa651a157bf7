package race

import (
	"slices"

	"fortyrace/server/protocol"
)

// maxMembers bounds a room, whose watchers and departed racers take no seat.
const maxMembers = 2 * maxSeats

// Join takes a seat or resumes one. The connection replaces any earlier one.
type Join struct {
	Person
	Conn, Server string
}

func (c Join) decide(d *draft) error {
	if err := d.Admits(c.ID); err != nil {
		return err
	}
	m := d.Member(c.ID)
	plays := (m == nil || !m.SittingOut) && (!d.dealtOut() || d.Phase == protocol.Racing && d.takesLatecomers() && d.Night == nil)
	kept := d.departed.of(c.ID)
	if kept != (score{}) || c.Program {
		d.require(resultsFormat)
	}
	d.emit(seated{Person: c.Person, Conn: c.Conn, Server: c.Server, Plays: plays, Wins: kept.Wins, Points: kept.Points})
	return nil
}

// Admits returns why a player can't join, or nil.
func (s *State) Admits(player string) error {
	m := s.Member(player)
	switch {
	case m != nil && !m.Left && s.Version-s.turns < 2*maxEntries:
		return nil
	case s.crowded():
		return errCrowded
	case s.Banned(player):
		return protocol.Forbidden.Errorf("The host removed you from this room. You can still watch.")
	case (s.Settings.Locked || s.SealedUntil != 0) && player != s.Owner:
		return protocol.RoomLocked.Errorf("The host has locked this room to newcomers. You can still watch.")
	case m == nil && (len(s.Members) >= maxMembers || s.tableFull(player)):
		return errFull
	}
	return s.freeSeat()
}

// Banned reports whether the host removed a player.
func (s *State) Banned(player string) bool { return slices.Contains(s.banned, player) }

var errFull = protocol.RoomFull.Errorf("Every seat is taken. You can still watch.")

// seatsTaken counts a racer who will watch the next race until this one is over.
func (s *State) seatsTaken() int {
	return s.count(func(m *Member) bool { return !m.Left && (!m.SittingOut || m.Playing && s.Phase != protocol.Finished) })
}

func (s *State) freeSeat() error {
	if s.seatsTaken() >= s.Settings.Seats {
		return errFull
	}
	return nil
}

// Hold keeps a seat in a public room's first lobby, briefly, for a player's socket.
type Hold struct {
	Person
	// Bots is the level of the bots to seat if nobody else comes, or empty for none.
	Bots protocol.Difficulty
}

func (c Hold) decide(d *draft) error {
	if !d.Public || d.Race != 1 || d.Phase != protocol.Lobby {
		return protocol.WrongPhase.Errorf("That race has started.")
	}
	if err := d.Admits(c.ID); err != nil {
		return err
	}
	if m := d.Member(c.ID); m == nil || !m.Online {
		if c.Program {
			d.require(resultsFormat)
		}
		d.emit(seated{Person: c.Person, Plays: m == nil})
	}
	d.wishForBots(d.Member(c.ID), c.Bots)
	return nil
}

// seated adds a member, or gives one a new connection. Plays enters them in this race.
type seated struct {
	Person
	Bot    protocol.Difficulty `json:"bot,omitempty"`
	Conn   string              `json:"conn,omitempty"`
	Server string              `json:"server,omitempty"`
	Plays  bool                `json:"plays,omitempty"`
	// Wins and Points are the series score with which someone comes back after leaving.
	Wins   int `json:"wins,omitempty"`
	Points int `json:"points,omitempty"`
}

func (seated) kind() string { return "seated" }

func (e seated) apply(s *State) error {
	if m := s.Member(e.ID); m == nil || m.Left {
		s.nightVersion = s.Version
	}
	if s.index(e.ID) < 0 {
		s.Members = append(s.Members, &Member{ID: e.ID, Bot: e.Bot, program: e.Program, wins: e.Wins, points: e.Points})
		s.departed = s.departed.without(e.ID)
	}
	if s.Host == "" && e.Bot == "" && (s.Night == nil || e.ID == s.Owner) {
		s.Host = e.ID
	}
	dealtIn := false
	err := s.change(e.ID, func(m *Member) {
		online := e.Conn != "" || !m.human()
		if !online || !m.Online {
			m.Since = s.At
		}
		m.Name, m.Conn, m.Server, m.Online, m.Left = e.Name, e.Conn, e.Server, online, false
		if e.Plays && !m.Playing {
			m.Playing = true
			if dealtIn = s.dealtOut(); dealtIn {
				m.deal(s.dealt, s.At)
			}
		}
	})
	if dealtIn {
		return s.giveHeadStarts()
	}
	return err
}

// Presence records that a member's connection is gone, or is there after all.
type Presence struct {
	Player, Conn string
	Online       bool
}

func (c Presence) decide(d *draft) error {
	if m := d.Member(c.Player); m != nil && m.Conn == c.Conn && m.Online != c.Online {
		d.emit(present{c.Player, c.Online})
	}
	return nil
}

type present struct {
	Player string `json:"player"`
	Online bool   `json:"online"`
}

func (present) kind() string { return "present" }

func (e present) apply(s *State) error {
	return s.change(e.Player, func(m *Member) { m.Online, m.Since = e.Online, s.At })
}

type renamed struct{ Person }

func (renamed) kind() string { return "renamed" }

func (e renamed) apply(s *State) error {
	return s.change(e.ID, func(m *Member) { m.Name = e.Name })
}

func (d *draft) sit(m *Member, watching bool) error {
	if watching == m.SittingOut {
		return nil
	}
	if d.Solo() {
		return protocol.Forbidden.Errorf("A solo game has nobody else to watch.")
	}
	if stillRacing := m.Playing && d.Phase != protocol.Finished; !watching && !stillRacing {
		if err := d.freeSeat(); err != nil {
			return err
		}
	}
	d.emit(sat{m.ID, watching})
	return nil
}

type sat struct {
	Player   string `json:"player"`
	Watching bool   `json:"watching"`
}

func (sat) kind() string { return "sat" }

func (e sat) apply(s *State) error {
	return s.change(e.Player, func(m *Member) {
		m.SittingOut, m.ready = e.Watching, false
		if s.Phase == protocol.Lobby {
			m.Playing = !e.Watching
		}
	})
}

type left struct {
	Player string `json:"player"`
	Banned bool   `json:"banned,omitempty"`
}

func (left) kind() string { return "left" }

func (e left) apply(s *State) error {
	err := s.change(e.Player, func(m *Member) {
		m.Left, m.SittingOut, m.Online, m.Conn, m.dismissed = true, false, false, "", false
		if m.Playing && m.Outcome == "" {
			s.finish(m, protocol.Resigned)
			m.reason = m.departure(e.Banned)
		}
	})
	if err != nil {
		return err
	}
	if s.nightVersion = s.Version; e.Banned {
		s.banned = append(slices.Clip(s.banned), e.Player)
	}
	if i := s.index(e.Player); !s.dealtOut() || !s.Members[i].Playing {
		s.departed = s.keepScore(s.departed, s.Members[i])
		s.Members = slices.Delete(s.Members, i, i+1)
	}
	if s.Host == e.Player {
		s.Host = ""
		if heir := s.heir(); heir != nil {
			s.Host = heir.ID
		}
	}
	return nil
}
