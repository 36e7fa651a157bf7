package api

import (
	"slices"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// whole returns the caller with all their ids.
func (c *call) whole() (player.Person, error) { return c.api.Guests.Person(c.Context(), c.guest.ID) }

// ownIDs returns the caller's ids, or only the chosen one if that is among them.
func (c *call) ownIDs(chosen string) ([]string, error) {
	person, err := c.whole()
	if person.Is(chosen) {
		return []string{chosen}, err
	}
	return person.IDs(), err
}

// seatID returns the id under which a room knows the caller, or "" for a caller without a token.
func (c *call) seatID(room lobby.Room) (string, error) {
	if c.guest.ID == "" || racing(room.State, c.guest.ID) {
		return c.guest.ID, nil
	}
	person, err := c.whole()
	return seatOf(room.State, person), err
}

func racing(s *race.State, id string) bool {
	m := s.Member(id)
	return m != nil && s.Phase == protocol.Racing && m.Playing && m.Outcome == ""
}

// seatOf chooses among a person's ids, so that a game, a seat, a host's role and a ban all stay theirs after a merge.
// For a ban it returns the banned id, which the room then refuses. No ban ends a game, or keeps an owner out.
func seatOf(s *race.State, person player.Person) string {
	seated := func(id string) bool { return s.Member(id) != nil && !s.Member(id).Left }
	for _, rule := range []struct {
		ids  []string
		fits func(id string) bool
	}{
		{person.IDs(), func(id string) bool { return racing(s, id) }},
		{person.IDs(), func(id string) bool { return id == s.Owner && seated(id) }},
		{person.IDs(), func(id string) bool { return s.Banned(id) && !person.Is(s.Owner) }},
		{person.IDs(), seated},
		{person.IDs(), func(id string) bool { return id == s.Owner }},
		{person.Former, s.Banned},
		{person.IDs(), func(id string) bool { return s.Member(id) != nil }},
	} {
		if i := slices.IndexFunc(rule.ids, rule.fits); i >= 0 {
			return rule.ids[i]
		}
	}
	return person.ID
}
