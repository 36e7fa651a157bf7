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
	// namesRenewal is the age past which loading a race renews the names that lead to it.
	namesRenewal = 24 * time.Hour
)

// tail is a race's log as far as this server has read it.
type tail struct {
	log   string
	head  store.Head
	state *race.State
}

func emptyTail(code string, number int) tail {
	return tail{log: logName(code, number), state: &race.State{}}
}

// fold returns the tail after more records.
func (h *Hub) fold(t tail, records []store.Record) (tail, error) {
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
		return tail{}, errDamaged
	}
	t.head = t.head.After(records...)
	return t, nil
}

func (h *Hub) read(ctx context.Context, code string, number int) (tail, error) {
	t := emptyTail(code, number)
	records, err := h.Store.Read(ctx, t.log)
	if err != nil {
		return tail{}, err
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
	unsubscribe, err := h.Store.Subscribe(ctx, r.code, r.hear)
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
	r.tail, r.state, r.unsubscribe = t, t.state, unsubscribe
	r.enlist(len(r.queue) > 0 || t.state.Closed)
	r.mu.Unlock()

	if t.state.Phase != "" && h.Clock.Now()-t.state.OpenedAt > namesRenewal.Milliseconds() {
		h.warn("renewing a room's names", h.renewKeys(ctx, t.state))
	}
	return nil
}

// readLatest returns the last of a room's logs that exists.
func (h *Hub) readLatest(ctx context.Context, code string) (tail, error) {
	value, err := h.Store.Get(ctx, latestKey(code))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return tail{}, err
	}
	number, _ := strconv.Atoi(string(value))
	number = max(number, 1)
	t, err := h.read(ctx, code, number)
	// A failover may have kept the number and lost the log that it names.
	for ; err == nil && t.state.Phase == "" && number > 1; number-- {
		t, err = h.read(ctx, code, number-1)
	}
	for err == nil && t.state.Closed {
		var next tail
		if next, err = h.read(ctx, code, t.state.Race+1); err == nil && next.state.Phase == "" {
			break
		}
		t = next
	}
	return t, err
}
