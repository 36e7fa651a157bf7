package hub

import (
	"context"
	"errors"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// Create opens a room under a new code.
func (h *Hub) Create(ctx context.Context, open race.Open) (*race.State, error) {
	if open.Deal == nil && open.Setup.Seed == nil && open.Setup.Solo() {
		open.Deal = new(h.Deal(ctx, open.Setup.Order()))
	}
	for {
		open.Code, open.WatchCode = NewCode(), randomCode(watchCodeLength)
		if s, err := h.open(ctx, open); err != nil || s.WatchCode == open.WatchCode {
			return s, err
		}
	}
}

// Ensure returns the room with open.Code, opening it if nobody has yet.
func (h *Hub) Ensure(ctx context.Context, open race.Open) (*race.State, error) {
	s, err := h.Room(ctx, open.Code)
	if errors.Is(err, race.ErrNoRoom) {
		open.WatchCode = randomCode(watchCodeLength)
		return h.open(ctx, open)
	}
	return s, err
}

func (h *Hub) open(ctx context.Context, open race.Open) (*race.State, error) {
	s, err := h.Do(ctx, open.Code, open)
	if err != nil {
		return nil, err
	}
	return s, h.keepNames(ctx, s)
}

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
