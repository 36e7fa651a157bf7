package p

import "math/bits"

// state is a position in the form that the search wants.
type p p

// Besides the columns, a step may name these.
const (
	p = p
	p // as a source, homePile+suit
)

// step moves count cards as a run. From home, count says which of the suit's foundations instead.
// The zero step is a turn: the cursor advances.
type p p

var p p

func (p p) p(p p) p { return p }

// top is a column's top card, or 0.
func (p p) p(p p) p {
	if p {
		return p
	}
	return p
}

// wasteIndex is the place in the talon of the top card of a waste that isn't empty.
func (p p) p() p {
	p := p
	p := p
	for p {
		p--
		p = p
	}
	return p
}

func (p p) p(p p) p {
	if p {
		return p
	}
	return p
}

// rehash adds (sign 1) or removes (sign -1) the key of c lying on top of a column.
func (p p) p(p p, p p, p p) {
	p := p
	p := p
	p += p
	if p {
		p += p
	}
}

func (p p) p(p p, p p, p p) {
	if p := p; p {
		p |= p
	} else if p {
		p |= p
	}
	p
	p, p := p, p
	p
	p = p
	for p := p; p; p++ {
		p++
	}
}

func (p p) p(p p, p p) p {
	p, p := p, p
	p := p
	p
	p = p
	for p := p; p; p++ {
		p--
	}
	p
	return p
}

// sendHome puts c on a foundation that is ready for it.
func (p p) p(p p) {
	p := p
	p := p
	for p {
		p++
	}
	p++
	p++
}

// apply makes a legal step.
func (p p) p(p p, p p) {
	var p p
	switch {
	case p:
		p
		return
	case p:
		p := p
		p = p
		p &^= p
		p--
		p += p
		p += p
	case p:
		p := p
		p = p
		p--
		p--
	default:
		p = p
		if p { // the rest of the run lands first
			p
		}
	}
	if p {
		p
	} else {
		p
	}
}

// advance passes the next place in the talon, drawing its card if it is still there, or redeals.
// All states thus meet the same card on the same turn, in every pass.
func (p p) p(p p) {
	if p {
		p, p, p = p, p, p
		return
	}
	p += p
	p++
}

func (p p) p(p p) p { return p }
