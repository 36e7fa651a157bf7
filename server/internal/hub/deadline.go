package hub

import (
	"context"
	"errors"
	"slices"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A room's next deadline is in the store's due index, which every server
// sweeps, so it is met even if no server holds the room. The index may be early,
// and is never more than a little late. These are milliseconds.
const (
	// timerLead lets the timer of a server that holds the room come first, and taskLead a task that is under way.
	timerLead = 250
	taskLead  = 2_000
	// presenceCheck wakes a race whose players may have lost their server, which alone could say so.
	presenceCheck = 60_000
	// damagedRetry leaves an unreadable log for a repair or a mended version to find.
	damagedRetry = 3_600_000
)

// graceRenewal is how often a saved room's log gets its race.LogGrace again while a socket is open, which its expiry would close.
const graceRenewal = 10 * time.Minute

// schedule adds the due time and the expiry to a write. Ordinary moves, most of all writes, need neither.
func (c *commit) schedule(now int64) {
	was, s := c.base.state, c.next
	if s.Phase == "" {
		return
	}
	changed := s.RoomVersion != was.RoomVersion
	// A night's log is kept whole through its breaks, as it holds the deadline of the next round.
	if retention, booked := c.room.hub.Retention, s.Booked(now); s.Saved() && booked == 0 && (s != was || c.renew) {
		c.write.Keep = min(race.LogGrace, retention)
	} else if changed {
		c.write.Keep = retention + booked
	}

	due := s.Due(0)
	if !changed && !c.swept {
		if before := was.Due(0); due == before || before > now && due > before {
			return
		}
	}
	switch {
	case due > now:
		due += timerLead
	case due != 0:
		due = now + taskLead
	default:
		due = store.Never
	}
	if needsPresenceCheck(s) && (due == store.Never || due > now+presenceCheck) {
		due = now + presenceCheck
	}
	if at := c.room.hub.recheckAt(s, now); at != store.Never && (due == store.Never || due > at) {
		due = at
	}
	c.write.Due = due
}

// needsPresenceCheck reports whether a race's end may depend on noticing that its players' server has died.
func needsPresenceCheck(s *race.State) bool {
	online := func(m *race.Member) bool { return m.Online && m.Server != "" }
	return s.Phase == protocol.Racing && !s.Solo() && slices.ContainsFunc(s.Members, online)
}

// Wake brings the room of a log that has fallen due up to date, and sets the log's next due time.
func (h *Hub) Wake(ctx context.Context, log string) error {
	code, number := parseLogName(log)
	// This comes first, so that the log stays due until it has succeeded.
	recheckAt, err := h.recheck(ctx, code, number)
	if err != nil {
		return err
	}
	s, err := h.await(ctx, code, request{command: race.Tick{}, swept: true, background: true})
	switch {
	case errors.Is(err, errNewer):
		return nil // It stays due, until a server that can read it claims it.
	case err != nil && Refusal(err) == errDamaged:
		return h.park(ctx, log, h.Clock.Now()+damagedRetry)
	case errors.Is(err, race.ErrNoRoom), err == nil && s.Race != number:
		return h.park(ctx, log, recheckAt)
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

// onDeadline only queues a request, so the deadline is met by the committer and under its guard.
func (r *room) onDeadline() {
	r.mu.Lock()
	r.timer.at = 0
	r.mu.Unlock()
	r.submit(request{command: race.Tick{}})
}
