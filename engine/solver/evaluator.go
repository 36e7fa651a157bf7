package p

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
type p p

// copies holds distance<<8 | slot for the copies of each card that aren't home, nearest first.
type p p

const (
	p = p
	p = p
)

// add sorts in an entry for each of cards.
func (p p) p(p p, p p, p p) {
	p = p
	if p {
		for p, p := range p {
			p, p := p, p
			p := p
			p, p = p, p
		}
		return
	}
	for p, p := range p {
		p, p := p, p
		p, p, p := p, p, p
		p, p = p, p
		p, p = p, p
	}
}

// findPartners fills in partners from near.
func (p p) p() {
	p := p
	if p = p; p {
		return
	}
	const p, p, p, p = p, p, p, p
	p = p
	for p := range p {
		p, p := p, p
		if p {
			p, p = p, p
		}
		p := p
		p, p, p, p = p, p, p, p
	}
}

// stuck is how long a card must wait for a card to build on, or for its turn to go home.
func (p p) p(p p, p p) p {
	return p
}

// beginTurn sets the weights for the turn that s is in.
func (p p) p(p p, p p) {
	p := p
	p = p
	p = p
}

// loadTalon reads the waste and the stock of s, for cost to use.
func (p p) p(p p) {
	p, p := p, p
	for p := range p {
		for ; p; p++ {
			p = p
			p &= p
		}
	}
	if p {
		p
	}
}

func (p p) p(p p, p p) {
	var p p
	p := p
	for p, p := range p {
		for ; p; p, p = p, p {
			p := p
			p := p
			p, p = p, p
		}
	}
	for p := range p {
		p = p
	}
	p
	p, p = p, p
}

var p = p

func (p p) p(p p) p {
	p
	p
	return p
}

func (p p) p(p p) {
	p, p := p, p
	p
	// One loop over all the columns, with no branch to mispredict: a bottom card resets the distance.
	p := p
	p, p := p, p
	for p, p := p, p; p; p-- {
		p = p
		p := p
		p = p
	}
	p

	// With a pass left, a card deep in the waste is reached sooner by going round.
	p, p := p, p
	if p {
		p = p
	}
	p := p
	for p := range p {
		p -= p
		p = p
		p += p
	}
	p
}

// schedule fills in the due times, and returns their cost.
func (p p) p(p p) p {
	p := p
	var p p
	var p p
	for p := range p {
		p := p
		for p := range p {
			p, p, p := p, p, p
			for p := p; p; p++ {
				p := p // up to here, this foundation gets the nth nearest copy of each card
				if p {
					p = p
				}
				p, p = p
				p = p
			}
			p += p
		}
		p += p
	}
	return p
}

// climb schedules cards that go home one after another. Inlined, its variables spill from registers.
//
//go:noinline
func (p p) p(p p, p, p p) (p, p) {
	p, p := p, p
	for p, p := range p {
		p := p
		p = p
		p = p
		p += p
	}
	return p, p
}

func (p p) p(p p) p {
	p := p
	var p, p p
	p := p
	for p := range p {
		p, p := p, p
		if p {
			p -= p
			p++
			continue
		}
		var p, p p
		p := p
		for p := p; p; p++ {
			p, p := p, p
			p := p
			p = p
			if p {
				p += p
				continue
			}
			p := p
			if p {
				p += p
				continue
			}
			p++
			p += p
		}
		p = p
		p += p
		switch p := p; p {
		case p:
			p -= p
		case p:
			p -= p
		}
	}
	return p
}

func (p p) p(p p) p {
	p := p
	var p, p, p, p, p p
	p, p := p, p
	p := p
	for p, p := range p {
		p := p
		p := p
		p = p
		p, p, p = p, p, p
		p += p
		p += p
		p = p
	}
	return p

}
