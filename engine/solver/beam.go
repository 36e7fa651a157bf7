package solver

import (
	"context"
	"math/bits"
	"slices"
	"unsafe"
)

const (
	// endgameFactor widens the last turn, in which the whole waste has yet to be played.
	endgameFactor = 8
	// candidatesPerNode is the room kept for the states met, for each state tried.
	candidatesPerNode = 16
	// checkEvery is how many states are evaluated between looks at the clock: a few milliseconds.
	checkEvery = 2048
)

// beam searches one turn at a time. Within a turn it tries the cheapest states first, up to its
// width; all of those then draw, and compete afresh with what follows from them.
type beam struct {
	evaluator
	// proceed is told of the work done, now and then. When it says no, the search stops.
	proceed   func(work int) bool
	evaluated int // states, since the plan or the search began
	stopped   bool

	before, tried []node // the previous turn's states, and this turn's
	links         []link
	open          frontier
	visited       hashSet
	families      []uint16
	steps         []step
}

func newBeam(ctx context.Context, p *problem, pause func()) *beam {
	b := &beam{evaluator: evaluator{problem: p}}
	b.begin(ctx, pause)
	return b
}

// begin readies a beam, new or used, to work until ctx ends.
func (b *beam) begin(ctx context.Context, pause func()) {
	b.evaluated, b.stopped = 0, false
	b.proceed = func(int) bool {
		if pause != nil {
			pause()
		}
		return ctx.Err() == nil
	}
}

type node struct {
	state
	cost int32
	link int32
}

// link is the last step of the way to a node.
type link struct {
	before int32
	step   step
}

// outcome is the best that a search found.
type outcome struct {
	steps      []step // without the safe steps that follow each
	home       int
	won        bool
	exhaustive bool // no state was left out, so a wider search would find no more
}

// widest is the greatest width at which a search of p fits in so many bytes.
func (p *problem) widest(bytes int) int {
	const perNode = unsafe.Sizeof(node{}) + candidatesPerNode*(unsafe.Sizeof(candidate{})+8) + 8
	links := p.turnsLeft(&p.root) + endgameFactor + 1
	return max(1, bytes/int(unsafe.Sizeof(node{})+endgameFactor*perNode+uintptr(links)*unsafe.Sizeof(link{})))
}

// search plays the given number of turns, and makes the best of the one it is then in. If that is
// the game's last, the best state is the one with most cards home; otherwise it is the cheapest.
func (b *beam) search(style style, width, turns int) outcome {
	toTheEnd := turns == b.turnsLeft(&b.root) && b.known == len(b.talon)
	lastWidth := width
	if toTheEnd {
		lastWidth *= endgameFactor
	}
	b.reserve(width, turns, lastWidth)
	b.before = append(b.before, node{state: b.root, link: -1})
	exhaustive := true
	for i := 0; ; i++ {
		limit := width
		if i == turns {
			limit = lastWidth
		}
		won := b.playTurn(&style, limit)
		exhaustive = exhaustive && len(b.open) == 0 && b.visited.room > 0
		if b.stopped {
			return outcome{}
		}
		if won || i == turns {
			best := b.best(won || toTheEnd)
			return outcome{b.stepsTo(best), int(best.home), won, exhaustive}
		}
		b.before = append(b.before[:0], b.tried...)
		for i := range b.before {
			b.advance(&b.before[i].state)
		}
	}
}

// reserve allocates at once all that a search can need, so that its memory has a known bound.
func (b *beam) reserve(width, turns, most int) {
	b.before, b.tried = withCapacity(b.before, width), withCapacity(b.tried, most)
	b.links = withCapacity(b.links, width*turns+most)
	b.open = withCapacity(b.open, (most+8)*candidatesPerNode)
	b.visited.slots, b.families = withCapacity(b.visited.slots, 2*(most+8)*candidatesPerNode), withCapacity(b.families, 4*most+64)
}

// playTurn fills tried from before, and reports whether its last state is won.
func (b *beam) playTurn(style *style, limit int) bool {
	b.beginTurn(style, &b.before[0].state)
	b.tried, b.open = b.tried[:0], b.open[:0]
	b.visited.reset((limit + 8) * candidatesPerNode)
	b.families = b.families[:4*limit+64]
	clear(b.families)
	for i := 0; i < len(b.before) && !b.stopped; i++ {
		s := &b.before[i].state
		b.playSafeSteps(s)
		b.loadTalon(s)
		b.enqueue(s, int32(i), turn)
	}
	for len(b.open) > 0 && len(b.tried) < limit && !b.stopped {
		n := b.admit(b.open.pop())
		if n == nil {
			continue
		}
		if b.won(&n.state) {
			return true
		}
		b.loadTalon(&n.state)
		b.steps = b.problem.steps(&n.state, b.steps[:0])
		for _, st := range b.steps {
			next := n.state
			b.apply(&next, st)
			b.playSafeSteps(&next)
			b.enqueue(&next, int32(len(b.tried)-1), st)
		}
	}
	return false
}

func (b *beam) enqueue(s *state, parent int32, st step) {
	if !b.visited.add(s.hash) {
		return
	}
	cost := int32(-far)
	if !b.won(s) {
		cost = b.cost(s)
	}
	b.open.push(candidate{cost: cost, parent: parent, step: st})
	b.count()
}

// count adds a state to those evaluated, and now and then asks whether to go on.
func (b *beam) count() {
	if b.evaluated++; b.evaluated%checkEvery == 0 {
		b.stopped = b.stopped || !b.proceed(checkEvery)
	}
}

// admit adds a candidate to the states tried. If its family has grown meanwhile, it goes back in
// the queue at a higher cost instead: otherwise the rearrangements of one good idea fill the beam.
func (b *beam) admit(c candidate) *node {
	parents := b.tried
	if c.step == turn {
		parents = b.before
	}
	b.tried = append(b.tried, parents[c.parent])
	n := &b.tried[len(b.tried)-1]
	if c.step != turn {
		b.apply(&n.state, c.step)
		b.playSafeSteps(&n.state)
	}
	members := &b.families[slotOf(n.family, len(b.families))]
	if crowd := uint8(bits.Len16(*members)); crowd > c.crowd {
		c.cost, c.crowd = c.cost+int32(crowd-c.crowd)*b.w[crowding], crowd
		if len(b.open) > 0 && c.cost > b.open[0].cost {
			b.open.push(c)
			b.tried = b.tried[:len(b.tried)-1]
			return nil
		}
	}
	*members++
	b.links = append(b.links, link{n.link, c.step})
	n.cost, n.link = c.cost-int32(c.crowd)*b.w[crowding], int32(len(b.links)-1)
	return n
}

func (b *beam) best(byHome bool) *node {
	best := &b.tried[0]
	for i := range b.tried {
		if n := &b.tried[i]; byHome && n.home > best.home || !byHome && n.cost < best.cost {
			best = n
		}
	}
	return best
}

func (b *beam) stepsTo(n *node) []step {
	var steps []step
	for l := b.links[n.link]; l.before >= 0; l = b.links[l.before] {
		steps = append(steps, l.step)
	}
	slices.Reverse(steps)
	return steps
}
