package hub

import (
	"slices"
	"time"

	"fortyrace/server/internal/race"
)

// fanOutDelay is how long a room's changes collect at most.
const fanOutDelay = 90 * time.Millisecond

// fanOutLoop brings every peer of the rooms that changed up to date. It sends
// only the latest state, so neither a crowd nor a slow reader delays a commit.
func (h *Hub) fanOutLoop() {
	var rooms []*room
	for h.fanOuts.wait(h.ctx.Done()) {
		rooms = h.fanOuts.take(rooms)
		now := h.Clock.Now()
		for _, r := range rooms {
			r.guard("showing a room", func() { r.fanOut(now) })
		}
	}
}

// changesRoom reports whether there is more to show than a board, which for most moves there isn't.
func changesRoom(was, s *race.State) bool {
	return s.Race != was.Race || s.RoomVersion != was.RoomVersion ||
		slices.ContainsFunc(s.Members, func(m *race.Member) bool { return m.CountVersion > was.Version })
}

// scheduleFanOutLocked queues the room for the fan-out loop. After a quiet spell a small
// room doesn't wait, unless the server is busy: then its news may merge, or leave with an ack.
// A crowd always waits, as each round saved is a write to them all.
func (r *room) scheduleFanOutLocked() {
	if r.fanOutQueued || r.peersLocked() == 0 {
		return
	}
	from := r.shownAt
	if len(r.spectators) > smallAudience || r.hub.busy.Load() {
		from = time.Now()
	}
	r.fanOutQueued = true
	r.hub.fanOuts.add(r, from.Add(fanOutDelay))
}

// fanOut shows a room to its players and to a few spectators. What would take longer is left to showCrowd.
func (r *room) fanOut(now int64) {
	r.mu.Lock()
	r.fanOutQueued, r.shownAt = false, time.Now()
	view, players, spectators := r.snapshotLocked(now), r.players, r.spectators
	r.mu.Unlock()

	skipped, crowd := false, len(spectators) > fewSpectators
	if crowd {
		spectators = nil
	}
	for _, peers := range [][]*Peer{players, spectators} {
		for _, p := range peers {
			if p.socket.Backlogged() {
				skipped = true
			} else if !p.show(view, fewBoards) {
				crowd = true
			}
		}
	}
	if skipped {
		r.scheduleFanOut()
	}
	if crowd {
		r.scheduleCrowd()
	}
}

// scheduleFanOut asks for another round, for a peer that missed one.
func (r *room) scheduleFanOut() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.scheduleFanOutLocked()
}
