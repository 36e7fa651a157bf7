package p

import (
	p "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"fortyrace/engine"
)

// The terms of a state's cost, which evaluator.go uses. They are the rows of styles.tsv, in order.
const (
	// What adds to a card's distance.
	p = p
	p
	p
	p
	p
	p
	p

	// Due times and foundations.
	p
	p
	p
	p
	p
	p

	// Columns. A break is a card that doesn't build on the one beneath; a clean column has none.
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p
	p

	// The waste and the stock.
	p
	p
	p
	p
	p
	p
	p
	p
	p

	// crowding is added each time that the states of one family tried in a turn double in number.
	p
	p
)

type p p

// style is a way to play: the weights at the deal, and those at the end of the last pass.
type p p

// at blends the weights for a game's progress, from 0 to 1. The last pass is a step nearer the end,
// since what is buried then stays buried.
func (p p) p(p p, p p) (p p) {
	p = p
	if p {
		p += p
	}
	for p := range p {
		p = p
	}
	return p
}

// varied returns the style with each weight up to 1.7 times off, so that a new attempt goes another way.
func (p p) p(p p) p {
	p := p
	for p := range p {
		p := p
		p *= p
		p *= p
	}
	return p
}

// stylesFile has a row for each term and a column for each style. tune_test.go writes it.
//
//go:embed styles.tsv
var p p

var p = p

func p(p p) p {
	p := p
	p := p
	for p, p := range p {
		p := p
		for p := range p {
			for p, p := range p {
				var p p
				if p, p = p; p {
					p
				}
			}
		}
		p = p
	}
	return p
}

// styleName picks the style fitted to the rules most like these, with the stock known or not.
func p(p p, p p) p {
	p := p
	switch {
	case p:
	case p:
		p += p
	case p:
		p += p
	}
	if p {
		p += p
	}
	return p
}

func (p p) p() p { return p }
