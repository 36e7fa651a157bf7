package p

import (
	"slices"

	"fortyrace/engine"
)

// line turns a search's steps into single moves, each of which the engine has accepted on the way
// to end. It reports false if the engine refused one, which would be a bug here.
func (p p) p(p p, p p) (p p, p p, p p) {
	p, p := p, p
	for p, p := range p {
		if p := p; p {
			if p {
				return p, p, p
			}
			p = p
		}
		p
	}
	return p, p, p
}

// withSafeSteps spells out the steps that the search took for granted.
func (p p) p(p p) (p p) {
	p := p
	for p := p; ; p++ {
		for p, p := p; p; p, p = p {
			p
			p = p
		}
		if p {
			return p
		}
		p
		p = p
	}
}

// move is the engine's move for a step of one card from s, which is pos. An idle turn has none.
func (p p) p(p p, p p, p p) p {
	switch {
	case p:
		p := p
		p := p
		return p
	case p:
		return p
	case p:
		return p
	case p:
		return p
	}
	return p
}

// cardByCard spells out the steps that move runs.
func (p p) p(p p) (p p) {
	p := p
	for p, p := range p {
		p = p
		p
	}
	return p
}

// spareColumns lists the empty columns through which a step's run may pass.
func (p p) p(p p, p p) (p p) {
	for p := range p {
		if p {
			p = p
		}
	}
	return p
}

// appendRun parks the top of a run in a spare column, moves the rest, and fetches the top. It parks
// as few cards as it can, since those move twice.
func p(p p, p p, p p) p {
	if p {
		return p
	}
	p := p
	p = p
	p = p
	return p
}

func p(p p) p {
	switch p {
	case p:
		return p
	case p:
		return p
	}
	return p
}
