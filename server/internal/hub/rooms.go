package hub

import (
	"context"
	"errors"

	"fortyrace/server/internal/race"
)

// Room returns a room's current race, up to date with the store and the clock.
func (h *Hub) Room(ctx context.Context, code string) (*race.State, error) {
	return h.Do(ctx, code, race.Tick{})
}

// Do gives a room a command, and returns the state after it once that is stored.
func (h *Hub) Do(ctx context.Context, code string, command race.Command) (*race.State, error) {
	return h.await(ctx, code, request{command: command})
}

// await submits a request and waits for its outcome.
func (h *Hub) await(ctx context.Context, code string, req request) (*race.State, error) {
	s, err := h.awaitOnce(ctx, code, req)
	if errors.Is(err, errLogExpired) {
		return h.awaitOnce(ctx, code, req) // Nothing was written, and the room now loads from its saved form.
	}
	return s, err
}

func (h *Hub) awaitOnce(ctx context.Context, code string, req request) (*race.State, error) {
	r, err := h.acquire(code, req.background)
	if err != nil {
		return nil, err
	}
	defer h.release(r, req.background)
	if err := r.awaitLoad(ctx); err != nil {
		return nil, err
	}
	s, err := r.await(ctx, req)
	if err != nil || req.background {
		return s, err
	}
	return r.screen(ctx, s)
}

// await submits a request to this very copy of the room, and fails if that has been dropped.
func (r *room) await(ctx context.Context, req request) (*race.State, error) {
	answers := make(chan answer, 1)
	if req.answer = answers; req.peer != nil {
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

// acquire returns a room in memory, where it stays until release. The first to ask starts loading it.
func (h *Hub) acquire(code string, background bool) (*room, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.draining.Load() {
		return nil, errRestarting
	}
	r := h.rooms[code]
	if r == nil {
		r = newRoom(h, code)
		h.rooms[code] = r
		h.workers.Go(func() {
			defer close(r.loaded)
			r.guard("loading a room", func() {
				if err := r.load(); err != nil {
					r.drop(err)
				}
			})
		})
	}
	if r.callers++; !background {
		r.usedAt = h.Clock.Now()
	}
	return r, nil
}

func (r *room) awaitLoad(ctx context.Context) error {
	select {
	case <-r.loaded:
	case <-ctx.Done():
		return ctx.Err()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.dropped
}

func (h *Hub) release(r *room, background bool) {
	h.mu.Lock()
	r.callers--
	h.mu.Unlock()
	if background {
		h.evictIfIdle(r)
	}
}

// idleRoom is how long, in milliseconds, a room stays in memory after its last visitor.
const idleRoom = 15_000

var errIdle = errors.New("the room was idle")

// evictIfIdle takes a room out of memory if nobody needs it, and reports whether it did. One that was loaded
// only because it fell due goes as soon as its work is done, so a long backlog of those takes little memory.
func (h *Hub) evictIfIdle(r *room) bool {
	idle := h.unlistIfIdle(r)
	if idle {
		r.drop(errIdle)
	}
	return idle
}

func (h *Hub) unlistIfIdle(r *room) bool {
	now := h.Clock.Now()
	h.mu.Lock()
	defer h.mu.Unlock()
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.peersLocked() > 0 {
		r.usedAt = now
	}
	s := r.stored.state
	idle := now-r.usedAt > idleRoom && r.callers == 0 && s != nil && !r.commitQueued && len(r.runningTasks) == 0
	if idle && r.usedAt == 0 && (needsPresenceCheck(s) || s.Due(now) != 0 && s.Due(now) < now+idleRoom) {
		r.usedAt, idle = now, false
	}
	if idle && h.rooms[r.code] == r {
		delete(h.rooms, r.code)
	}
	return idle
}
