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
	return h.commits.wait(h.ctx.Done())
}

// commitLoop stores what all rooms have queued, one batch at a time.
func (h *Hub) commitLoop() {
	var (
		rooms   []*room
		commits []commit
		batch   []store.Append
	)
	for h.awaitBatch() {
		rooms, commits, batch = h.commits.take(rooms), commits[:0], batch[:0]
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
	// answers are for the first of the requests. The rest came after the log closed, and wait for its successor.
	answers []answer
	// base is what the requests were decided on, and next the state after them.
	base  logState
	next  *race.State
	write store.Append
	// swept means that a request came from the due index, and renew that a saved room's log is to get its hour again.
	swept, renew bool
}

// decide takes the room's queue. It reports false if there is nothing to store after all.
func (r *room) decide(now int64) (c commit, ok bool) {
	r.mu.Lock()
	dropped := r.dropped
	c = commit{room: r, requests: r.queue, base: r.stored}
	c.renew = r.peersLocked() > 0 && r.checkedAt.Sub(r.renewedAt) > graceRenewal
	r.queue = nil
	r.mu.Unlock()
	if dropped != nil {
		return c, false
	}
	defer func() {
		// A log that folds but makes no sense must not take the other rooms with it.
		if fault := recover(); fault != nil {
			r.hub.Log.Error("a room can't go on", "log", c.base.log, "error", fmt.Sprint(fault), "stack", string(debug.Stack()))
			c.fail(errDamaged)
		}
	}()

	c.next, c.answers = c.base.state, make([]answer, 0, len(c.requests))
	if closed := c.base.state; closed.Closed {
		c.base = emptyLog(r.code, closed.Race+1)
		c.next = c.base.state
		_ = c.decide(closed.Successor(), now) // An opening is never refused.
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

	c.write.Log, c.write.Head, c.write.Topic = c.base.log, c.base.head, r.code
	if len(c.write.Record.Data) > 0 {
		c.write.Record.ID = rand.Uint64() | 1
		if c.base.restoring != nil {
			c.write.Record.Data = slices.Concat(c.base.restoring, c.write.Record.Data)
		}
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
	h := c.room.hub
	switch {
	case result.Err != nil:
		h.Metrics.StoreErrors.Inc()
		h.warn("storing a room", result.Err, "log", c.base.log)
		c.fail(result.Err)
	case result.Outcome == store.Diverged && c.base.state.Saved():
		c.fail(errLogExpired)
	case result.Outcome == store.Diverged:
		h.Metrics.Conflicts.WithLabelValues("diverged").Inc()
		h.Log.Warn("the store no longer has all of a room's log", "log", c.base.log)
		c.fail(errDiverged)
	case result.Outcome == store.Behind:
		h.Metrics.Conflicts.WithLabelValues("behind").Inc()
		caughtUp, err := h.fold(c.base, result.Missed)
		if err != nil {
			c.fail(err)
			return
		}
		c.answers, c.swept, c.write.Keep = nil, false, 0 // Every request is decided again.
		c.install(caughtUp, false, now)
	case c.write.Record.ID != 0:
		c.install(logState{log: c.base.log, head: c.base.head.After(c.write.Record), state: c.next}, true, now)
	default:
		c.install(c.base, false, now)
	}
}

// install makes what the store has confirmed the room's state, replies, and starts the work that follows from it.
func (c *commit) install(stored logState, wrote bool, now int64) {
	r, s := c.room, stored.state
	r.mu.Lock()
	was, dropped := r.stored.state, r.dropped
	if r.stored, r.checkedAt = stored, time.Now(); s != was {
		r.wroteLast = wrote
	}
	if c.write.Keep != 0 {
		r.renewedAt = r.checkedAt
	}
	c.replyLocked(was, now)
	c.requests = c.requests[len(c.answers):]
	if dropped == nil {
		r.queue, r.commitQueued = slices.Concat(c.requests, r.queue), false
		r.scheduleCommitLocked()
		r.timer.set(r, s.Due(now), now)
		if s != was && (r.boardsWatched || changesRoom(was, s)) {
			r.scheduleFanOutLocked()
		}
	}
	var tasks []race.Task
	if dropped == nil && (r.wroteLast || c.swept) {
		tasks = r.claimTasksLocked(now)
	}
	r.mu.Unlock()
	if dropped != nil {
		c.fail(dropped)
		return
	}

	if wrote && s.Race != was.Race && s.Race > 1 {
		r.hub.spawn(func() { r.hub.warn("naming a room's latest race", r.hub.renewKeys(r.hub.ctx, s)) })
	}
	r.startTasks(s, tasks)
}

func (c *commit) fail(cause error) {
	c.room.drop(cause)
	for _, req := range c.requests {
		req.abandon(cause)
	}
}
