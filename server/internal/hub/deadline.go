package hub

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A room's next deadline is in the store's due index, which every server
// sweeps, so it is met even if no server holds the room. The index may be early,
// never more than a little late. Milliseconds, unless typed.
const (
	sweepPeriod = 500 * time.Millisecond
	sweepBatch  = 128
	// sweepRetry is how soon a log is due again if its sweeper dies.
	sweepRetry = 5_000
	// timerLead lets a holder's own timer come first, and taskLead a task that is under way.
	timerLead = 250
	taskLead  = 2_000
	// presenceCheck wakes a race whose players may have lost their server, which alone could say so.
	presenceCheck = 60_000
	// damagedRetry leaves an unreadable log for a newer version to find.
	damagedRetry = 3_600_000
)

// schedule adds the due time and the retention to a write. Ordinary moves, most of all writes, need neither.
func (c *commit) schedule(now int64) {
	was, s := c.base.state, c.next
	if s.Phase == "" {
		return
	}
	due := s.Due(0)
	if s.RoomVersion != was.RoomVersion {
		c.write.Keep = c.room.hub.Retention
	} else if before := was.Due(0); !c.swept && (due == before || before > now && due > before) {
		return
	}
	switch {
	case due > now:
		due += timerLead
	case due != 0:
		due = now + taskLead
	default:
		due = store.Never
	}
	online := func(m *race.Member) bool { return m.Online && m.Server != "" }
	if s.Phase == protocol.Racing && !s.Solo() && slices.ContainsFunc(s.Members, online) && (due == store.Never || due > now+presenceCheck) {
		due = now + presenceCheck
	}
	c.write.Due = due
}

func (h *Hub) sweep() {
	for {
		now := h.Clock.Now()
		logs, err := h.Store.Claim(h.ctx, now, now+sweepRetry, sweepBatch)
		var wakes sync.WaitGroup
		for _, log := range logs {
			wakes.Go(func() { h.warn("waking a room", h.wake(h.ctx, log), "log", log) })
		}
		wakes.Wait()
		if err != nil || len(logs) < sweepBatch {
			return // The heartbeat reports a store that is away.
		}
	}
}

func (h *Hub) wake(ctx context.Context, log string) error {
	code, number := parseLogName(log)
	s, err := h.await(ctx, code, request{command: race.Tick{}, swept: true})
	switch {
	case err != nil && Refusal(err) == errDamaged:
		return h.park(ctx, log, h.Clock.Now()+damagedRetry)
	case errors.Is(err, race.ErrNoRoom), err == nil && s.Race != number:
		return h.park(ctx, log, store.Never)
	}
	return err
}

// park sets the due time of a log that no room will write to.
func (h *Hub) park(ctx context.Context, log string, due int64) error {
	records, err := h.Store.Read(ctx, log)
	if err != nil {
		return err
	}
	return h.Store.Append(ctx, []store.Append{{Log: log, Head: store.Head{}.After(records...), Due: due}})[0].Err
}

// deadlineTimer is a room's local timer. The due index would meet the deadline without it, only less precisely.
type deadlineTimer struct {
	timer *time.Timer
	at    int64
}

// set leaves an earlier time in place: most moves put a deadline off, and firing early does no harm.
func (t *deadlineTimer) set(r *room, due, now int64) {
	if due == 0 || t.at > now && t.at <= due {
		return
	}
	t.at = due
	if wait := time.Duration(due-now+1) * time.Millisecond; t.timer == nil {
		t.timer = time.AfterFunc(wait, r.onDeadline)
	} else {
		t.timer.Reset(wait)
	}
}

func (t *deadlineTimer) stop() {
	if t.timer != nil {
		t.timer.Stop()
	}
}

func (r *room) onDeadline() {
	r.mu.Lock()
	r.timer.at = 0
	r.mu.Unlock()
	r.submit(request{command: race.Tick{}})
}
