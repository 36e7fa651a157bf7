package deals

import (
	"context"
	"runtime"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

const (
	// halfPace is the load, in move messages a second, at which a search rests as long as it works.
	halfPace = 50
	maxRest  = time.Second
)

// Proof is a graded deal and a line that wins it.
type Proof struct {
	race.Deal
	Line []engine.Move `json:"line"`
}

// Search looks for deals that can be won. Its callers take turns, so together they use at most one core.
type Search struct {
	nextSeed func() engine.Seed
	moveRate func() int
	turn     chan struct{}
}

// NewSearch returns a Search that tries the seeds from nextSeed, which is never called concurrently.
// It slows down as moveRate, the server's move messages a second, rises.
func NewSearch(nextSeed func() engine.Seed, moveRate func() int) *Search {
	return &Search{nextSeed: nextSeed, moveRate: moveRate, turn: make(chan struct{}, 1)}
}

// Try makes a brief attempt on the next seed's deal. The Proof is nil if that found no
// win, and worked leaves out waiting and resting.
//
// Only solver.Prove proves a deal. It always gives the same result, so the win
// can be found again from the seed.
func (s *Search) Try(ctx context.Context, rules engine.Rules, solo bool) (proof *Proof, worked time.Duration) {
	select {
	case s.turn <- struct{}{}:
		defer func() { <-s.turn }()
	case <-ctx.Done():
		return nil, 0
	}
	resumed := time.Now()
	pause := func() {
		spell := time.Since(resumed)
		worked += spell
		if rest := restAfter(spell, s.moveRate()); rest == 0 {
			runtime.Gosched()
		} else {
			select {
			case <-time.After(rest):
			case <-ctx.Done():
			}
		}
		resumed = time.Now()
	}

	deal := newDeal(s.nextSeed(), solo)
	pos, err := engine.NewPosition(rules, engine.Deal(rules, deal.Seed))
	if err != nil {
		return nil, 0
	}
	if line, won := solver.Prove(ctx, pos, pause); won {
		if grade, _ := solver.Grade(ctx, pos, pause); ctx.Err() == nil {
			deal.Proven, deal.Difficulty = true, protocol.Difficulty(grade.String())
			proof = &Proof{deal, line}
		}
	}
	pause()
	return proof, worked
}

func restAfter(work time.Duration, load int) time.Duration {
	return min(work*time.Duration(load)/halfPace, maxRest)
}
