package solver

import "math/bits"

// judge puts a cost on states: the lower, the likelier a win. It works in three sweeps.
//
//  1. Each card's distance: how much covers it, or how long until it is drawn.
//  2. Each card's due time: the nearest copies serve the highest foundations, and a card can go home
//     no sooner than the lower cards of its suit.
//  3. What lies on what: a card that is due later than one beneath it is in the way.
type judge struct {
	*table
	w weights

	// What look saw, which holds for every state that is a few steps from it in the same turn.
	wasteCards [maxCards]card
	inStock    copies
	stock      [4]uint64
	stockLen   int32

	near copies
	due  [256]int32 // by slot: the columns' cards, then the waste's
}

// copies holds distance<<8 | slot for the copies of each card that aren't home, nearest first.
type copies [maxDecks][faces]int32

const (
	far       = 1 << 30
	stockSlot = 255
)

func (n *copies) add(decks int, c card, entry int32) {
	c = c.face()
	for k := range n[:decks] {
		held := n[k][c]
		n[k][c], entry = min(held, entry), max(held, entry)
	}
}

// nearest is the distance of the closest copy of any of cards.
func (n *copies) nearest(cards []card) int32 {
	least := int32(far)
	for _, c := range cards {
		least = min(least, n[0][c.face()])
	}
	return least >> 8
}

// beginTurn sets the weights for the turn that s is in.
func (j *judge) beginTurn(style *style, s *state) {
	dealt := j.rules.Cards() - j.rules.Columns*j.rules.Rows
	j.w = style.at(1-float64(j.turnsLeft(s))/float64(j.rules.Passes*(dealt+1)), int(s.pass) == j.rules.Passes)
	j.stockLen = -1
}

// look reads the waste and the stock of s, for cost to use.
func (j *judge) look(s *state) {
	stock, n := s.talon, 0
	for word := range stock {
		for ; stock[word] != 0 && n < int(s.waste); n++ {
			j.wasteCards[n] = j.talon[word*64+bits.TrailingZeros64(stock[word])]
			stock[word] &= stock[word] - 1
		}
	}
	if stock == j.stock && j.stockLen >= 0 {
		return
	}
	j.stock, j.stockLen = stock, 0
	for k := range j.rules.Decks {
		j.inStock[k] = allFar
	}
	for word, left := range stock {
		for ; left != 0; left &= left - 1 {
			i := word*64 + bits.TrailingZeros64(left)
			distance := j.w[stockDistance] + j.w[drawDistance]*(j.arrival[i]-int32(s.cursor))/4
			j.inStock.add(j.rules.Decks, j.talon[i], distance<<8|stockSlot)
			j.stockLen++
		}
	}
}

var allFar = func() (row [faces]int32) {
	for i := range row {
		row[i] = far
	}
	return row
}()

func (j *judge) cost(s *state) int32 {
	j.measureDistances(s)
	return j.schedule(s) + j.columnsCost(s) + j.wasteCost(s)
}

func (j *judge) measureDistances(s *state) {
	w, decks := &j.w, j.rules.Decks
	copy(j.near[:decks], j.inStock[:decks])
	cover := [2]int32{w[coverDistance] << 8, w[runDistance] << 8}
	for column := range j.rules.Columns {
		distance := int32(0)
		for i := int32(s.border[column+1]) - 1; i >= int32(s.border[column]); i-- {
			c := s.cards[i]
			j.near.add(decks, c, distance|i)
			distance += cover[c>>6&1]
		}
	}
	// With a pass left, a card deep in the waste is reached sooner by going round.
	slot, round := int32(s.border[j.rules.Columns]), int32(far>>9)
	if int(s.pass) < j.rules.Passes {
		round = w[stockDistance] + w[drawDistance]*int32(len(j.talon)-int(s.cursor))/4
	}
	distance := w[wasteTopDistance] + w[wasteDistance]*int32(s.waste)
	for i, c := range j.wasteCards[:s.waste] {
		distance -= w[wasteDistance]
		j.near.add(decks, c, min(distance, round)<<8|(slot+int32(i)))
		round += w[roundDistance]
	}
}

