// Package advice runs the solver for requests and for bots, and bounds how much of that work
// runs at once. Who may ask for what is decided in the race package.
package advice

import (
	"context"
	"runtime"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Advisor is safe for concurrent use. A plan takes milliseconds and a search takes
// seconds, so bots, hints and searches each have a limiter, and none starves another.
type Advisor struct {
	plans                 store.Values
	bots, hints, searches limiter
	cache                 findingCache
}

// New returns an Advisor that keeps the plans behind its hints in a store.
func New(plans store.Values) *Advisor {
	workers := max(1, runtime.GOMAXPROCS(0)/4)
	return &Advisor{
		plans:    plans,
		bots:     newLimiter(workers, 1024, 20*time.Second),
		hints:    newLimiter(workers, 128, 5*time.Second),
		searches: newLimiter(workers, 64, 8*time.Second),
	}
}

// Plan returns a bot's next moves, or none when it gives up.
func (a *Advisor) Plan(ctx context.Context, game engine.Game, strength protocol.Difficulty) ([]engine.Move, error) {
	var s solver.Strength
	if err := s.UnmarshalText([]byte(strength)); err != nil {
		return nil, err
	}
	return plan(ctx, a.bots, game, s)
}

func plan(ctx context.Context, l limiter, game engine.Game, strength solver.Strength) ([]engine.Move, error) {
	if err := l.acquire(ctx); err != nil {
		return nil, err
	}
	defer l.release()
	moves := solver.Plan(ctx, game.Position(), game.Seen(), strength)
	return moves, ctx.Err()
}
