package race

import (
	"math"
	"slices"

	"fortyrace/server/protocol"
)

// Evening out keeps one estimate for each player: how far ahead they must start to keep up. Each race gives a reading
// of that, and the estimate is a running mean of the readings. docs/head-starts.md has the results of BenchmarkEvenItOut.
const (
	// gapShare is how much of the gap to the winner a head start must make up. It is less than all, because
	// the early cards are the slow ones, and because a head start also takes the player past the hardest choices.
	gapShare = 0.8
	// leastWeight is what the latest race counts for however many came before, so that a player can improve.
	leastWeight = 0.25

	// A proposal is a multiple of proposalStep cards above the room's own head start, up to mostLag of the way to the goal.
	proposalStep = 4
	mostLag      = 750
	wholeWay     = 1000
)

// form is what a room's earlier races say of a player. It is a stored format: never change or reuse a number in its tags.
type form struct {
	Races int `json:"races" cbor:"1,keyasint"`
	// Lag is the estimate, in thousandths of the way from the room's head start to the goal. Only differences mean anything.
	Lag int `json:"lag,omitempty" cbor:"2,keyasint,omitempty"`
}

// showing is how a player did in one race: from start cards home to best, which took ms.
type showing struct {
	form
	start, best int
	ms          int64
}

// reviseForms returns the forms that follow a race from base cards home to the goal. The winner is the first showing.
func reviseForms(race []showing, base, goal int) []form {
	winner := race[0]
	readings := make([]float64, len(race))
	var shift, known float64
	for i, p := range race {
		// Where the player was when the winner got there, had they kept an even pace.
		gained := float64(p.best - p.start)
		if p.ms > winner.ms {
			gained *= float64(winner.ms) / float64(p.ms)
		}
		gap := float64(winner.best-p.start) - gained
		readings[i] = (float64(p.start-base) + gapShare*gap) * wholeWay / float64(goal-base)
		if p.Races > 0 {
			shift, known = shift+float64(p.Lag)-readings[i], known+1
		}
	}
	// The shift keeps those who have raced before where they were, on average, beside those who sat this one out.
	shift /= max(known, 1)
	forms := make([]form, len(race))
	for i, p := range race {
		weight := max(1/float64(p.Races+1), leastWeight)
		forms[i] = form{p.Races + 1, p.Lag + int(math.Round((readings[i]+shift-float64(p.Lag))*weight))}
	}
	return forms
}

// proposal returns the head start for a player who lags so far behind the strongest.
func proposal(lag, base, goal int) int {
	way := float64(goal - base)
	steps := min(math.Round(way*float64(max(lag, 0))/wholeWay/proposalStep), math.Floor(way*mostLag/wholeWay/proposalStep))
	return base + proposalStep*int(steps)
}

// nextForms returns the members' forms after a finished race. It says nothing of those who didn't play it or left it.
func (s *State) nextForms() map[string]form {
	forms := make(map[string]form, len(s.Members))
	var played []*Member
	for _, m := range s.Members {
		if forms[m.ID] = m.form; m.Playing && m.moves > 0 && m.reason != protocol.ReasonLeft && m.reason != protocol.ReasonRemoved {
			played = append(played, m)
		}
	}
	if len(played) < 2 || s.Public {
		return forms
	}
	slices.SortFunc(played, func(a, b *Member) int { return s.place(a) - s.place(b) })
	race := make([]showing, len(played))
	for i, m := range played {
		start, _ := m.started()
		race[i] = showing{m.form, start, m.best, m.bestMs}
	}
	for i, f := range reviseForms(race, s.Settings.StartHome, s.Goal()) {
		forms[played[i].ID] = f
	}
	return forms
}

// proposals returns a head start for each member with a form, or nil unless two of them are about to race.
func (s *State) proposals() map[string]int {
	if s.Phase != protocol.Lobby {
		return nil
	}
	least, racers := math.MaxInt, 0
	for _, m := range s.Members {
		if m.Playing && m.form.Races > 0 {
			least, racers = min(least, m.form.Lag), racers+1
		}
	}
	if racers < 2 {
		return nil
	}
	proposals := make(map[string]int, racers)
	for _, m := range s.Members {
		if m.form.Races > 0 {
			proposals[m.ID] = proposal(m.form.Lag-least, s.Settings.StartHome, s.Goal())
		}
	}
	return proposals
}
