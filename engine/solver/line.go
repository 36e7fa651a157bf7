package solver

import (
	"slices"

	"fortyrace/engine"
)

// line turns a search's steps into single moves, each of which the engine has accepted on the way
// to end. It reports false if the engine refused one, which would be a bug here.
func (p *problem) line(start engine.Position, found []step) (moves []engine.Move, end engine.Position, ok bool) {
	s, end := p.root, start
	passed := []engine.Position{start} // the position before each move, and the last
	for _, st := range p.tidy(p.cardByCard(p.tidy(p.withSafeSteps(found)))) {
		if m := p.move(&s, &end, st); m != 0 {
			if end.Play(m) != nil {
				return nil, start, false
			}
			// With take back, a card may go home and return: a circle that tidy doesn't look for.
			if i := slices.Index(passed, end); i >= 0 {
				moves, passed = moves[:i], passed[:i+1]
			} else {
				moves, passed = append(moves, m), append(passed, end)
			}
		}
		p.apply(&s, st)
	}
	return moves, end, true
}

// withSafeSteps spells out the steps that the search took for granted.
func (p *problem) withSafeSteps(found []step) (steps []step) {
	s := p.root
	for i := 0; ; i++ {
		for st, ok := p.safeStep(&s); ok; st, ok = p.safeStep(&s) {
			p.apply(&s, st)
			steps = append(steps, st)
		}
		if i == len(found) {
			return steps
		}
		p.apply(&s, found[i])
		steps = append(steps, found[i])
	}
}

// move is the engine's move for a step of one card from s, which is pos. An idle turn has none.
func (p *problem) move(s *state, pos *engine.Position, st step) engine.Move {
	switch {
	case st.from >= homePile:
		c := p.lead(s, st)
		i := slices.IndexFunc(pos.Board().Foundations, func(top engine.Card) bool { return cardOf(top) == c })
		return engine.Transfer(engine.Foundation(i), pileOf(st.to))
	case st != turn:
		return engine.Transfer(pileOf(st.from), pileOf(st.to))
	case s.talon[s.cursor/64]>>(s.cursor%64)&1 != 0:
		return engine.Draw
	case int(s.cursor) == len(p.talon) && s.waste > 0:
		return engine.Redeal
	}
	return 0
}

// cardByCard spells out the steps that move runs.
func (p *problem) cardByCard(steps []step) (single []step) {
	s := p.root
	for _, st := range steps {
		single = appendRun(single, st, p.spareColumns(&s, st))
		p.apply(&s, st)
	}
	return single
}

// spareColumns lists the empty columns through which a step's run may pass.
func (p *problem) spareColumns(s *state, st step) (spare []uint8) {
	for column := range uint8(p.rules.Columns) {
		if st.count > 1 && s.height(column) == 0 && column != st.to {
			spare = append(spare, column)
		}
	}
	return spare
}

// appendRun parks the top of a run in a spare column, moves the rest, and fetches the top. It parks
// as few cards as it can, since those move twice.
func appendRun(steps []step, st step, spare []uint8) []step {
	if st.count <= 1 || st.from >= homePile {
		return append(steps, st)
	}
	parked := uint8(max(1, int(st.count)-1<<(len(spare)-1)))
	steps = appendRun(steps, step{st.from, spare[0], parked}, spare[1:])
	steps = appendRun(steps, step{st.from, st.to, st.count - parked}, spare[1:])
	return appendRun(steps, step{spare[0], st.to, parked}, spare[1:])
}

func pileOf(pile uint8) engine.Pile {
	switch pile {
	case wastePile:
		return engine.Waste
	case homePile:
		return engine.Home
	}
	return engine.Column(int(pile))
}
