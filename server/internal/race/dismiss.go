package race

import "slices"

// Dismiss takes someone who is no longer in a group out of its night for members only. A racer first plays out
// their round, so that no organiser can end a rival's game. Unlike a host's removal, it bans nobody.
type Dismiss struct {
	// Players are all the ids of one person.
	Players []string
}

func (c Dismiss) decide(d *draft) error {
	if d.Night == nil || !d.Night.Plan.MembersOnly || d.Night.Over() {
		return nil
	}
	for _, id := range c.Players {
		if m := d.Member(id); m != nil && !m.Left && !m.dismissed {
			d.emit(dismissed{id})
		}
	}
	return nil
}

type dismissed struct {
	Player string `json:"player"`
}

func (dismissed) kind() string { return "dismissed" }

func (e dismissed) apply(s *State) error {
	return s.change(e.Player, func(m *Member) { m.dismissed = true })
}

func (s *State) dismissalDeadline(first *deadline) {
	if s.Night == nil {
		return
	}
	due := func(m *Member) bool { return m.dismissed && !s.racing(m) }
	if i := slices.IndexFunc(s.Members, due); i >= 0 {
		first.consider(s.At, func(_ *State, m *Member) event { return left{Player: m.ID} }, s.Members[i])
	}
}
