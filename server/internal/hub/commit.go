package hub

import (
	"math/rand/v2"
	"slices"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

// usualRequests and usualRecord bound the memory that is kept from one commit for the next.
const usualRequests, usualRecord = 4, 256

// A commit decides at most commitWork of its room's requests, where a message of many moves counts as several.
// The rest wait for the next batch, so a room with a long queue doesn't keep the others waiting.
const commitWork, movesPerWork = 64, 8

// commit is one room's part of a batch: what was decided, and isn't stored yet.
// Even a refusal waits for the store, which confirms that it was decided on the latest state.
type commit struct {
	room     *room
	requests []request
	// answers are for the first of the requests. The rest wait for the next commit, which after a closed log is its successor's.
	answers []answer
	// base is what the requests were decided on, and next the state after them.
	base  logState
	next  *race.State
	write store.Append
	// swept means that a request came from the due index, and renew that a saved room's log is to get its hour again.
	swept, renew bool
	answeredAt   time.Time
	// reachedAt is the room's, until the store confirms the commit.
	reachedAt int64
}

// reset lets go of a commit's room. It keeps small buffers, so that the usual commit allocates none.
func (c *commit) reset() {
	answers, data := c.answers, c.write.Record.Data
	*c = commit{}
	if cap(answers) <= usualRequests && cap(data) <= usualRecord {
		clear(answers[:cap(answers)])
		c.answers, c.write.Record.Data = answers[:0], data[:0]
	}
}

// take moves a room's queue into an empty commit. It reports false for a room that has been dropped.
func (c *commit) take(r *room) bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped != nil {
		return false
	}
	c.room, c.requests, c.base, r.queue = r, r.queue, r.stored, nil
	c.reachedAt = r.reachedAt
	c.renew = r.peersLocked() > 0 && r.checkedAt.Sub(r.renewedAt) > graceRenewal
	return true
}

// decideAll works out the answers and the write.
func (c *commit) decideAll(now int64) {
	r := c.room
	c.next = c.base.state
	if closed := c.base.state; closed.Closed {
		c.base = emptyLog(r.code, closed.Race+1)
		c.next = c.base.state
		_ = c.decide(closed.Successor(), now) // An opening is never refused.
	}
	c.interrupt(now)
	work := 0
	for _, req := range c.requests {
		if c.next.Closed || work >= commitWork {
			break
		}
		work += 1 + req.moves/movesPerWork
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
		c.reachedAt = now
		c.install(logState{log: c.base.log, head: c.base.head.After(c.write.Record), state: c.next}, true, now)
	default:
		c.reachedAt = now
		c.install(c.base, false, now)
	}
}

// install makes what the store has confirmed the room's state, replies, and starts the work that follows from it.
func (c *commit) install(stored logState, wrote bool, now int64) {
	r, s := c.room, stored.state
	was, tasks, dropped := c.advance(stored, wrote, now)
	if dropped != nil {
		c.fail(dropped)
		return
	}
	if wrote && s.Race != was.Race && s.Race > 1 {
		h := r.hub
		h.spawn(func() {
			r.guard("renewing a room's keys", func() { h.warn("naming a room's latest race", h.renewKeys(h.ctx, s)) })
		})
	}
	r.startTasks(s, tasks)
}

// advance is the part of install that holds the room's lock. It returns the state before, and the tasks that it claimed.
func (c *commit) advance(stored logState, wrote bool, now int64) (was *race.State, tasks []race.Task, dropped error) {
	r, s := c.room, stored.state
	r.mu.Lock()
	defer r.mu.Unlock()
	was, r.reachedAt = r.stored.state, c.reachedAt
	if r.stored, r.checkedAt = stored, c.answeredAt; s != was {
		r.wroteLast = wrote
	}
	if c.write.Keep != 0 {
		r.renewedAt = r.checkedAt
	}
	c.replyLocked(was, now)
	if r.dropped != nil {
		c.requests = c.requests[len(c.answers):]
		return was, nil, r.dropped
	}
	c.requeueLocked()
	r.timer.set(r, s.Due(now), now)
	if s != was && (r.boardsWatched || changesRoom(was, s)) {
		r.scheduleFanOutLocked()
	}
	if r.wroteLast || c.swept {
		tasks = r.claimTasksLocked(now)
	}
	return was, tasks, nil
}

// requeueLocked gives the room back, with the requests that weren't answered at the front of its queue.
func (c *commit) requeueLocked() {
	r, unanswered := c.room, c.requests[len(c.answers):]
	if len(unanswered) > 0 {
		r.queue = append(unanswered, r.queue...)
	} else if r.queue == nil && cap(c.requests) <= usualRequests {
		clear(c.requests)
		r.queue = c.requests[:0]
	}
	c.requests, r.commitQueued = nil, false
	r.scheduleCommitLocked()
}

// fail drops the room. After a panic some of the requests may have been answered already.
func (c *commit) fail(cause error) {
	c.room.drop(cause)
	for _, req := range c.requests {
		req.abandon(cause)
	}
}
