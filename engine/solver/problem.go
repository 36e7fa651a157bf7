package solver

import (
	"math/rand/v2"
	"slices"

	"fortyrace/engine"
)

const (
	maxDecks   = 4
	maxColumns = 16
	maxCards   = 52 * maxDecks
	king       = 13
)

// card is suit<<4 | rank. In a column it may also have one of the flags below.
type card uint8

const (
	faces         = 64
	inRun    card = 64 // it builds on the card beneath
	atBottom card = 128
)

func cardOf(c engine.Card) card { return card(c.Suit())<<4 | card(c.Rank()) }

func (c card) face() card  { return c & (faces - 1) }
func (c card) rank() uint8 { return uint8(c & 15) }
func (c card) suit() uint8 { return uint8(c>>4) & 3 }

// problem is what stays the same throughout a search: the rules, and the order of waste and stock.
type problem struct {
	rules engine.Rules
	// talon is the waste and then the stock, as they were when the search began.
	talon []card
	// known is how much of the talon the player knows. The rest is sorted, so its order can't leak.
	known int
	blind bool // some of the stock was unknown when the search began
	// arrival is each talon card's index, or for an unknown card the index to expect.
	arrival  []int32
	buildsOn *[faces]uint64
	root     state
}

// newProblem prepares a search from pos by a player who knows the next known cards of the stock.
func newProblem(pos *engine.Position, known int) *problem {
	board := pos.Board()
	p := &problem{rules: pos.Rules(), known: len(board.Waste) + min(known, board.Stock)}
	for _, c := range append(board.Waste, pos.Stock()...) {
		p.talon = append(p.talon, cardOf(c))
	}
	p.blind = p.known < len(p.talon)
	slices.Sort(p.talon[p.known:])
	p.arrival = make([]int32, len(p.talon))
	p.expectArrivals()
	p.buildsOn = &buildRules[p.rules.Build]
	p.setRoot(board)
	return p
}

// expectArrivals spreads the unknown copies of each card evenly over the unknown part of the stock.
func (p *problem) expectArrivals() {
	var copies, met [faces]uint8
	for _, c := range p.talon[p.known:] {
		copies[c]++
	}
	for i, c := range p.talon {
		p.arrival[i] = int32(i)
		if i >= p.known {
			met[c]++
			p.arrival[i] = int32(p.known + (len(p.talon)-p.known)*int(met[c])/int(copies[c]+1))
		}
	}
}

// buildRules has, for each build rule and card, the set of cards that it builds on.
var buildRules = func() (sets [engine.ByAny + 1][faces]uint64) {
	deck := engine.Deal(engine.Rules{Decks: 1}, 0).Stock
	for build := range sets {
		for _, rider := range deck {
			for _, carrier := range deck {
				if engine.Build(build).Allows(rider, carrier) {
					sets[build][cardOf(rider)] |= 1 << cardOf(carrier)
				}
			}
		}
	}
	return sets
}()

func (p *problem) fits(rider, carrier card) bool {
	return p.buildsOn[rider.face()]>>carrier.face()&1 != 0
}

func (p *problem) setRoot(board engine.Board) {
	s := &p.root
	for i, column := range board.Tableau {
		for _, c := range column {
			p.push(s, uint8(i), cardOf(c))
		}
	}
	for _, top := range board.Foundations {
		for rank := 1; rank <= top.Rank(); rank++ {
			s.sendHome(card(top.Suit())<<4 | card(rank))
		}
	}
	for i := range p.talon {
		s.talon[i/64] |= 1 << (i % 64)
	}
	s.cursor, s.waste, s.pass = uint8(len(board.Waste)), uint8(len(board.Waste)), uint8(board.Pass)
}

// turnsLeft is how often a state can advance before the last pass ends.
func (p *problem) turnsLeft(s *state) int {
	return len(p.talon) - int(s.cursor) + (p.rules.Passes-int(s.pass))*(len(p.talon)+1)
}

// keys are the fixed random numbers that states are hashed with.
var keys = func() (k struct {
	talon, height [256]uint64
	pair          [faces][faces]uint64
}) {
	random := rand.NewPCG(40, 8)
	for i := range k.talon {
		k.talon[i], k.height[i] = random.Uint64(), random.Uint64()|1
	}
	for i := range faces * faces {
		k.pair[i/faces][i%faces] = random.Uint64()
	}
	return k
}()
