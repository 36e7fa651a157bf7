package race

import "fortyrace/server/protocol"

// hostGrace lets a host reload the page without losing the role.
const hostGrace = 10_000

// heir returns who would take over from the host: the earliest to join, of those online if any are.
func (s *State) heir() *Member {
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
		if owner := s.Member(s.Owner); owner != nil && owner.Online {
			next.consider(s.At, passHost, owner)
			return
		}
	}
	if host := s.Member(s.Host); host != nil && !host.Online {
		if heir := s.heir(); heir != nil && heir.Online {
			next.consider(max(host.Since, heir.Since)+hostGrace, passHost, heir)
		}
	}
}

func passHost(_ *State, m *Member) event { return hosted{Player: m.ID} }

func (d *draft) handOver(player string) error {
	if m := d.Member(player); m == nil || m.Left || !m.human() {
		return protocol.NotFound.Errorf("Only a person in this room can be its host.")
	}
	d.emit(hosted{Player: player, Owns: true})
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
	case d.strict() && d.racing(m):
		return protocol.WrongPhase.Errorf("Nobody can be removed from a strict race while they play.")
	}
	d.emit(left{Player: player, Banned: m.human()})
	return nil
}
