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
	// halfSpeedRate is the move rate, in messages a second, at which a search sleeps as long as it works.
	halfSpeedRate = 50
	maxSleep      = time.Second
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
	// running is a lock that a context can interrupt.
	running chan struct{}
}

// NewSearch returns a Search that tries the seeds from nextSeed, which is never called concurrently.
// It slows down as moveRate, the server's move messages a second, rises.
func NewSearch(nextSeed func() engine.Seed, moveRate func() int) *Search {
	return &Search{nextSeed: nextSeed, moveRate: moveRate, running: make(chan struct{}, 1)}
}

// Try makes a brief attempt on the next seed's deal. The Proof is nil if that found no
// win, and worked is the time spent searching, without waiting or sleeping.
//
// Only solver.Prove proves a deal. It always gives the same result, so the win
// can be found again from the seed.
func (s *Search) Try(ctx context.Context, rules engine.Rules, solo bool) (proof *Proof, worked time.Duration) {
	select {
	case s.running <- struct{}{}:
		defer func() { <-s.running }()
	case <-ctx.Done():
		return nil, 0
	}
	resumed := time.Now()
	pause := func() {
		elapsed := time.Since(resumed)
		worked += elapsed
		if sleep := sleepAfter(elapsed, s.moveRate()); sleep == 0 {
			runtime.Gosched()
		} else {
			select {
			case <-time.After(sleep):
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

// sleepAfter is how long to sleep after some work, so that live games keep most of the CPU.
func sleepAfter(work time.Duration, moveRate int) time.Duration {
	return min(work*time.Duration(moveRate)/halfSpeedRate, maxSleep)
}
