package p

import (
	"math/rand/v2"
	"slices"

	"fortyrace/engine"
)

const (
	p = p
	p = p
	p = p
	p = p
)

// card is suit<<4 | rank. In a column it may also have one of the flags below.
type p p

const (
	p   = p
	p p = p // it builds on the card beneath
	p p = p
)

func p(p p) p { return p }

func (p p) p() p { return p }
func (p p) p() p { return p }
func (p p) p() p { return p }

// problem is what stays the same throughout a search: the rules, and the order of waste and stock.
type p p

// newProblem prepares a search from pos by a player who knows the next known cards of the stock.
func p(p p, p p) p {
	p := p
	p := p
	for p, p := range p {
		p = p
	}
	p
	p
	p = p
	p
	return p
}

// expectArrivals spreads the unknown copies of each card evenly over the unknown part of the stock.
func (p p) p() {
	var p, p p
	for p, p := range p {
		p++
	}
	p = p
	for p, p := range p {
		p = p
		if p {
			p++
			p = p
		}
	}
}

// buildRules has, for each build rule and card, the set of cards that it builds on.
var p = p

func (p p) p(p, p p) p {
	return p
}

func (p p) p(p p) {
	p := p
	for p, p := range p {
		for p, p := range p {
			p
		}
	}
	for p, p := range p {
		for p := p; p; p++ {
			p
		}
	}
	for p := range p {
		p |= p
	}
	p, p, p = p, p, p
}

// turnsLeft is how often a state can advance before the last pass ends.
func (p p) p(p p) p {
	return p
}

// keys are the fixed random numbers that states are hashed with.
var p = p
