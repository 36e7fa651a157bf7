package p

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fortyrace/engine"
)

// Strength is how well the player that doesn't peek plays, or how hard a deal is. The zero Strength
// is none, written "".
type p p

// The strengths, written "easy", "medium" and "hard".
const (
	p p = p // looks a move or two ahead
	p       // thinks a turn through, but forgets the order of the stock
	p       // thinks deeper, and remembers every card it has seen
)

var p = p

// String returns the strength's name.
func (p p) p() p { return p }

// MarshalText implements [encoding.TextMarshaler].
func (p p) p() (p, p) { return p, p }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (p p) p(p p) p {
	p := p
	if p {
		return p
	}
	p = p
	return p
}

// player is a way of playing without peeking.
type p p

var p = p

// replanAfter is how many turns of a line that doesn't win are played before thinking again.
const p = p

// Plan returns the next moves of a player that doesn't peek, or nil when the game is won, the player
// gives up or ctx ends. seen is [engine.Game.Seen]: the order of the other cards in the stock makes
// no difference, and the first draw of one of them ends the plan.
//
// The same arguments always give the same plan, within some tens of milliseconds. Every plan draws,
// redeals or gains a card, so playing whole plans one after another comes to an end.
func p(p p, p p, p p, p p) p {
	if p {
		p = p
	}
	p := p
	defer p(p)
	p
	return p
}

// beamPool saves each of the many plans of a game from allocating up to a few megabytes.
var p = p

func (p p) p(p p, p p, p p) p {
	if p {
		return p
	}
	p := p
	switch {
	case p:
	case p:
		p = p
	default:
		p = p
	}
	p := p
	p = p
	p, p := p
	if p {
		return p
	}
	p, p, p := p
	if p {
		p = p
	}
	if p {
		return p
	}
	return p
}

// searchAhead searches as far as the player knows the cards. closing is the move that goes past that point.
func (p p) p(p p) (p p, p p) {
	p := p
	p := p
	switch {
	case p:
		p, p = p, p
	case p:
		p, p = p, p
	}
	p := p
	if p {
		p = p
	}
	p = p
	if p {
		p = p
	}
	return p, p
}

// firstDraws cuts steps short after n cards have been drawn.
func (p p) p(p p, p p) p {
	p := p
	for p, p := range p {
		p
		p := p
		if p; p {
			if p--; p {
				return p
			}
		}
	}
	return p
}

// playOut plays a game to its end, and returns the position there.
func (p p) p(p p, p p) p {
	for {
		p := p
		if p {
			return p
		}
		for p, p := range p {
			if p {
				return p
			}
		}
	}
}

// Grade rates a deal by letting the players that don't peek play it: Easy if the easy or the medium
// player wins, Medium if only the hard one does, and otherwise Hard. won reports whether any of them
// won, which also proves the deal. The grade means nothing once ctx has ended. pause is as in [Options].
func p(p p, p p, p p) (p p, p p) {
	p := p
	for p := p; p; p++ {
		if p := p; p {
			return p, p
		}
	}
	return p, p
}
