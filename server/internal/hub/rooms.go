package hub

import (
	"context"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// Room returns a room's current race, up to date with the store and the clock.
func (h *Hub) Room(ctx context.Context, code string) (*race.State, error) {
	return h.Do(ctx, code, race.Tick{})
}

// Race returns one of a room's races, counting from 1.
func (h *Hub) Race(ctx context.Context, code string, number int) (*race.State, error) {
	s, err := h.Room(ctx, code)
	if err != nil || s.Race == number {
		return s, err
	}
	if number >= 1 && number < s.Race {
		if earlier, err := h.read(ctx, code, number); err != nil || earlier.state.Phase != "" {
			return earlier.state, err
		}
	}
	return nil, protocol.Error{Code: protocol.NotFound, Message: "This room has no such race, or it has expired."}
}

// Do gives a room a command, and returns the state after it once that is stored.
func (h *Hub) Do(ctx context.Context, code string, command race.Command) (*race.State, error) {
	return h.await(ctx, code, request{command: command})
}

func (h *Hub) await(ctx context.Context, code string, req request) (*race.State, error) {
	answers := make(chan answer, 1)
	req.answer = answers
	r, err := h.acquire(ctx, code)
	if err != nil {
		return nil, err
	}
	if req.peer != nil {
		req.peer.room = r
	}
	r.submit(req)
	select {
	case a := <-answers:
		return a.state, a.err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
