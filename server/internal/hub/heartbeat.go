package hub

import (
	"slices"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

const (
	heartbeatPeriod = 2 * time.Second
	// headCheck is how often a quiet room looks for appends whose hint was lost.
	headCheck = 10 * time.Second
)

// heartbeat does the periodic work that never waits for the store: it evicts idle rooms,
// has quiet ones checked, and corrects who is online on this server.
func (h *Hub) heartbeat() {
	h.lastMoves.Store(h.moves.Swap(0))
	phases := map[protocol.Phase]int{protocol.Lobby: 0, protocol.Countdown: 0, protocol.Racing: 0, protocol.Finished: 0}
	for _, r := range h.loaded() {
		r.guard("looking after a room", func() {
			if h.evictIfIdle(r) {
				return
			}
			if s := r.checkIfStale(); s != nil && s.Phase != "" {
				phases[s.Phase]++
				r.matchSeatsToSockets()
			}
		})
	}
	for phase, n := range phases {
		h.Metrics.Rooms.WithLabelValues(string(phase)).Set(float64(n))
	}
	h.reloadOrphans()
}

// syncClock can fail for a long time without harm, as the clock runs on from its last sample.
func (h *Hub) syncClock() { h.warn("reading the store's clock", h.Clock.Sync(h.ctx)) }

func (h *Hub) shareAudiences() {
	for _, r := range h.loaded() {
		r.guard("counting a room's spectators", r.publishSpectators)
	}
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

// checkIfStale checks the head of a quiet room, and returns the room's state: nil while it loads.
func (r *room) checkIfStale() *race.State {
	r.mu.Lock()
	s, stale := r.stored.state, r.peersLocked() > 0 && time.Since(r.checkedAt) > headCheck
	r.mu.Unlock()
	// While part of the store is away, this shows that the room's part isn't, so its grace periods run on.
	if stale || s != nil && r.hub.uptime.Load().overdue(r.hub.Clock.Now()) && s.InGrace() {
		r.check()
	}
	return s
}

// matchSeatsToSockets corrects who is online among the seats on this server.
func (r *room) matchSeatsToSockets() {
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, m := range r.stored.state.Members {
		if m.Server != r.hub.id || r.dropped != nil {
			continue
		}
		if online := slices.ContainsFunc(r.players, func(p *Peer) bool { return p.id == m.Conn }); online != m.Online {
			r.enqueueLocked(request{command: race.Presence{Player: m.ID, Conn: m.Conn, Online: online}})
		}
	}
}
