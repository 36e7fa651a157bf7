package hub

import (
	"context"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
)

const (
	// lease is how long, in milliseconds, a silent server's players still count as online.
	lease      = 10_000
	leaseSet   = "live/servers"
	maxServers = 10_000
	// A server that couldn't reach the leases for leaseOutage presumes that the others couldn't
	// either, and gives them leaseRecovery to renew theirs.
	leaseOutage   = 2 * heartbeatPeriod
	leaseRecovery = 3 * heartbeatPeriod
)

// leaseWatch renews this server's lease, and marks offline the players of servers whose leases have run out.
// It belongs to one goroutine.
type leaseWatch struct {
	hub                  *Hub
	renewedAt, trustFrom time.Time
}

func newLeaseWatch(h *Hub) *leaseWatch { return &leaseWatch{hub: h, renewedAt: time.Now()} }

func (w *leaseWatch) check() {
	h := w.hub
	// States are taken before leases, so that a server named in one has its lease in the other.
	rooms := h.loaded()
	states := make([]*race.State, len(rooms))
	for i, r := range rooms {
		r.mu.Lock()
		states[i] = r.stored.state
		r.mu.Unlock()
	}
	live, err := h.liveServers(h.ctx)
	if err != nil {
		h.warn("the store doesn't answer", err)
		for _, r := range rooms {
			r.check() // Those whose logs are out of reach too send their sockets away.
		}
		return
	}
	if time.Since(w.renewedAt) > leaseOutage {
		w.trustFrom = time.Now().Add(leaseRecovery)
	}
	if w.renewedAt = time.Now(); w.renewedAt.Before(w.trustFrom) {
		return
	}
	for i, r := range rooms {
		if states[i] != nil {
			r.guard("checking a room's leases", func() { r.matchSeatsToLeases(states[i], live) })
		}
	}
}

// matchSeatsToLeases marks offline the seats on other servers that aren't live, unless the room has changed since s.
func (r *room) matchSeatsToLeases(s *race.State, live map[string]bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped != nil || r.stored.state.RoomVersion != s.RoomVersion {
		return
	}
	for _, m := range s.Members {
		if m.Online && m.Conn != "" && m.Server != r.hub.id && !live[m.Server] {
			r.enqueueLocked(request{command: race.Presence{Player: m.ID, Conn: m.Conn}})
		}
	}
}

func (h *Hub) renewLease(ctx context.Context) error {
	return h.Store.Rank(ctx, leaseSet, time.Hour, store.Ranked{Member: h.id, Score: h.Clock.Now() + lease})
}

func (h *Hub) liveServers(ctx context.Context) (map[string]bool, error) {
	if err := h.renewLease(ctx); err != nil {
		return nil, err
	}
	if err := h.Store.Trim(ctx, leaseSet, h.Clock.Now()); err != nil {
		return nil, err
	}
	leases, err := h.Store.Range(ctx, leaseSet, 0, maxServers)
	live := make(map[string]bool, len(leases))
	for _, l := range leases {
		live[l.Member] = true
	}
	return live, err
}

// RunningServers counts the servers of a store whose leases have not ended.
func RunningServers(ctx context.Context, leases store.Ranks, now int64) (int, error) {
	counts, err := leases.Below(ctx, leaseSet, now, store.MaxScore)
	if err != nil {
		return 0, err
	}
	return counts[1] - counts[0], nil
}
