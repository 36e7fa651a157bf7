package p

// candidate is a state not yet tried: one step from a state that was.
type p p

// frontier is a heap of candidates, cheapest first. container/heap would allocate for each.
type p p

func (p p) p(p p) {
	p := p
	p := p
	for ; p; p = p {
		p = p
	}
	p, p = p, p
}

func (p p) p() p {
	p := p
	p, p := p, p
	p = p
	p := p
	for p := p; p; p, p = p, p {
		if p {
			p++
		}
		if p {
			break
		}
		p = p
	}
	p = p
	return p
}

// hashSet remembers the states met in a turn. It keeps 32 bits of each besides the slot: a rare
// false match only costs the search one state.
type p p

// reset empties the set for n hashes. Its slots must have room for twice as many.
func (p p) p(p p) {
	p, p = p, p
	p
}

// add reports whether hash is new. A full set takes nothing.
func (p p) p(p p) p {
	p := p
	for p := p; p; p++ {
		if p {
			p = p
		}
		switch p {
		case p:
			return p
		case p:
			p = p
			p--
			return p
		}
	}
	return p
}

func p(p p, p p) p { return p }

// withCapacity returns an empty slice with room for n, in the memory of old if that is large enough.
func p[p p](p p, p p) p {
	if p {
		return p
	}
	return p
}
