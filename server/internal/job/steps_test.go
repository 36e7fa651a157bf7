package job

import (
	"context"
	"errors"
	"testing"
	"time"
)

func TestALongJobGoesOnFromItsLastStepOnAnotherServer(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		stepper := func(failAt string) *Runner {
			r := g.runner(nil)
			r.HandleSteps("long", func(_ context.Context, payload []byte) ([]byte, error) {
				switch g.note(string(payload)); string(payload) {
				case failAt:
					return nil, errors.New("the server dies here")
				case "a+++":
					return nil, nil
				}
				return []byte(string(payload) + "+"), nil
			})
			return r
		}
		first := stepper("a++")
		stop := g.start(first)
		g.add(first, "a", "long")
		pass(2*sweepPeriod + time.Millisecond)
		g.wantCalls("a", "a+", "a++")
		stop()

		g.start(stepper(""))
		pass(retry + 2*sweepPeriod)
		g.wantCalls("a++", "a+++")
		g.wantStored()
	})
}
