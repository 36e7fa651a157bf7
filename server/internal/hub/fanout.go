package hub

import "time"

// gather is how long changes collect between rounds of fan-out. After a quiet spell there is no wait.
const gather = 90 * time.Millisecond

// fanOutLoop brings every peer of the rooms that changed up to date. It sends
// only the latest state, so neither a crowd nor a slow reader delays a commit.
func (h *Hub) fanOutLoop() {
	var rooms []*room
	for h.toShow.wait(h.ctx.Done()) {
		began := time.Now()
		rooms = h.toShow.take(rooms)
		now := h.Clock.Now()
		for _, r := range rooms {
			r.fanOut(now)
		}
		h.pause(gather - time.Since(began))
	}
}

// changed lists the room for the next round. It needs the room's lock.
func (r *room) changed() {
	if !r.showing && len(r.players)+len(r.spectators) > 0 {
		r.showing = true
		r.hub.toShow.add(r)
	}
}

func (r *room) fanOut(now int64) {
	r.mu.Lock()
	r.showing = false
	view, players, spectators := r.scene(now), r.players, r.spectators
	r.mu.Unlock()

	skipped := false
	for _, peers := range [][]*Peer{players, spectators} {
		for _, p := range peers {
			if p.socket.Backlogged() {
				skipped = true
			} else {
				p.show(view)
			}
		}
	}
	if skipped {
		r.showAgain()
	}
}

// showAgain asks for another round, for a peer that missed one.
func (r *room) showAgain() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.changed()
}
