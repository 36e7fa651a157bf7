// Package advice is the way into the solver for requests and for bots. It
// bounds the work, and leaves who may ask what to the race package.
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

// Advisor is safe for concurrent use. A plan takes milliseconds and a search
// seconds, so bots, hints and searches each have a lane, and none starves another.
type Advisor struct {
	plans                 store.Values
	bots, hints, searches lane
	findings              findings
}

// New returns an Advisor that keeps the plans behind its hints in a store.
func New(plans store.Values) *Advisor {
	workers := max(1, runtime.GOMAXPROCS(0)/4)
	return &Advisor{
		plans:    plans,
		bots:     newLane(workers, 1024, 20*time.Second),
		hints:    newLane(workers, 128, 5*time.Second),
		searches: newLane(workers, 64, 8*time.Second),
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

func plan(ctx context.Context, l lane, game engine.Game, strength solver.Strength) ([]engine.Move, error) {
	if err := l.enter(ctx); err != nil {
		return nil, err
	}
	defer l.leave()
	moves := solver.Plan(ctx, game.Position(), game.Seen(), strength)
	return moves, ctx.Err()
}
