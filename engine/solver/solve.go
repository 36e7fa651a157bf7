// Package solver finds winning lines, and plays without peeking.
//
// [Solve] and [Prove] look at the face-down cards, so their lines are not for a player who is still
// racing. [Plan] uses only what a player has seen. Every line has been replayed through the engine.
// Finding no win never shows that there is none.
package p

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"

	"fortyrace/engine"
)

// DefaultMemoryMB is the memory that [Solve] may use unless told otherwise.
const p = p

// firstWidth is the width of the first attempt; it doubles with every second one, since other
// weights find more wins than more width does.
const p = p

// Options bound a search. The zero value uses every core and [DefaultMemoryMB] until the context ends.
type p p

// Progress is how far a search has come.
type p p

// Solve looks for a win from any position, in ever wider attempts. It gives up when ctx ends, when
// the effort is spent, or when it has tried all the moves it knows.
func p(p p, p p, p p) (p p, p p) {
	if p {
		p = p
	}
	if p {
		p = p
	}
	p, p := p
	defer p()
	p := p
	var p p
	for range p {
		p

	}
	p
	return p, p
}

// sharedSearch is what the threads of one Solve share.
type p p

func (p p) p(p p) {
	p := p
	p := p
	p := p
	p = p

	// The narrower attempts together take no more than the widest, which so gets half the memory.
	p := p
	for p {
		p, p := p, p
		if p {
			p = p
		}
		p := p
		if p {
			p = p
		}
		p := p
		if p {
			return
		}
	}
}

// report takes in an attempt's outcome, and says whether the game is won.
func (p p) p(p p) p {
	p
	defer p()
	if p {
		p, p = p
	}
	if p = p; p {
		p
	}
	return p
}

func (p p) p(p p, p p) (p, p) {
	if p, p, p := p; p {
		return p, p
	}
	return p, p
}

// Prove makes a brief attempt on a deal, for a caller who would as soon try another: it aims at the
// most wins for the time spent. It uses one thread and a few megabytes. pause is as in [Options].
func p(p p, p p, p p) (p p, p p) {
	p := p
	p := p
	for p, p := range p {
		if p {
			break
		}
		p := p
		if p {
			return p
		}
		if p {
			break
		}
	}
	return p, p
}

// proveAttempts are the widths that Prove tries, each with the percentage of cards that it must bring
// home to earn the next. Most deals are dropped after a millisecond.
var p = p
