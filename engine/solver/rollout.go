package solver

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

const (
	// A rollout plays so many turns, and tries so many states in each.
	rolloutTurns = 24
	rolloutWidth = 10
	// mostOrders is how many orders of the stock a round of the comparison uses, if its effort allows.
	mostOrders = 24
	// wonCost is the cost of a win in a rollout: below that of any position, but near enough to average.
	wonCost = -8000
)

// compare picks among the endings that a blind search has just found, by playing on from each with the
// unknown cards in imagined orders. Each round drops the worse half, and all end once the plan has
// evaluated about effort states. The orders are shuffles of the sorted cards, so the real one can't leak.
func (b *beam) compare(style *style, effort int) []step {
	choices := b.choices(effort / 2)
	actual, imagined := b.problem, *b.problem
	imagined.talon, imagined.arrival = slices.Clone(actual.talon), slices.Clone(actual.arrival)
	b.problem = &imagined
	defer func() { b.problem = actual }()

	unknown := imagined.talon[actual.known:]
	random := rand.New(rand.NewPCG(uint64(len(unknown)), 0))
	for len(choices) > 1 {
		until := b.evaluated + (effort-b.evaluated)*2/len(choices)
		for n := 0; n < mostOrders && b.evaluated < until && !b.stopped; n++ {
			random.Shuffle(len(unknown), func(i, j int) { unknown[i], unknown[j] = unknown[j], unknown[i] })
			b.rollOut(style, choices, actual.known)
		}
		slices.SortStableFunc(choices, func(a, b choice) int { return cmp.Compare(a.total, b.total) })
		choices = choices[:(len(choices)+1)/2]
	}
	return choices[0].steps
}

// rollOut plays on from every choice, learning of each card only as it is drawn. The choices go in
// step, because they often meet in one state and can share the rest.
func (b *beam) rollOut(style *style, choices []choice, known int) {
	for i := range choices {
		choices[i].now = node{state: choices[i].start}
	}
	var from [mostChoices]uint64
	for b.known = known + 1; b.known <= min(known+rolloutTurns, len(b.talon)); b.known++ {
		b.expectArrivals()
		apart := false
		for i := range choices {
			from[i] = choices[i].now.hash
			apart = apart || from[i] != from[0]
		}
		if !apart {
			return // The rest would add the same to every total.
		}
		for i := range choices {
			if twin := slices.Index(from[:i], from[i]); twin >= 0 {
				choices[i].now = choices[twin].now
			} else if b.playOn(style, &choices[i].now); b.stopped {
				return
			}
		}
	}
	for i := range choices {
		choices[i].total += int64(choices[i].now.cost)
	}
}

// playOn draws a card at n, and replaces n with the best end of that turn.
func (b *beam) playOn(style *style, n *node) {
	b.before, b.links = append(b.before[:0], *n), b.links[:0]
	b.advance(&b.before[0].state)
	if b.playTurn(style, rolloutWidth); !b.stopped {
		*n = *b.best(false)
		n.cost = max(n.cost, wonCost)
	}
}
