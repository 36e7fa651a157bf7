package hub

import (
	"fmt"
	"math/rand/v2"
	"runtime/debug"
	"slices"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

// awaitBatch reports false once the hub has closed.
func (h *Hub) awaitBatch() bool {
	busy := h.Poller != nil && h.Poller.Gather()
	h.busy.Store(busy)
	if busy {
		return h.ctx.Err() == nil
	}
	return h.toCommit.wait(h.ctx.Done())
}

// commitLoop stores what all rooms have queued, one batch at a time.
func (h *Hub) commitLoop() {
	var (
		rooms   []*room
		commits []commit
		batch   []store.Append
	)
	for h.awaitBatch() {
		rooms, commits, batch = h.toCommit.take(rooms), commits[:0], batch[:0]
		now := h.Clock.Now()
		for _, r := range rooms {
			if c, ok := r.decide(now); ok {
				commits, batch = append(commits, c), append(batch, c.write)
			}
		}
		if len(batch) == 0 {
			continue
		}
		sent := time.Now()
		results := h.Store.Append(h.ctx, batch)
		h.Metrics.StoreSeconds.Observe(time.Since(sent).Seconds())
		for i, result := range results {
			commits[i].settle(result, now)
		}
		clear(commits)
	}
}

// commit is one room's part of a batch: what was decided, and isn't stored yet.
// Even a refusal waits for the store, which confirms that it was decided on the latest state.
type commit struct {
	room     *room
	requests []request
	answers  []answer
	next     *race.State
	write    store.Append
	swept    bool
}

// decide takes the room's queue. It reports false if there is nothing to store after all.
func (r *room) decide(now int64) (c commit, ok bool) {
	r.mu.Lock()
	stored, dropped := r.state, r.dropped
	c = commit{room: r, requests: r.queue}
	r.queue = nil
	r.mu.Unlock()
	if dropped != nil {
		return c, false
	}
	defer func() {
		// A log that folds but makes no sense must not take the other rooms with it.
		if fault := recover(); fault != nil {
			r.hub.Log.Error("a room can't go on", "log", r.tail.log, "error", fmt.Sprint(fault), "stack", string(debug.Stack()))
			c.fail(errDamaged)
		}
	}()

	if r.tail.state.Closed {
		r.tail = emptyTail(r.code, r.tail.state.Race+1)
	}
	c.next, c.answers = r.tail.state, make([]answer, 0, len(c.requests))
	if stored.Closed {
		_ = c.decide(stored.Successor(), now) // An opening is never refused.
	}
	for _, req := range c.requests {
		if c.next.Closed {
			break
		}
		refusal := req.refusal
		if req.command != nil {
			refusal = c.decide(req.command, now)
		}
		c.answers, c.swept = append(c.answers, answer{c.next, refusal}), c.swept || req.swept
	}

	c.write.Log, c.write.Head, c.write.Topic = r.tail.log, r.tail.head, r.code
	if len(c.write.Record.Data) > 0 {
		c.write.Record.ID = rand.Uint64() | 1
	}
	c.schedule(now)
	return c, true
}

func (c *commit) decide(command race.Command, now int64) error {
	next, entries, refusal := race.Decide(c.next, command, now)
	c.next, c.write.Record.Data = next, race.Encode(c.write.Record.Data, entries)
	return refusal
}

// settle acts on the store's answer.
func (c *commit) settle(result store.Result, now int64) {
	r, h := c.room, c.room.hub
	switch {
	case result.Err != nil:
		h.Metrics.StoreErrors.Inc()
		h.warn("storing a room", result.Err, "log", r.tail.log)
		c.fail(result.Err)
		return
	case result.Outcome == store.Diverged:
		h.Metrics.Conflicts.WithLabelValues("diverged").Inc()
		h.Log.Warn("the store no longer has all of a room's log", "log", r.tail.log)
		c.fail(errDiverged)
		return
	case result.Outcome == store.Behind:
		h.Metrics.Conflicts.WithLabelValues("behind").Inc()
		caughtUp, err := h.fold(r.tail, result.Missed)
		if err != nil {
			c.fail(err)
			return
		}
		r.tail, r.wroteLast, c.answers, c.swept = caughtUp, false, nil, false
	case c.write.Record.ID != 0:
		r.tail.state, r.tail.head, r.wroteLast = c.next, r.tail.head.After(c.write.Record), true
	}
	c.tell(now)
}

// tell makes the stored state known. Replies go first, then what can't wait for
// the fan-out loop, and only then may that loop see the state.
func (c *commit) tell(now int64) {
	r, s := c.room, c.room.tail.state
	answered, again := c.requests[:len(c.answers)], c.requests[len(c.answers):]

	r.mu.Lock()
	was, view, players := r.state, r.scene(now), r.players
	r.told = s
	r.mu.Unlock()
	view.state = s

	for i, req := range answered {
		if req.answer == nil && req.peer != nil {
			req.peer.reply(req, c.answers[i], view)
		}
	}
	if s.RoomVersion != was.RoomVersion || s.Race != was.Race {
		for _, p := range players {
			if p.keepsSeat(s) && (s.Phase != was.Phase || s.Race != was.Race) {
				p.show(view)
			}
		}
	}

	r.mu.Lock()
	r.state, r.checkedAt = s, time.Now()
	for i, req := range answered {
		if a := c.answers[i]; req.answer != nil {
			if req.peer != nil && a.err == nil {
				a.err = r.attach(req.peer)
			}
			req.answer <- a
		}
	}
	dropped := r.dropped
	if dropped == nil {
		r.queue, r.committing = slices.Concat(again, r.queue), false
		r.enlist(len(r.queue) > 0 || s.Closed)
		r.alarm.set(r, s.Due(now), now)
		if s != was && (r.followed || changesRoom(was, s)) {
			r.changed()
		}
	}
	r.mu.Unlock()
	if dropped != nil {
		c.requests = again
		c.fail(dropped)
		return
	}

	if r.wroteLast && s.Race != was.Race && s.Race > 1 {
		r.hub.spawn(func() { r.hub.warn("naming a room's latest race", r.hub.renewKeys(r.hub.ctx, s)) })
	}
	if r.wroteLast || c.swept {
		r.startChores(s, now)
	}
}

func (c *commit) fail(cause error) {
	c.room.drop(cause)
	for _, req := range c.requests {
		req.abandon(cause)
	}
}
