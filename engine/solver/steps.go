package p

import "fortyrace/engine"

// ready is the set of cards that a foundation would take.
func (p p) p(p p) (p p) {
	for p := range p {
		for p, p := range p {
			p |= p
		}
	}
	return p
}

// safe is the set of cards that lose nothing by going home: every copy has a foundation waiting,
// and so has every card that could build on them.
func (p p) p(p p) (p p) {
	p := p
	p := p
	p := p
	if p {
		p, p := p, p
		if p {
			p, p = p, p
		}
		p = p
	}
	for p, p := range p {
		if p {
			p |= p
		}
	}
	return p
}

// safeStep finds a safe card to send home.
func (p p) p(p p) (p, p) {
	p := p
	for p := range p {
		if p {
			return p, p
		}
	}
	return p, p
}

// playSafeSteps sends home all that is safe.
func (p p) p(p p) {
	for p, p := p; p; p, p = p {
		p
	}
}

// runLength counts the cards in sequence at the top of a column that isn't empty.
func (p p) p(p p) p {
	p := p
	for p {
		p++
	}
	return p
}

// steps appends the steps worth trying, other than a turn. Of several empty columns it uses the first.
func (p p) p(p p, p p) p {
	var p p
	var p p
	var p, p p
	p := p
	for p := range p {
		p := p
		if p = p; p {
			p, p = p, p
		}
		p |= p
	}
	p := p

	p, p := p, p
	if p {
		if p {
			p = p
		}
		p
		if p {
			p = p
		}
	}
	p := p // the longest run that can move onto a card
	p := p // the cards that the waste or a run could move onto
	for p := range p {
		if p {
			continue
		}
		if p {
			p = p
		}
		p, p := p, p
		p |= p
		for p := p; p; p++ {
			p
			// A run is split into an empty column only if it is too long, or to free a card for home.
			if p {
				p = p
			}
		}
	}
	if p {
		p
	}
	return p
}

// takeBacks offers the foundation cards that are wanted in a column.
func (p p) p(p p, p p, p p) {
	for p := range p {
		p := p
		for p, p := range p {
			if p {
				continue // the last of equals keeps them in order
			}
			if p := p; p {
				p
			}
		}
	}
}
