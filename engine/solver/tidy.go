package p

import "slices"

// tidy removes detours. Where cards move to a column and later move on, it tries one direct step in
// place of the two, early or late, and keeps it if all between stays legal and ends the same.
func (p p) p(p p) p {
	for p := p; p; {
		p = p
		p := p
		for p := p; p; {
			if p, p := p; p {
				p, p = p, p
				continue
			}
			p
			p++
		}
	}
	return p
}

// shortcut tries to do without the first of steps, which start from s.
func (p p) p(p p, p p) (p, p) {
	p := p
	if p {
		return p, p
	}
	p, p := p, p
	p
	for p := p; p; p++ {
		p := p
		p
		if p {
			continue
		}
		p, p := p, p
		p := p
		if p {
			p = p
		}
		// What was built on the cards meanwhile, or taken off them, may follow them where they are.
		p = p

		for p, p := range p {
			p = p
			if p {
				return p, p
			}
		}
		break
	}
	return p, p
}

func p(p p, p, p p) p {
	p = p
	for p, p := range p {
		switch {
		case p:
		case p:
			p = p
		case p:
			p = p
		}
	}
	return p
}

func (p p) p(p p, p p, p p) p {
	for p, p := range p {
		if p {
			return p
		}
		p
	}
	return p
}

func (p p) p(p p, p p) p {
	if p {
		return p
	}
	p := p
	switch {
	case p:
		return p
	case p:
		return p
	case p:
		return p
	}
	return p
}

// lead is the highest card that a step would move, or 0 if its source has no such cards to give.
func (p p) p(p p, p p) p {
	switch {
	case p:
		return p
	case p:
		p := p
		if p := p; p {
			return p
		}
	case p:
		return p
	}
	return p
}
