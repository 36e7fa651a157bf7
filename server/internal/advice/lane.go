package advice

import (
	"context"
	"time"

	"fortyrace/server/protocol"
)

var errBusy = protocol.Error{Code: protocol.Unavailable, Message: "The solver is busy with other games. Try again in a moment."}

// lane lets a few callers work at once and a bounded number wait, in order of arrival.
type lane struct {
	working, admitted chan struct{}
	patience          time.Duration
}

func newLane(workers, waiting int, patience time.Duration) lane {
	return lane{make(chan struct{}, workers), make(chan struct{}, workers+waiting), patience}
}

// enter waits for a turn, which leave ends.
func (l lane) enter(ctx context.Context) error {
	select {
	case l.admitted <- struct{}{}:
	default:
		return errBusy
	}
	var err error
	select {
	case l.working <- struct{}{}:
		return nil
	case <-time.After(l.patience):
		err = errBusy
	case <-ctx.Done():
		err = ctx.Err()
	}
	<-l.admitted
	return err
}

func (l lane) leave() {
	<-l.working
	<-l.admitted
}
