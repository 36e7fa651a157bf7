package race

// Racers rank by the most cards ever home, then by who got there first in the log, then by joining order.
// Each keeps a place, which changes only when someone passes them, so that showing places sorts nothing.

// overtake moves a member who is being edited, and whose best has just risen, past everyone with fewer cards.
func (s *State) overtake(m *Member) {
	was := m.place
	for i, other := range s.Members {
		if other.Playing && other.place < was && other.best < m.best {
			s.setPlace(i, other.place+1)
			m.place--
		}
	}
}

// placeNewcomers gives a place to whoever has just been dealt in, among the others who have nothing home.
func (s *State) placeNewcomers() {
	place := s.count(func(m *Member) bool { return m.Playing && m.best > 0 })
	for i, m := range s.Members {
		if m.Playing && m.best == 0 {
			if place++; m.place != place {
				s.setPlace(i, place)
			}
		}
	}
}

// setPlace counts as progress only for a member who had a place. A first one is sent with the room.
func (s *State) setPlace(i, place int) {
	m := s.edit(i)
	if m.place != 0 {
		m.CountVersion = s.Version
	}
	m.place = place
}
