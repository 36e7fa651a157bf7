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
	// alarmLead lets a holder's own timer come first, and choreLead a chore that is under way.
	alarmLead = 250
	choreLead = 2_000
	// seatAudit wakes a race whose players may have lost their server, which alone could say so.
	seatAudit = 60_000
	// damagedRetry leaves an unreadable log for a newer version to find.
	damagedRetry = 3_600_000
)

// schedule adds the due time and the retention to a write. Ordinary moves, most of all writes, need neither.
func (c *commit) schedule(now int64) {
	was, s := c.room.tail.state, c.next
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
		due += alarmLead
	case due != 0:
		due = now + choreLead
	default:
		due = store.Never
	}
	online := func(m *race.Member) bool { return m.Online && m.Server != "" }
	if s.Phase == protocol.Racing && !s.Solo() && slices.ContainsFunc(s.Members, online) && (due == store.Never || due > now+seatAudit) {
		due = now + seatAudit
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

// alarm is a room's local timer, there only for precision. It needs the room's lock.
type alarm struct {
	timer *time.Timer
	at    int64
}

// set leaves an earlier alarm be: most moves put a deadline off, and ringing early does no harm.
func (a *alarm) set(r *room, due, now int64) {
	if due == 0 || a.at > now && a.at <= due {
		return
	}
	a.at = due
	if wait := time.Duration(due-now+1) * time.Millisecond; a.timer == nil {
		a.timer = time.AfterFunc(wait, r.ring)
	} else {
		a.timer.Reset(wait)
	}
}

func (a *alarm) stop() {
	if a.timer != nil {
		a.timer.Stop()
	}
}

func (r *room) ring() {
	r.mu.Lock()
	r.alarm.at = 0
	r.mu.Unlock()
	r.submit(request{command: race.Tick{}})
}
