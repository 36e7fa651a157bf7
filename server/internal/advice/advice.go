// Package advice runs the solver for requests and for bots, and bounds how much of that work
// runs at once. Who may ask for what is decided in the race package.
package advice

import (
	"cmp"
	"context"
	"runtime"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// searchWait leaves a search that has waited its longest the time to finish within one request.
const searchWait = 9 * time.Second

// Advisor is safe for concurrent use. It charges work to the context's fair.Caller.
//
// The queues bound the memory of the work that is under way. A plan takes milliseconds and a search takes
// seconds, so bots, hints and searches each have their own. All that is under way shares the cores.
type Advisor struct {
	plans                 store.Values
	cores                 fair.Cores
	bots, hints, searches *fair.Queue
	// findings has whole answers, and steps the searches and games that they were made from.
	findings, steps findingCache
}

// New returns an Advisor that keeps the plans behind its hints in a store.
func New(plans store.Values, cores fair.Cores) *Advisor {
	workers := max(1, runtime.GOMAXPROCS(0)/4)
	return &Advisor{
		plans: plans, cores: cores,
		bots:  fair.NewQueue(fair.Limits{Turns: workers}),
		hints: fair.NewQueue(fair.Limits{Turns: workers, WaitingPerAddress: 128, Wait: 5 * time.Second}),
		// The extra turn lets a newcomer begin in the middle of someone else's search.
		searches: fair.NewQueue(fair.Limits{Turns: workers + 1, TurnsPerGuest: 1, WaitingPerAddress: 64, Wait: searchWait}),
	}
}

// run does some work on a core, once its turn in a queue has come.
func (a *Advisor) run(ctx context.Context, queue *fair.Queue, work func(*fair.Core) error) error {
	turn, err := queue.Acquire(ctx)
	if err != nil {
		return err
	}
	defer turn.Release()
	return cmp.Or(a.cores.Run(ctx, work), ctx.Err())
}

// Plan returns a bot's next moves, or none when it gives up.
func (a *Advisor) Plan(ctx context.Context, game engine.Game, strength protocol.Difficulty) ([]engine.Move, error) {
	var s solver.Strength
	if err := s.UnmarshalText([]byte(strength)); err != nil {
		return nil, err
	}
	return a.plan(ctx, a.bots, game, s)
}

func (a *Advisor) plan(ctx context.Context, queue *fair.Queue, game engine.Game, strength solver.Strength) (moves []engine.Move, err error) {
	err = a.run(ctx, queue, func(core *fair.Core) error {
		moves = solver.PlanWithPause(ctx, game.Position(), game.Seen(), strength, func() { core.Pause() })
		return nil
	})
	return moves, err
}
