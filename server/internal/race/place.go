package race

import "slices"

// Racers rank by the most cards ever home, then by who got there first in the log, then by joining order.
// Places change only when someone passes or is dealt in, so showing them sorts nothing. They are
// kept apart from the members, so that passing ninety rivals doesn't copy ninety games.

// placing is a racer's place, from 1, and the Version at which it last changed. A first place is no change.
type placing struct{ place, version int }

// placing is zero for a member who hasn't been dealt in.
func (s *State) placing(m *Member) placing {
	if m.slot == 0 {
		return placing{}
	}
	return s.places[m.slot-1]
}

func (s *State) place(m *Member) int { return s.placing(m).place }

// addPlace gives a member who is being edited their first place.
func (s *State) addPlace(m *Member, place int) {
	s.places = append(slices.Clip(s.places), placing{place: place})
	m.slot = int32(len(s.places))
}

// overtake moves a racer whose best has just risen past everyone with fewer cards.
func (s *State) overtake(m *Member) {
	was, passed := s.place(m), 0
	for _, other := range s.Members {
		if other.Playing && other.best < m.best && s.place(other) < was {
			passed++
		}
	}
	if passed == 0 {
		return
	}
	s.places = slices.Clone(s.places)
	for i, p := range s.places {
		if was-passed <= p.place && p.place < was {
			s.places[i] = placing{p.place + 1, s.Version}
		}
	}
	s.places[m.slot-1] = placing{was - passed, s.Version}
}

// placeNewcomers gives a place to whoever has just been dealt in, among the others who have nothing home.
func (s *State) placeNewcomers() {
	if !slices.ContainsFunc(s.Members, func(m *Member) bool { return m.Playing && m.slot == 0 }) {
		return
	}
	s.places = slices.Clone(s.places)
	place := s.count(func(m *Member) bool { return m.Playing && m.best > 0 })
	for i, m := range s.Members {
		if !m.Playing || m.best > 0 {
			continue
		}
		if place++; m.slot == 0 {
			s.addPlace(s.edit(i), place)
		} else if s.place(m) != place {
			s.places[m.slot-1] = placing{place, s.Version}
		}
	}
}
