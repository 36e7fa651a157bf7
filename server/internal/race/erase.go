package race

import (
	"slices"

	"fortyrace/server/internal/result"
)

// Erase takes deleted players out of a room, and their names with them. A racer keeps a row, as anyone does who leaves.
// No limit refuses it, and it does nothing about a player whom the room doesn't name.
type Erase struct{ Players []string }

func (c Erase) decide(d *draft) error {
	for _, id := range d.Named() {
		if !slices.Contains(c.Players, id) {
			continue
		}
		d.require(resultsFormat)
		d.emit(unnamed{id})
		if m := d.Member(id); m != nil && !m.Left {
			d.emit(left{Player: id})
		}
	}
	return nil
}

// Named returns the people whose names the room could show: members, ghosts, a night's maker, and those who were there at the finish.
func (s *State) Named() (ids []string) {
	for _, m := range s.Members {
		if m.human() && !m.erased() {
			ids = append(ids, m.ID)
		}
	}
	for _, g := range s.Ghosts {
		if g.Player != "" && g.Name != result.FormerName {
			ids = append(ids, g.Player)
		}
	}
	if s.Night != nil && s.Night.NamedAfter != "" {
		ids = append(ids, s.Night.NamedAfter)
	}
	if s.final != nil {
		for _, m := range s.final.Members {
			if m.human() && m.Name != result.FormerName {
				ids = append(ids, m.ID)
			}
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// NamedOutsideResult returns those of Named to whom no result of this race leads.
func (s *State) NamedOutsideResult() []string {
	ids := s.Named()
	if s.final == nil {
		return ids
	}
	r := s.final.Summary()
	if r.Untouched() {
		return ids
	}
	people := r.People()
	return slices.DeleteFunc(ids, func(id string) bool { return slices.Contains(people, id) })
}

func (m *Member) erased() bool { return m.Left && m.Name == result.FormerName }

// Vacated reports a solo room whose player has been deleted. It isn't saved, and no code leads to it.
func (s *State) Vacated() bool {
	return s.Solo() && len(s.Members) > 0 && s.count((*Member).erased) == len(s.Members)
}

// unnamed replaces a deleted player's name wherever the room has it.
type unnamed struct {
	Player string `json:"player"`
}

func (unnamed) kind() string { return "unnamed" }

func (e unnamed) apply(s *State) error {
	s.unname(e.Player)
	s.departed = s.departed.without(e.Player)
	if s.Night != nil && s.Night.NamedAfter == e.Player {
		s.Night, s.nightVersion = new(s.Night.WithoutMaker()), s.Version
	}
	if s.final != nil {
		s.final = s.final.fork()
		s.final.unname(e.Player)
	}
	return nil
}

// unname changes a forked State.
func (s *State) unname(player string) {
	if i := s.index(player); i >= 0 {
		s.edit(i).Name = result.FormerName
	}
	s.Ghosts = slices.Clone(s.Ghosts)
	for i, g := range s.Ghosts {
		if g.Player == player {
			s.Ghosts[i].Name = result.FormerName
		}
	}
}
