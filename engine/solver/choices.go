package solver

import (
	"cmp"
	"slices"
)

const (
	// So many of a turn's cheapest endings are compared, if they are within this margin of the best.
	mostChoices  = 4
	choiceMargin = 700
)

// choice is a way to end a turn.
type choice struct {
	steps []step // what to play before the draw
	start state  // where those lead, with any steps that were put off
	now   node   // where its current rollout has come to
	total int64  // the costs that its rollouts ended with
}

// commitment is the same for choices that differ only in where their runs lie, or in what they put off.
type commitment struct {
	family        uint64
	home, empties uint8
}

// choices returns the cheapest states tried that commit the player to different things. It looks no
// further once the plan has evaluated effort states.
//
// With no redeal to come, a choice leaves out the steps that can wait. Hints that hold cards back
// are harder to follow, so with a redeal it doesn't.
func (b *beam) choices(effort int) (choices []choice) {
	cheapest := make([]*node, len(b.tried))
	for i := range b.tried {
		cheapest[i] = &b.tried[i]
	}
	slices.SortStableFunc(cheapest, func(a, b *node) int { return cmp.Compare(a.cost, b.cost) })

	var met []commitment
	for _, n := range cheapest {
		if n.cost > cheapest[0].cost+choiceMargin {
			break
		}
		steps, end := b.stepsTo(n), n.state
		if int(end.pass) == b.rules.Passes {
			steps, end = b.putOff(steps)
		}
		if made := (commitment{end.family, end.home, b.empties(&end)}); !slices.Contains(met, made) {
			met, choices = append(met, made), append(choices, choice{steps: steps, start: n.state})
		}
		if len(choices) == mostChoices || b.evaluated >= effort || b.stopped {
			break
		}
	}
	return choices
}

// putOff drops the steps of the last turn that it doesn't take to play from the waste or to empty a
// column, and returns the rest with the state that they lead to. A draw covers only the waste, so the
// others can be made as well after it, when one more card is known.
func (b *beam) putOff(steps []step) ([]step, state) {
	// before[i] is the state before steps[i], and leads[i] the card that it moves.
	before, leads, lastTurn := make([]state, len(steps)), make([]card, len(steps)), -1
	end := b.root
	b.playSafeSteps(&end)
	for i, st := range steps {
		before[i] = end
		if st == turn {
			lastTurn = i
		} else {
			leads[i] = b.lead(&end, st)
		}
		b.apply(&end, st)
		b.playSafeSteps(&end)
	}

	for i := len(steps) - 1; i > lastTurn; i-- {
		s := before[i]
		if b.count(); b.replay(&s, steps[i+1:], leads[i+1:]) && s.waste == end.waste && b.empties(&s) >= b.empties(&end) {
			steps, leads, end = slices.Delete(steps, i, i+1), slices.Delete(leads, i, i+1), s
		}
	}
	return steps, end
}

// replay makes steps and the safe steps after each, and reports whether each could move its card of leads.
func (p *problem) replay(s *state, steps []step, leads []card) bool {
	for i, st := range steps {
		if p.lead(s, st) != leads[i] || !p.allows(s, st) {
			return false
		}
		p.apply(s, st)
		p.playSafeSteps(s)
	}
	return true
}

func (p *problem) empties(s *state) (n uint8) {
	for column := range uint8(p.rules.Columns) {
		if s.height(column) == 0 {
			n++
		}
	}
	return n
}
