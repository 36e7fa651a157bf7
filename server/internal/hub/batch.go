package hub

import (
	"slices"
	"time"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/store"
)

// commitLoop takes what all rooms have queued. It stores that itself, one batch at a time, unless the store
// is sharded: then it only deals the rooms out to lanes, and so never waits for a node.
func (h *Hub) commitLoop() {
	var (
		rooms []*room
		b     batch
	)
	for h.awaitBatch() {
		if rooms = h.commits.take(rooms); h.lanes != nil {
			h.dispatch(rooms)
		} else {
			b.commit(h, rooms)
		}
	}
}

// awaitBatch reports false once the hub has closed.
func (h *Hub) awaitBatch() bool {
	busy := h.Poller != nil && h.Poller.Gather()
	h.busy.Store(busy)
	if busy {
		return h.ctx.Err() == nil
	}
	return h.commits.wait(h.ctx.Done())
}

// batch is the memory that one call of Store.Append after another is put together in.
type batch struct {
	commits []commit
	writes  []store.Append
}

// commit decides the rooms' queues, stores the outcomes in one call, and settles each room.
func (b *batch) commit(h *Hub, rooms []*room) {
	b.commits, b.writes = slices.Grow(b.commits[:0], len(rooms)), b.writes[:0]
	now := h.Clock.Now()
	for _, r := range rooms {
		c := &b.commits[:len(b.commits)+1][len(b.commits)]
		if !c.take(r) {
			continue
		}
		if panics.Catch(h.Log, "deciding a room's commands", func() { c.decideAll(now) }) != nil {
			h.Log.Error("a room can't go on", "log", c.base.log)
			c.fail(errDamaged) // Deciding is pure, so coming back would only meet the same panic.
			c.reset()
			continue
		}
		b.commits, b.writes = b.commits[:len(b.commits)+1], append(b.writes, c.write)
	}
	if len(b.writes) == 0 {
		return
	}

	var results []store.Result
	sent := time.Now()
	if err := panics.Catch(h.Log, "storing a batch", func() { results = h.Store.Append(h.ctx, b.writes) }); err != nil {
		results = slices.Repeat([]store.Result{{Err: err}}, len(b.writes))
	}
	answered := time.Now()
	h.Metrics.StoreSeconds.Observe(answered.Sub(sent).Seconds())
	for i, result := range results {
		c := &b.commits[i]
		c.answeredAt = answered
		if err := panics.Catch(h.Log, "acting on the store's answer", func() { c.settle(result, now) }); err != nil {
			c.fail(err)
		}
		c.reset()
	}
	clear(b.writes)
}
