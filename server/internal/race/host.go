package race

import (
	"slices"

	"fortyrace/server/protocol"
)

// reloadGrace lets someone reload the page without losing the host's role, or having a rematch start without them.
const reloadGrace = 10_000

// StandInFor returns the owner's id while they are in the room and someone else has their role, or "".
func (s *State) StandInFor() string {
	if owner := s.Member(s.Owner); owner != nil && !owner.Left && s.Owner != s.Host {
		return s.Owner
	}
	return ""
}

// fitToHost leaves out a public room's watchers: the role there is only for starting a race, which is up to those who play.
func (s *State) fitToHost(m *Member) bool {
	return m.human() && m.Online && (!s.Public || !m.SittingOut)
}

// heir returns who would take over from the host: the earliest to join, of those online if any are.
// A night has none: it runs itself, and whoever looks in days before mustn't be able to start or end it.
func (s *State) heir() *Member {
	if s.Night != nil {
		return nil
	}
	var heir *Member
	for _, m := range s.Members {
		if m.human() && !m.Left && m.ID != s.Host && (heir == nil || m.Online && !heir.Online) {
			heir = m
		}
	}
	return heir
}

func (s *State) hostDeadline(next *deadline) {
	if s.Owner != s.Host {
		if owner := s.Member(s.Owner); owner != nil && s.fitToHost(owner) {
			next.consider(s.At, passHost, owner)
			return
		}
	}
	switch host := s.Member(s.Host); {
	case host == nil:
	case !host.Online:
		if heir := s.heir(); heir != nil && heir.Online {
			next.consider(s.graceEnd(max(host.Since, heir.Since), reloadGrace), standIn, heir)
		}
	case !s.fitToHost(host):
		if i := slices.IndexFunc(s.Members, s.fitToHost); i >= 0 {
			next.consider(s.At, passHost, s.Members[i])
		}
	}
}

func passHost(_ *State, m *Member) event { return hosted{Player: m.ID} }

// standIn is taken twice in a private room whose owner has left. The absent host first becomes its owner, to get the role back.
func standIn(s *State, heir *Member) event {
	if !s.Public && s.Owner != s.Host && s.StandInFor() == "" {
		return hosted{Player: s.Host, Owns: true}
	}
	return passHost(s, heir)
}

// handOver gives the room away only if its owner does it. A stand-in passes on no more than they have.
func (d *draft) handOver(player string) error {
	if m := d.Member(player); m == nil || m.Left || !m.human() {
		return protocol.NotFound.Errorf("Only a person in this room can be its host.")
	}
	d.emit(hosted{Player: player, Owns: d.Host == d.Owner})
	return nil
}

type hosted struct {
	Player string `json:"player"`
	Owns   bool   `json:"owns,omitempty"`
}

func (hosted) kind() string { return "hosted" }

func (e hosted) apply(s *State) error {
	if s.Host = e.Player; e.Owns {
		s.Owner = e.Player
	}
	return nil
}

func (d *draft) remove(player string) error {
	m := d.Member(player)
	switch {
	case m == nil || m.Left:
		return protocol.NotFound.Errorf("That player isn't in this room.")
	case player == d.Host:
		return protocol.BadRequest.Errorf("You can't remove yourself. Leave the room instead.")
	case d.Public && m.human():
		return protocol.Forbidden.Errorf("Nobody can be removed from a public room.")
	case player == d.Owner:
		return protocol.Forbidden.Errorf("You are standing in for this room's host, and can't remove them.")
	case d.strict() && d.racing(m):
		return protocol.WrongPhase.Errorf("Nobody can be removed from a strict race while they play.")
	}
	d.emit(left{Player: player, Banned: m.human()})
	return nil
}
