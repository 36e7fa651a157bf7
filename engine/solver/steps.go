package solver

import "fortyrace/engine"

// ready is the set of cards that a foundation would take.
func (p *problem) ready(s *state) (cards uint64) {
	for suit := range s.homes {
		for _, height := range s.homes[suit][:p.rules.Decks] {
			cards |= 2 << ((uint8(suit)<<4 | height) & 63)
		}
	}
	return cards
}

// safe is the set of cards that lose nothing by going home: every copy has a foundation waiting,
// and so has every card that could build on them.
func (p *problem) safe(s *state) (cards uint64) {
	last := p.rules.Decks - 1
	low := [4]uint8{s.homes[0][last], s.homes[1][last], s.homes[2][last], s.homes[3][last]}
	riders := low
	if p.rules.Build != engine.BySuit {
		black, red := min(low[engine.Clubs], low[engine.Spades]), min(low[engine.Diamonds], low[engine.Hearts])
		if p.rules.Build == engine.ByAny {
			black, red = min(black, red), min(black, red)
		}
		riders = [4]uint8{engine.Clubs: red, engine.Diamonds: black, engine.Hearts: black, engine.Spades: red}
	}
	for suit, height := range low {
		if height <= riders[suit]+1 {
			cards |= 2 << ((uint8(suit)<<4 | height) & 63)
		}
	}
	return cards
}

// safeStep finds a safe card to send home.
func (p *problem) safeStep(s *state) (step, bool) {
	safe := p.safe(s)
	for column := range uint8(p.rules.Columns) {
		if safe>>s.top(column)&1 != 0 {
			return step{column, homePile, 1}, true
		}
	}
	return step{wastePile, homePile, 1}, safe>>p.wasteTop(s)&1 != 0
}

// playSafeSteps sends home all that is safe.
func (p *problem) playSafeSteps(s *state) {
	for st, ok := p.safeStep(s); ok; st, ok = p.safeStep(s) {
		p.apply(s, st)
	}
}

// runLength counts the cards in sequence at the top of a column that isn't empty.
func (s *state) runLength(column uint8) uint8 {
	n := uint8(1)
	for s.cards[s.border[column+1]-n]&inRun != 0 {
		n++
	}
	return n
}

// steps appends the steps worth trying, other than a turn. Of several empty columns it uses the first.
func (p *problem) steps(s *state, steps []step) []step {
	var tops [maxColumns]card
	var showing uint64
	var empties, empty uint8
	columns := uint8(p.rules.Columns)
	for i := range columns {
		column := columns - 1 - i
		if tops[column] = s.top(column); tops[column] == 0 {
			empties, empty = empties+1, column
		}
		showing |= 1 << tops[column]
	}
	build := func(c card, from, count uint8) {
		if p.buildsOn[c.face()]&showing == 0 {
			return
		}
		for to := range columns {
			if p.fits(c, tops[to]) {
				steps = append(steps, step{from, to, count})
			}
		}
	}
	ready, waste := p.ready(s), p.wasteTop(s)
	if waste != 0 {
		if ready>>waste&1 != 0 {
			steps = append(steps, step{wastePile, homePile, 1})
		}
		build(waste, wastePile, 1)
		if empties > 0 {
			steps = append(steps, step{wastePile, empty, 1})
		}
	}
	most := uint8(1) << min(empties, 5) // the longest run that can move onto a card
	wanted := p.buildsOn[waste]         // the cards that the waste or a run could move onto
	for from := range columns {
		if tops[from] == 0 {
			continue
		}
		if ready>>tops[from]&1 != 0 {
			steps = append(steps, step{from, homePile, 1})
		}
		run, end := s.runLength(from), s.border[from+1]
		wanted |= p.buildsOn[s.cards[end-run].face()]
		for n := uint8(1); n <= min(run, most); n++ {
			build(s.cards[end-n], from, n)
			// A run is split into an empty column only if it is too long, or to free a card for home.
			if n <= most/2 && n < s.height(from) && (n == min(run, most/2) || ready>>s.cards[end-n-1].face()&1 != 0) {
				steps = append(steps, step{from, empty, n})
			}
		}
	}
	if p.rules.TakeBack {
		p.takeBacks(s, wanted, build)
	}
	return steps
}

// takeBacks offers the foundation cards that are wanted in a column.
func (p *problem) takeBacks(s *state, wanted uint64, build func(c card, from, count uint8)) {
	for suit := range uint8(4) {
		homes := s.homes[suit][:p.rules.Decks]
		for i, height := range homes {
			if i+1 < len(homes) && homes[i+1] == height {
				continue // the last of equals keeps them in order
			}
			if c := card(suit<<4 | height); wanted>>c&1 != 0 {
				build(c, homePile+suit, uint8(i))
			}
		}
	}
}
