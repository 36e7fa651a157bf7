package solver

import (
	"math/bits"

	"fortyrace/engine"
)

// evaluator puts a cost on states: the lower, the likelier a win. It works in three sweeps.
//
//  1. Each card's distance: how much covers it, or how long until it is drawn.
//  2. Each card's due time: the nearest copies serve the highest foundations, and a card can go home
//     no sooner than the lower cards of its suit.
//  3. What lies on what: a card that is due later than one beneath it is in the way.
//
// An evaluator belongs to one goroutine.
type evaluator struct {
	*problem
	w weights

	// What loadTalon read, which holds for every state that is a few steps from it in the same turn.
	wasteCards [maxCards]card
	inStock    copies
	stock      [4]uint64
	stockLen   int32

	entries [256]int32 // scratch, on the way into copies
	near    copies
	// partners has, for a suit and a rank, the nearest card of that rank that builds with the suit.
	partners   *[faces]int32
	otherSuits [faces]int32
	due        [256]int32 // by slot: the columns' cards, then the waste's
}

// copies holds distance<<8 | slot for the copies of each card that aren't home, nearest first.
type copies [maxDecks][faces]int32

const (
	far       = 1 << 30
	stockSlot = 255
)

// add sorts in an entry for each of cards.
func (n *copies) add(decks int, cards []card, entries []int32) {
	entries = entries[:len(cards)]
	if decks <= 2 {
		for i, c := range cards {
			c, entry := c.face(), entries[i]
			first := n[0][c]
			n[0][c], n[1][c] = min(first, entry), min(n[1][c], max(first, entry))
		}
		return
	}
	for i, c := range cards {
		c, entry := c.face(), entries[i]
		first, second, third := n[0][c], n[1][c], n[2][c]
		n[0][c], n[1][c] = min(first, entry), min(second, max(first, entry))
		n[2][c], n[3][c] = min(third, max(second, entry)), min(n[3][c], max(third, entry))
	}
}

// findPartners fills in partners from near.
func (e *evaluator) findPartners() {
	near := &e.near[0]
	if e.partners = near; e.rules.Build == engine.BySuit {
		return
	}
	const clubs, diamonds, hearts, spades = 0, 16, 32, 48
	e.partners = &e.otherSuits
	for rank := range 16 {
		black, red := min(near[clubs+rank], near[spades+rank]), min(near[diamonds+rank], near[hearts+rank])
		if e.rules.Build == engine.ByAny {
			black, red = min(black, red), min(black, red)
		}
		p := &e.otherSuits
		p[clubs+rank], p[diamonds+rank], p[hearts+rank], p[spades+rank] = red, black, black, red
	}
}

// stuck is how long a card must wait for a card to build on, or for its turn to go home.
func (e *evaluator) stuck(c card, due int32) int32 {
	return min(e.partners[(c+1).face()]>>8+e.w[carrierDelay], due, e.w[stuckLimit])
}

// beginTurn sets the weights for the turn that s is in.
func (e *evaluator) beginTurn(style *style, s *state) {
	dealt := e.rules.Cards() - e.rules.Columns*e.rules.Rows
	if e.blind { // A blind style is for one pass, the first or the last.
		e.w = style.at(1-float64(len(e.talon)-int(s.cursor))/float64(dealt+1), true)
	} else {
		e.w = style.at(1-float64(e.turnsLeft(s))/float64(e.rules.Passes*(dealt+1)), int(s.pass) == e.rules.Passes)
	}
	e.stockLen = -1
}

// loadTalon reads the waste and the stock of s, for cost to use.
func (e *evaluator) loadTalon(s *state) {
	stock, n := s.talon, 0
	for word := range stock {
		for ; stock[word] != 0 && n < int(s.waste); n++ {
			e.wasteCards[n] = e.talon[word*64+bits.TrailingZeros64(stock[word])]
			stock[word] &= stock[word] - 1
		}
	}
	if stock != e.stock || e.stockLen < 0 {
		e.loadStock(s, stock)
	}
}

func (e *evaluator) loadStock(s *state, stock [4]uint64) {
	var cards [maxCards]card
	n := 0
	for word, left := range stock {
		for ; left != 0; left, n = left&(left-1), n+1 {
			i := word*64 + bits.TrailingZeros64(left)
			distance := e.w[stockDistance] + e.w[drawDistance]*(e.arrival[i]-int32(s.cursor))>>2
			cards[n], e.entries[n] = e.talon[i], distance<<8|stockSlot
		}
	}
	for k := range e.rules.Decks {
		e.inStock[k] = allFar
	}
	e.inStock.add(e.rules.Decks, cards[:n], e.entries[:])
	e.stock, e.stockLen = stock, int32(n)
}

var allFar = func() (row [faces]int32) {
	for i := range row {
		row[i] = far
	}
	return row
}()

func (e *evaluator) cost(s *state) int32 {
	e.measureDistances(s)
	e.findPartners()
	return e.schedule(s) + e.columnsCost(s) + e.wasteCost(s)
}

