package race

import "slices"

// score is the series score of someone who has left the room, kept for their return.
// It is a stored format: never change or reuse a number in its tags.
type score struct {
	Player string `json:"player" cbor:"1,keyasint"`
	Wins   int    `json:"wins,omitempty" cbor:"2,keyasint,omitempty"`
	Points int    `json:"points,omitempty" cbor:"3,keyasint,omitempty"`
}

// keptScores holds those of the latest maxMembers people to leave, oldest first. States share it, so it is never changed.
type keptScores []score

// of returns the score kept for a player, or a zero one.
func (kept keptScores) of(player string) score {
	if i := slices.IndexFunc(kept, func(s score) bool { return s.Player == player }); i >= 0 {
		return kept[i]
	}
	return score{}
}

func (kept keptScores) without(player string) keptScores {
	return slices.DeleteFunc(slices.Clone(kept), func(s score) bool { return s.Player == player })
}

// keepScore returns kept with the score of a member who is going, if they have one and can come back.
func (s *State) keepScore(kept keptScores, m *Member) keptScores {
	if !m.human() || m.wins == 0 && m.points == 0 || s.Banned(m.ID) {
		return kept
	}
	return append(slices.Clip(kept[max(0, len(kept)-maxMembers+1):]), score{m.ID, m.wins, m.points})
}
