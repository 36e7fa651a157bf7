package api

import (
	"cmp"
	"net/http"
	"strings"
	"time"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/ratelimit"
)

// gate lets a few of an address's requests work at once, so that a thousand of them can't crowd the moves off the cores.
type gate struct {
	queue *fair.Queue
	// turn is how long a request counts as working. After that it is waiting for something, or on fair.Cores.
	turn time.Duration
}

func newGate(atOnce int, turn time.Duration) gate {
	return gate{fair.NewQueue(fair.Limits{TurnsPerAddress: atOnce}), turn}
}

// queues make each caller wait behind their own requests.
type queues struct {
	// A read mostly computes, so an address's reads get no more cores than heavy work does. A write mostly waits for the store.
	reads, writes gate
	// largeReads bounds the memory of large answers, which a slow reader holds until it has taken them.
	largeReads *fair.Queue
	// largeUploads bounds the memory of long games on their way in.
	largeUploads *fair.Queue
	// groupTables bounds the look-ups in the store for groups' tables.
	groupTables *fair.Queue
	// exports can last for minutes, so they wait apart from other reads.
	exports *fair.Queue
	// histories bounds the reads that may go through all of a player's games.
	histories *fair.Queue
}

func newQueues() queues {
	// A whole hall opens the results at once, so many may wait.
	turns := fair.Limits{Turns: 32, TurnsPerAddress: 8, TurnsPerGuest: 2, WaitingPerAddress: 512, Wait: 15 * time.Second}
	return queues{
		reads:      newGate(fair.HalfTheCores(), 3*time.Millisecond),
		writes:     newGate(8, 20*time.Millisecond),
		largeReads: fair.NewQueue(turns), largeUploads: fair.NewQueue(turns), groupTables: fair.NewQueue(turns),
		exports:   fair.NewQueue(fair.Limits{Turns: 32, TurnsPerAddress: 4, TurnsPerGuest: 1, WaitingPerAddress: 64, Wait: turns.Wait}),
		histories: fair.NewQueue(turns),
	}
}

// inTurn runs a request's handler once its address has room for it.
func (c *call) inTurn(handle func(*call) error) error {
	gate := c.api.queues.writes
	if (c.Method == http.MethodGet || c.Method == http.MethodHead) && !strings.HasPrefix(c.URL.Path, "/ws/") {
		gate = c.api.queues.reads
	}
	// Nothing has been checked yet, but a false token only jumps its own address's line.
	turn, err := gate.queue.Acquire(fair.ForGuest(c.Context(), cmp.Or(c.bearer(), c.Header.Get("Cookie"), c.Pattern)))
	if err != nil {
		return fair.ErrBusy
	}
	defer turn.Release()
	defer time.AfterFunc(gate.turn, turn.Release).Stop()
	return handle(c)
}

// queueFor runs work, which may wait for the store and the caller, in the caller's turn.
func (c *call) queueFor(queue *fair.Queue, work func() error) error {
	_ = c.identify() // A caller without a token takes turns as its address.
	turn, err := queue.Acquire(c.Context())
	if err != nil {
		return err
	}
	defer turn.Release()
	return work()
}

// withMoves runs work that handles so many moves: at once if they are few, and otherwise as a large read.
func (c *call) withMoves(moves int, work func() error) error {
	if moves < race.ManyMoves {
		return work()
	}
	return c.queueFor(c.api.queues.largeReads, work)
}

// compute runs work that handles so many moves and waits for nothing: on fair.Cores if they are many.
func (c *call) compute(moves int, work func() error) error {
	if moves < race.ManyMoves {
		return work()
	}
	return c.api.Cores.Run(c.Context(), func(*fair.Core) error { return work() })
}

// readTables answers with what may take hundreds of look-ups, within a rate for the address and in the caller's turn.
func readTables[T any](c *call, rate *ratelimit.Keyed, read func() (T, error)) error {
	if err := rate.Spend(c.address()); err != nil {
		return err
	}
	var answer T
	err := c.queueFor(c.api.queues.groupTables, func() (err error) {
		answer, err = read()
		return err
	})
	return c.answer(answer, err)
}
