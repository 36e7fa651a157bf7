package race

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"fortyrace/server/protocol"
)

// ranked orders the racers by the most cards ever home, then by who got there
// first in the log, then by joining order.
func (s *State) ranked() []*Member {
	racers := slices.DeleteFunc(slices.Clone(s.Members), func(m *Member) bool { return !m.Playing })
	slices.SortStableFunc(racers, func(a, b *Member) int {
		return cmp.Or(b.best-a.best, a.bestVersion-b.bestVersion)
	})
	return racers
}

// Standings returns the result of a finished race, best first.
func (s *State) Standings() []protocol.Standing {
	labels, standings := s.labels(), []protocol.Standing{}
	for i, m := range s.ranked() {
		standings = append(standings, protocol.Standing{
			Place: i + 1, Player: m.ID, Name: m.Name, Label: labels[m.ID], Bot: m.Bot,
			Home: m.best, ElapsedMs: s.elapsed(m), Outcome: m.Outcome, Moves: m.moves, Hints: m.hints,
		})
	}
	return standings
}

func (s *State) elapsed(m *Member) int64 { return max(0, m.bestAt-s.DealAt) }

// Marks returns when a member first had one card home, two, and so on, from the deal.
func (s *State) Marks(m *Member) []int64 {
	marks := make([]int64, 0, m.best)
	for _, t := range m.history() {
		for len(marks) < t.best {
			marks = append(marks, t.at-s.DealAt)
		}
	}
	return marks
}

// Label returns the name to show for a member, or "".
func (s *State) Label(player string) string { return s.labels()[player] }

// labels gives every member a different name to show, numbering the later of two that are alike.
func (s *State) labels() map[string]string {
	labels, uses := make(map[string]string, len(s.Members)), make(map[string]int, len(s.Members))
	for _, m := range s.Members {
		name := likeness(m.Name)
		uses[name]++
		number := ""
		if uses[name] > 1 {
			// Someone may be called "Sam (2)" already.
			for number = fmt.Sprintf(" (%d)", uses[name]); uses[name+number] > 0; number = fmt.Sprintf(" (%d)", uses[name]) {
				uses[name]++
			}
			uses[name+number]++
		}
		labels[m.ID] = m.Name + number
	}
	return labels
}

// likeness is the same for names that differ only in case or in how their letters are encoded.
func likeness(name string) string { return strings.ToLower(norm.NFKC.String(name)) }
