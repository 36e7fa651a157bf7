package hub

import (
	"context"
	"strconv"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

// Every server notes in the store, at each heartbeat, that it is running and can reach all of the store. A gap between
// those notes is an outage, and whoever finds one records it for the others. A room learns of it with its next
// commit, before any deadline is taken. Nothing that a player does or leaves undone has a part in this.

const (
	// outageSet has the time of the last note under lastSeen, and each outage's end under its beginning.
	outageSet = "live/outages"
	lastSeen  = "seen"
	// minOutage is the longest gap, in milliseconds, that isn't an outage: three heartbeats.
	minOutage = 6_000
	// keptOutages is how many are remembered. A room with a grace period running is woken within minutes of each.
	keptOutages = 32
)

// uptime is what a server knew at its last note. It never changes once it is made.
type uptime struct {
	notedAt int64
	// outages are in order.
	outages []race.Outage
}

// overdue reports whether the time since the last note is on its way to becoming an outage.
func (u *uptime) overdue(now int64) bool { return now-u.notedAt > minOutage/2 }

// since returns the outages of a room that was last reached at some time. The time since the
// last note is one too, because a room may be committed before this server has found the gap.
func (u *uptime) since(reachedAt, now int64) (outages []race.Outage) {
	add := func(o race.Outage) {
		if o.From = max(o.From, reachedAt); o.To-o.From > minOutage {
			outages = append(outages, o)
		}
	}
	if now-reachedAt > minOutage {
		for _, o := range u.outages {
			add(o)
		}
		add(race.Outage{From: u.notedAt, To: now})
	}
	return outages
}

// interrupt tells the room of the outages since it was last reached. That leaves out the loss of a node that it isn't on.
func (c *commit) interrupt(now int64) {
	for _, o := range c.room.hub.uptime.Load().since(max(c.reachedAt, c.next.At), now) {
		next, entries := race.Interrupt(c.next, o)
		c.next, c.write.Record.Data = next, race.Encode(c.write.Record.Data, entries)
	}
}

// watchOutages logs no failure, since the leases report a store that is away.
func (h *Hub) watchOutages() { _ = h.noteUptime(h.ctx) }

func (h *Hub) noteUptime(ctx context.Context) error {
	now := h.Clock.Now()
	if h.lanes != nil {
		// Nothing is due at time 0, but every node is asked.
		if _, err := h.Store.Claim(ctx, 0, 0, 1); err != nil {
			return err
		}
	}
	held, err := h.Store.Range(ctx, outageSet, 0, maxServers)
	if err != nil {
		return err
	} else if h.Clock.Now()-now > minOutage/2 {
		return context.DeadlineExceeded // What was read, or the time, is too old to compare.
	}
	seenAt, outages := readOutages(held, now)
	notes := []store.Ranked{{Member: lastSeen, Score: now}}
	// A store with no note is new, or restored from a backup. Either way none of its rooms has been reached lately.
	if now-seenAt > minOutage {
		outages = append(outages, race.Outage{From: seenAt, To: now})
		notes = append(notes, store.Ranked{Member: strconv.FormatInt(seenAt, 10), Score: now})
	}
	if err := h.Store.Rank(ctx, outageSet, h.Retention, notes...); err != nil {
		return err
	}
	h.uptime.Store(&uptime{now, outages})
	if extra := len(outages) - keptOutages; extra > 0 {
		return h.Store.Trim(ctx, outageSet, outages[extra].To)
	}
	return nil
}

// readOutages leaves out any that lie ahead, as they do after the store's clock has been put back.
func readOutages(held []store.Ranked, now int64) (seenAt int64, outages []race.Outage) {
	for _, m := range held {
		if m.Member == lastSeen {
			seenAt = m.Score
		} else if from, err := strconv.ParseInt(m.Member, 10, 64); err == nil && m.Score <= now+minOutage {
			outages = append(outages, race.Outage{From: from, To: m.Score})
		}
	}
	return seenAt, outages
}
