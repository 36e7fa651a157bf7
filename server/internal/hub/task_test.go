package hub

import (
	"context"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/fair"
	"fortyrace/server/protocol"
)

func TestABotsPlansAreChargedToItsHostsAddress(t *testing.T) {
	inWorld(t, func(w *world) {
		var payers []fair.Caller
		s := w.serve(func(c *Config) {
			c.Plan = func(ctx context.Context, _ engine.Game, _ protocol.Difficulty) ([]engine.Move, error) {
				w.mu.Lock()
				defer w.mu.Unlock()
				payers = append(payers, fair.CallerOf(ctx))
				return []engine.Move{engine.Draw}, nil
			}
		})
		s.open(roomCode, protocol.Choices{})
		s.join(roomCode, "bob")
		ann, host := &client{w: w}, fair.Caller{Address: "192.0.2.1", Guest: "ann"}
		var err error
		ann.peer, err = s.Join(fair.For(w.Context(), host), roomCode, person("ann"), ann)
		w.must(err)
		ann.send(protocol.AddBot{Strength: protocol.Hard})
		ann.send(protocol.Start{})
		pass(5 * time.Second)

		w.mu.Lock()
		defer w.mu.Unlock()
		if !slices.Equal(slices.Compact(payers), []fair.Caller{host}) {
			w.Errorf("the plans were charged to %v", payers)
		}
	})
}
