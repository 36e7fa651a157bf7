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

const (
	heartbeatPeriod = 2 * time.Second
	// lease is how long, in milliseconds, a silent server's players still count as online.
	lease      = 10_000
	leaseSet   = "live/servers"
	maxServers = 10_000
	// headCheck is how often a quiet room looks for appends whose hint was lost.
	headCheck = 10 * time.Second
)

// heartbeat does the periodic work: it evicts idle rooms, renews this server's lease, and corrects who is online.
func (h *Hub) heartbeat() {
	h.lastMoves.Store(h.moves.Swap(0))
	rooms := slices.DeleteFunc(h.loaded(), h.evictIfIdle)

	// States are taken before leases, so that a server named in one has its lease in the other.
	states := make([]*race.State, len(rooms))
	phases := map[protocol.Phase]int{protocol.Lobby: 0, protocol.Countdown: 0, protocol.Racing: 0, protocol.Finished: 0}
	for i, r := range rooms {
		if states[i] = r.checkIfStale(); states[i] != nil && states[i].Phase != "" {
			phases[states[i].Phase]++
		}
	}
	for phase, n := range phases {
		h.Metrics.Rooms.WithLabelValues(string(phase)).Set(float64(n))
	}

	live, err := h.liveServers(h.ctx)
	if err != nil {
		h.warn("the store doesn't answer", err)
		for _, r := range rooms {
			r.check()
		}
		return
	}
	for i, r := range rooms {
		if states[i] != nil {
			r.reconcilePresence(states[i], live)
			r.publishSpectators()
		}
	}
	h.reloadOrphans()
}

// reloadOrphans brings rooms back into memory so that the next heartbeat marks their players offline.
func (h *Hub) reloadOrphans() {
	h.mu.Lock()
	orphans := h.orphans
	h.orphans = map[string]bool{}
	h.mu.Unlock()
	for code := range orphans {
		h.spawn(func() {
			if _, err := h.Room(h.ctx, code); err != nil && !slices.Contains([]protocol.Error{errDamaged, errNewer, race.ErrNoRoom}, Refusal(err)) {
				h.mu.Lock()
				defer h.mu.Unlock()
				h.orphans[code] = true
			}
		})
	}
}

func (h *Hub) renewLease(ctx context.Context) error {
	return h.Store.Rank(ctx, leaseSet, time.Hour, store.Ranked{Member: h.id, Score: h.Clock.Now() + lease})
}

// RunningServers counts the servers of a store that have not missed two heartbeats.
func RunningServers(ctx context.Context, leases store.Ranks, now int64) (int, error) {
	counts, err := leases.Below(ctx, leaseSet, now+lease-2*heartbeatPeriod.Milliseconds(), store.MaxScore)
	if err != nil {
		return 0, err
	}
	return counts[1] - counts[0], nil
}

func (h *Hub) liveServers(ctx context.Context) (map[string]bool, error) {
	if err := h.Clock.Sync(ctx); err != nil {
		return nil, err
	}
	if err := errors.Join(h.renewLease(ctx), h.Store.Trim(ctx, leaseSet, h.Clock.Now())); err != nil {
		return nil, err
	}
	leases, err := h.Store.Range(ctx, leaseSet, 0, maxServers)
	live := make(map[string]bool, len(leases))
	for _, l := range leases {
		live[l.Member] = true
	}
	return live, err
}

// checkIfStale checks the head of a quiet room, and returns the room's state: nil while it loads.
func (r *room) checkIfStale() *race.State {
	r.mu.Lock()
	s, stale := r.stored.state, r.peersLocked() > 0 && time.Since(r.checkedAt) > headCheck
	r.mu.Unlock()
	if stale {
		r.check()
	}
	return s
}

// reconcilePresence corrects who is online: by the sockets for seats on this server, and by the leases for the rest.
func (r *room) reconcilePresence(s *race.State, live map[string]bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped != nil || r.stored.state.RoomVersion != s.RoomVersion {
		return
	}
	for _, m := range s.Members {
		online := m.Online && (m.Conn == "" || live[m.Server])
		if m.Server == r.hub.id {
			online = slices.ContainsFunc(r.players, func(p *Peer) bool { return p.id == m.Conn })
		}
		if online != m.Online {
			r.enqueueLocked(request{command: race.Presence{Player: m.ID, Conn: m.Conn, Online: online}})
		}
	}
}
