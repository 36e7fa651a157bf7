package fair

import (
	"context"
	"runtime"
	"time"
)

// timeSlice is how long heavy work runs before other callers' gets the core.
const timeSlice = 2 * time.Millisecond

// Cores is the part of the machine that heavy work may use, all kinds together: searches, long
// replays, and showing a room to a crowd. The rest is always free for moves.
type Cores struct{ queue *Queue }

// HalfTheCores is at least one.
func HalfTheCores() int { return max(1, runtime.GOMAXPROCS(0)/2) }

// NewCores sets half of the cores aside for heavy work.
func NewCores() Cores { return Cores{NewQueue(Limits{Turns: HalfTheCores()})} }

// Run waits for a core, and runs work on it for the context's Caller. The work must not wait for I/O. It returns
// the work's error, or the context's if that ended before the work had begun or while it was paused.
func (c Cores) Run(ctx context.Context, work func(*Core) error) error {
	turn, err := c.queue.Acquire(ctx)
	if err != nil {
		return err
	}
	defer turn.Release()
	core := &Core{ctx: ctx, turn: turn, since: time.Now()}
	if err := work(core); err != nil {
		return err
	}
	return core.err
}

// Core is one piece of work's hold on a core. It belongs to one goroutine.
type Core struct {
	ctx    context.Context
	turn   *Turn
	since  time.Time
	worked time.Duration
	err    error
}

// Pause is for long work to call often. Once the work has had its slice of time, Pause lets others
// have theirs. It reports false once the context has ended, and the work should then return.
func (c *Core) Pause() bool {
	if elapsed := time.Since(c.since); elapsed >= timeSlice && c.err == nil {
		runtime.Gosched()
		c.worked, c.err = c.worked+elapsed, c.turn.yield(c.ctx)
		c.since = time.Now()
	}
	if c.err == nil {
		c.err = c.ctx.Err()
	}
	return c.err == nil
}

// Worked returns how long the work has run, without its pauses.
func (c *Core) Worked() time.Duration { return c.worked + time.Since(c.since) }
