package solver

import "slices"

// tidy removes detours. Where cards move to a column and later move on, it tries one direct step in
// place of the two, early or late, and keeps it if all between stays legal and ends the same.
func (p *problem) tidy(steps []step) []step {
	for shortened := true; shortened; {
		shortened = false
		s := p.root
		for i := 0; i < len(steps); {
			if shorter, ok := p.shortcut(s, steps[i:]); ok {
				steps, shortened = append(steps[:i], shorter...), true
				continue
			}
			p.apply(&s, steps[i])
			i++
		}
	}
	return steps
}

// shortcut tries to do without the first of steps, which start from s.
func (p *problem) shortcut(s state, steps []step) ([]step, bool) {
	first := steps[0]
	if first == turn || first.to == homePile || first.from >= homePile {
		return nil, false
	}
	end, floor := s, s.height(first.to)
	p.apply(&end, first)
	for i := 1; i < len(steps); i++ {
		next := steps[i]
		p.apply(&end, next)
		if end.height(first.to) > floor {
			continue
		}
		between, direct := steps[1:i], []step{{first.from, next.to, first.count}}
		options := [][]step{slices.Concat(direct, between), slices.Concat(between, []step{{first.from, next.to, next.count}})}
		if first.from == next.to {
			options = [][]step{between}
		}
		// What was built on the cards meanwhile, or taken off them, may follow them where they are.
		options = append(options,
			slices.Concat(direct, rerouted(between, first.to, next.to)),
			slices.Concat(rerouted(between, first.to, first.from), []step{{first.from, next.to, next.count}}))
		for _, option := range options {
			option = slices.DeleteFunc(slices.Clone(option), func(st step) bool { return st != turn && st.from == st.to })
			if p.leadsTo(s, option, &end) {
				return append(option, steps[i+1:]...), true
			}
		}
		break
	}
	return nil, false
}

func rerouted(steps []step, column, instead uint8) []step {
	steps = slices.Clone(steps)
	for i, st := range steps {
		switch {
		case st == turn:
		case st.from == column:
			steps[i].from = instead
		case st.to == column:
			steps[i].to = instead
		}
	}
	return steps
}

func (p *problem) leadsTo(s state, steps []step, end *state) bool {
	for _, st := range steps {
		if !p.allows(&s, st) {
			return false
		}
		p.apply(&s, st)
	}
	return s == *end
}

func (p *problem) allows(s *state, st step) bool {
	if st == turn {
		return true
	}
	c := p.lead(s, st)
	switch {
	case c == 0 || st.to == wastePile:
		return false
	case st.to == homePile:
		return st.from < homePile && st.count == 1 && p.ready(s)>>c&1 != 0
	case st.from < wastePile && int(st.count) > 1<<len(p.spareColumns(s, st)):
		return false
	}
	return s.height(st.to) == 0 || p.fits(c, s.top(st.to))
}

// lead is the highest card that a step would move, or 0 if its source has no such cards to give.
func (p *problem) lead(s *state, st step) card {
	switch {
	case st.from == wastePile && st.count == 1:
		return p.wasteTop(s)
	case st.from >= homePile && p.rules.TakeBack && int(st.count) < p.rules.Decks:
		suit := st.from - homePile
		if homes := s.homes[suit][st.count:]; homes[0] > 0 && (len(homes) == 1 || homes[1] < homes[0]) {
			return card(suit<<4 | homes[0])
		}
	case st.from < wastePile && s.height(st.from) > 0 && st.count <= s.runLength(st.from):
		return s.cards[s.border[st.from+1]-st.count].face()
	}
	return 0
}
