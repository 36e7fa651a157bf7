package api

import (
	"cmp"
	"time"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
)

const (
	// requestsAtOnce of one address are at work together, so that a thousand of them can't crowd the moves off the cores.
	requestsAtOnce = 8
	// requestTurn is how long a request counts towards those. After that it is waiting for something, or on fair.Cores.
	requestTurn = 20 * time.Millisecond
)

// queues make each caller wait behind their own requests.
type queues struct {
	requests *fair.Queue
	// largeReads bounds the memory of large answers, which a slow reader holds until it has taken them.
	largeReads *fair.Queue
}

func newQueues() queues {
	return queues{
		requests: fair.NewQueue(fair.Limits{TurnsPerAddress: requestsAtOnce}),
		largeReads: fair.NewQueue(fair.Limits{
			Turns: 32, TurnsPerAddress: 8, TurnsPerGuest: 2, WaitingPerAddress: 128, Wait: 15 * time.Second,
		}),
	}
}

// inTurn runs a request's handler once its address has room for it.
func (c *call) inTurn(handle func(*call) error) error {
	// Nothing has been checked yet, but a false token only jumps its own address's line.
	turn, err := c.api.queues.requests.Acquire(fair.ForGuest(c.Context(), cmp.Or(c.bearer(), c.Header.Get("Cookie"), c.Pattern)))
	if err != nil {
		return fair.ErrBusy
	}
	defer turn.Release()
	defer time.AfterFunc(requestTurn, turn.Release).Stop()
	return handle(c)
}

// largeRead runs work, which may wait for the store and the caller, in the caller's turn.
func (c *call) largeRead(work func() error) error {
	_ = c.identify() // A caller without a token takes turns as its address.
	turn, err := c.api.queues.largeReads.Acquire(c.Context())
	if err != nil {
		return err
	}
	defer turn.Release()
	return work()
}

// withMoves runs work that handles so many moves: at once if they are few, and otherwise as a largeRead.
func (c *call) withMoves(moves int, work func() error) error {
	if moves < race.ManyMoves {
		return work()
	}
	return c.largeRead(work)
}

// compute runs work that handles so many moves and waits for nothing: on fair.Cores if they are many.
func (c *call) compute(moves int, work func() error) error {
	if moves < race.ManyMoves {
		return work()
	}
	return c.api.Cores.Run(c.Context(), func(*fair.Core) error { return work() })
}