// schedule fills in the due times, and returns their cost.
func (j *judge) schedule(s *state) int32 {
	w := &j.w
	var total [2]int32
	var lead int32
	for suit := range s.homes {
		homes := &s.homes[suit]
		for k := range j.rules.Decks {
			due, sum, rank := int32(0), int32(0), homes[k]+1
			for copy := 0; copy <= k; copy++ {
				until := uint8(king) // up to here, this foundation gets the same copy of each card
				if copy < k {
					until = homes[k-copy-1]
				}
				for row := &j.near[copy]; rank <= until; rank++ {
					entry := row[(uint8(suit)<<4|rank)&63]
					distance := entry >> 8
					due = max(due, distance) + w[rankDelay] + min(due, distance)*w[bothDelay]>>8
					j.due[uint8(entry)] = due
					sum += due
				}
			}
			total[min(k, 1)] += sum
		}
		lead += int32(homes[0])
	}
	return (total[0]*w[firstDue]+total[1]*w[laterDue])>>8 - lead*w[leadHome] - int32(s.home)*w[cardHome]
}

func (j *judge) columnsCost(s *state) int32 {
	w := &j.w
	var cost, empties int32
	easiest := w[easiestLimit]
	for column := range j.rules.Columns {
		bottom, end := s.border[column], s.border[column+1]
		if bottom == end {
			cost -= w[firstEmpty+min(empties, 2)]
			empties++
			continue
		}
		var breaks, toClear int32
		soonest := int32(far)
		for i := bottom; i < end; i++ {
			c, due := s.cards[i], j.due[i]
			late := min(max(due-soonest, 0), w[lateLimit])
			soonest = min(soonest, due)
			if c&inRun != 0 {
				toClear += w[runCard] + min(breaks, 1)*w[runOnBreak] + late*w[runLate]>>6
				continue
			}
			stuck := min(j.near.nearest(j.carriers[c.face()])+w[carrierDelay], due, w[stuckLimit])
			if i == bottom {
				toClear += stuck * w[bottomStuck] >> 6
				continue
			}
			breaks++
			toClear += w[breakCard] + min(late, 1)*w[breakBlocks] + (late*w[breakLate]+stuck*w[breakStuck])>>6
		}
		easiest = min(easiest, toClear)
		cost += toClear + min(j.near.nearest(j.riders[s.cards[end-1].face()]), w[riderLimit])*w[riderWait]>>6
		switch rank := int32(s.cards[bottom].rank()); breaks {
		case 0:
			cost -= w[cleanColumn] + rank*w[cleanRank] + rank/king*w[cleanKing]
		case 1:
			cost -= w[oneBreak]
		}
	}
	return cost + easiest*w[easiestColumn]>>6
}

func (j *judge) wasteCost(s *state) int32 {
	w := &j.w
	var blocks, lateness, lowness, runs, stuck int32
	soonest, under := int32(far), card(0)
	slot := s.border[j.rules.Columns]
	for i, c := range j.wasteCards[:s.waste] {
		due := j.due[slot+uint8(i)]
		late := min(max(due-soonest, 0), w[wasteLateLimit])
		soonest = min(soonest, due) + w[wasteFade]
		blocks, lateness, lowness = blocks+min(late, 1), lateness+late, lowness+king-int32(c.rank())
		runs += int32(j.buildsOn[under.face()] >> c.face() & 1)
		stuck += min(j.near.nearest(j.carriers[c.face()])+w[carrierDelay], due, w[stuckLimit])
		under = c
	}
	return int32(s.waste)*w[wasteCard] + j.stockLen*w[stockCard] + blocks*w[wasteBlocks] + lowness*w[wasteLow]/4 -
		runs*w[wasteRun] + (lateness*w[wasteLate]+stuck*w[wasteStuck])>>6
}
