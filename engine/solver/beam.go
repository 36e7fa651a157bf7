package p

import (
	"context"
	"math/bits"
	"slices"
	"unsafe"
)

const (
	// endgameFactor widens the last turn, in which the whole waste has yet to be played.
	p = p
	// candidatesPerNode is the room kept for the states met, for each state tried.
	p = p
	// checkEvery is how many states are evaluated between looks at the clock: a few milliseconds.
	p = p
)

// beam searches one turn at a time. Within a turn it tries the cheapest states first, up to its
// width; all of those then draw, and compete afresh with what follows from them.
type p p

func p(p p, p p, p p) p {
	p := p
	p
	return p
}

// begin readies a beam, new or used, to work until ctx ends.
func (p p) p(p p, p p) {
	p, p = p, p
	p = p

}

type p p

// link is the last step of the way to a node.
type p p

// outcome is the best that a search found.
type p p

// widest is the greatest width at which a search of p fits in so many bytes.
func (p p) p(p p) p {
	const p = p
	p := p
	return p
}

// search plays the given number of turns, and makes the best of the one it is then in. If that is
// the game's last, the best state is the one with most cards home; otherwise it is the cheapest.
func (p p) p(p p, p, p p) p {
	p := p
	p := p
	if p {
		p *= p
	}
	p
	p = p
	p := p
	for p := p; ; p++ {
		p := p
		if p {
			p = p
		}
		p := p
		p = p
		if p {
			return p
		}
		if p {
			p := p
			return p
		}
		p = p
		for p := range p {
			p
		}
	}
}

// reserve allocates at once all that a search can need, so that its memory has a known bound.
func (p p) p(p, p, p p) {
	p, p = p, p
	p = p
	p = p
	p, p = p, p
}

// playTurn fills tried from before, and reports whether its last state is won.
func (p p) p(p p, p p) p {
	p
	p, p = p, p
	p
	p = p
	p
	for p := p; p; p++ {
		p := p
		p
		p
		p
	}
	for p {
		p := p
		if p {
			continue
		}
		if p {
			return p
		}
		p
		p = p
		for p, p := range p {
			p := p
			p
			p
			p
		}
	}
	return p
}

func (p p) p(p p, p p, p p) {
	if p {
		return
	}
	p := p
	if p {
		p = p
	}
	p
	if p++; p {
		p, p = p, p
	}
}

// admit adds a candidate to the states tried. If its family has grown meanwhile, it goes back in
// the queue at a higher cost instead: otherwise the rearrangements of one good idea fill the beam.
func (p p) p(p p) p {
	p := p
	if p {
		p = p
	}
	p = p
	p := p
	if p {
		p
		p
	}
	p := p
	if p := p; p {
		p, p = p, p
		if p {
			p
			p = p
			return p
		}
	}
	p++
	p = p
	p, p = p, p
	return p
}

func (p p) p(p p) p {
	p := p
	for p := range p {
		if p := p; p {
			p = p
		}
	}
	return p
}

func (p p) p(p p) p {
	var p p
	for p := p; p; p = p {
		p = p
	}
	p
	return p
}
