package advice

import (
	"context"
	"time"

	"fortyrace/server/protocol"
)

var errBusy = protocol.Error{Code: protocol.Unavailable, Message: "The solver is busy with other games. Try again in a moment."}

// limiter lets a few callers work at once and a bounded number wait, in order of arrival.
type limiter struct {
	// Each channel is a semaphore. working counts the callers at work, and admitted counts those waiting too.
	working, admitted chan struct{}
	maxWait           time.Duration
}

func newLimiter(workers, waiting int, maxWait time.Duration) limiter {
	return limiter{make(chan struct{}, workers), make(chan struct{}, workers+waiting), maxWait}
}

// acquire waits for a slot, which the caller must release. It returns errBusy if the queue is
// full or maxWait passes.
func (l limiter) acquire(ctx context.Context) error {
	select {
	case l.admitted <- struct{}{}:
	default:
		return errBusy
	}
	var err error
	select {
	case l.working <- struct{}{}:
		return nil
	case <-time.After(l.maxWait):
		err = errBusy
	case <-ctx.Done():
		err = ctx.Err()
	}
	<-l.admitted
	return err
}

func (l limiter) release() {
	<-l.working
	<-l.admitted
}
