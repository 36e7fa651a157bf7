package hub

import (
	"context"
	"errors"
	"strconv"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

const (
	loadTimeout = 10 * time.Second
	// keyRenewal is the age past which loading a race renews the keys that lead to it.
	keyRenewal = 24 * time.Hour
)

// logState is a race's log as far as this server has read it, and the state that it folds to.
type logState struct {
	log   string
	head  store.Head
	state *race.State
}

func emptyLog(code string, number int) logState {
	return logState{log: logName(code, number), state: &race.State{}}
}

// fold returns the logState after more records.
func (h *Hub) fold(t logState, records []store.Record) (logState, error) {
	var (
		entries []race.Entry
		err     error
	)
	for _, record := range records {
		if entries, err = race.Decode(entries, record.Data); err != nil {
			break
		}
	}
	if err == nil {
		t.state, err = race.Apply(t.state, entries)
	}
	if err != nil {
		h.Log.Error("a room's log can't be read", "log", t.log, "error", err)
		return logState{}, errDamaged
	}
	t.head = t.head.After(records...)
	return t, nil
}

func (h *Hub) read(ctx context.Context, code string, number int) (logState, error) {
	t := emptyLog(code, number)
	records, err := h.Store.Read(ctx, t.log)
	if err != nil {
		return logState{}, err
	}
	return h.fold(t, records)
}

// acquire returns a room in memory, loading it for the first to ask. A code
// that nobody has opened gives a room with a blank state.
func (h *Hub) acquire(ctx context.Context, code string) (*room, error) {
	h.mu.Lock()
	if h.draining.Load() {
		h.mu.Unlock()
		return nil, errRestarting
	}
	r := h.rooms[code]
	if r == nil {
		r = newRoom(h, code)
		h.rooms[code] = r
		h.workers.Go(func() {
			defer close(r.loaded)
			if err := r.load(); err != nil {
				r.drop(err)
			}
		})
	}
	r.usedAt = h.Clock.Now()
	h.mu.Unlock()

	select {
	case <-r.loaded:
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	return r, r.dropped
}

// load subscribes and then reads, so that no append falls between the two.
func (r *room) load() error {
	h := r.hub
	ctx, cancel := context.WithTimeout(h.ctx, loadTimeout)
	defer cancel()
	unsubscribe, err := h.Store.Subscribe(ctx, r.code, r.receive)
	if err != nil {
		return err
	}
	t, err := h.readLatest(ctx, r.code)

	r.mu.Lock()
	if err = errors.Join(err, r.dropped); err != nil {
		r.mu.Unlock()
		unsubscribe()
		return err
	}
	r.stored, r.unsubscribe = t, unsubscribe
	r.scheduleCommitLocked()
	r.mu.Unlock()

	if t.state.Phase != "" && h.Clock.Now()-t.state.OpenedAt > keyRenewal.Milliseconds() {
		h.warn("renewing a room's keys", h.renewKeys(ctx, t.state))
	}
	return nil
}

// readLatest returns the last of a room's logs that exists.
func (h *Hub) readLatest(ctx context.Context, code string) (logState, error) {
	value, err := h.Store.Get(ctx, latestKey(code))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return logState{}, err
	}
	number, _ := strconv.Atoi(string(value))
	number = max(number, 1)
	t, err := h.read(ctx, code, number)
	// A failover may have kept the number and lost the log that it names.
	for ; err == nil && t.state.Phase == "" && number > 1; number-- {
		t, err = h.read(ctx, code, number-1)
	}
	for err == nil && t.state.Closed {
		var next logState
		if next, err = h.read(ctx, code, t.state.Race+1); err == nil && next.state.Phase == "" {
			break
		}
		t = next
	}
	return t, err
}