func (e *evaluator) measureDistances(s *state) {
	w, decks := &e.w, e.rules.Decks
	copy(e.near[:decks], e.inStock[:decks])
	// One loop over all the columns, with no branch to mispredict: a bottom card resets the distance.
	columns := s.cards[:s.border[e.rules.Columns]]
	cover, keep := [4]int32{w[coverDistance] << 8, w[runDistance] << 8}, [4]int32{-1, -1}
	for i, distance := len(columns)-1, int32(0); i >= 0; i-- {
		e.entries[uint8(i)] = distance | int32(i)
		flags := columns[i] >> 6
		distance = (distance + cover[flags]) & keep[flags]
	}
	e.near.add(decks, columns, e.entries[:])

	// With a pass left, a card deep in the waste is reached sooner by going round.
	slot, round := int32(len(columns)), int32(far>>9)
	if int(s.pass) < e.rules.Passes {
		round = w[stockDistance] + w[drawDistance]*int32(len(e.talon)-int(s.cursor))/4
	}
	distance := w[wasteTopDistance] + w[wasteDistance]*int32(s.waste)
	for i := range s.waste {
		distance -= w[wasteDistance]
		e.entries[i] = min(distance, round)<<8 | (slot + int32(i))
		round += w[roundDistance]
	}
	e.near.add(decks, e.wasteCards[:s.waste], e.entries[:])
}

// schedule fills in the due times, and returns their cost.
func (e *evaluator) schedule(s *state) int32 {
	w := &e.w
	var total [2]int64
	var lead int32
	for suit := range s.homes {
		homes := &s.homes[suit]
		for k := range e.rules.Decks {
			due, sum, from := int32(0), int32(0), homes[k]
			for nth := 0; nth <= k; nth++ {
				until := uint8(king) // up to here, this foundation gets the nth nearest copy of each card
				if nth < k {
					until = homes[k-nth-1]
				}
				due, sum = e.climb(e.near[nth][suit<<4+1:][from:until], due, sum)
				from = until
			}
			total[min(k, 1)] += int64(sum)
		}
		lead += int32(homes[0])
	}
	return int32((total[0]*int64(w[firstDue])+total[1]*int64(w[laterDue]))>>8) - lead*w[leadHome] - int32(s.home)*w[cardHome]
}

// climb schedules cards that go home one after another. Inlined, its variables spill from registers.
//
//go:noinline
func (e *evaluator) climb(cards []int32, due, sum int32) (int32, int32) {
	delay, both := e.w[rankDelay], e.w[bothDelay]
	for _, entry := range cards {
		distance := entry >> 8
		due = max(due, distance) + delay + distance*both>>8
		e.due[uint8(entry)] = due
		sum += due
	}
	return due, sum
}

func (e *evaluator) columnsCost(s *state) int32 {
	w := &e.w
	var cost, empties int32
	easiest := w[easiestLimit]
	for column := range e.rules.Columns {
		bottom, end := s.border[column], s.border[column+1]
		if bottom == end {
			cost -= w[firstEmpty+min(empties, 2)]
			empties++
			continue
		}
		var breaks, toClear int32
		soonest := int32(far)
		for i := bottom; i < end; i++ {
			c, due := s.cards[i], e.due[i]
			late := min(max(due-soonest, 0), w[lateLimit])
			soonest = min(soonest, due)
			if c&inRun != 0 {
				toClear += w[runCard] + min(breaks, 1)*w[runOnBreak] + late*w[runLate]>>6
				continue
			}
			stuck := e.stuck(c, due)
			if i == bottom {
				toClear += stuck * w[bottomStuck] >> 6
				continue
			}
			breaks++
			toClear += w[breakCard] + min(late, 1)*w[breakBlocks] + (late*w[breakLate]+stuck*w[breakStuck])>>6
		}
		easiest = min(easiest, toClear)
		cost += toClear + min(e.partners[(s.cards[end-1]-1).face()]>>8, w[riderLimit])*w[riderWait]>>6
		switch rank := int32(s.cards[bottom].rank()); breaks {
		case 0:
			cost -= w[cleanColumn] + rank*w[cleanRank] + rank/king*w[cleanKing]
		case 1:
			cost -= w[oneBreak]
		}
	}
	return cost + easiest*w[easiestColumn]>>6
}

func (e *evaluator) wasteCost(s *state) int32 {
	w := &e.w
	var blocks, lateness, lowness, runs, stuck int32
	soonest, under := int32(far), card(0)
	slot := s.border[e.rules.Columns]
	for i, c := range e.wasteCards[:s.waste] {
		due := e.due[slot+uint8(i)]
		late := min(max(due-soonest, 0), w[wasteLateLimit])
		soonest = min(soonest, due) + w[wasteFade]
		blocks, lateness, lowness = blocks+min(late, 1), lateness+late, lowness+king-int32(c.rank())
		runs += int32(e.buildsOn[under.face()] >> c.face() & 1)
		stuck += e.stuck(c, due)
		under = c
	}
	return int32(s.waste)*w[wasteCard] + e.stockLen*w[stockCard] + blocks*w[wasteBlocks] + lowness*w[wasteLow]/4 -
		runs*w[wasteRun] + (lateness*w[wasteLate]+stuck*w[wasteStuck])>>6
}
