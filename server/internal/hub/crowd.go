package hub

import (
	"time"

	"fortyrace/server/internal/fair"
)

const (
	// fewSpectators are shown a room by the fan-out loop itself. More are a crowd.
	fewSpectators = 16
	// crowdRest times the work of a crowd's round passes before its next, so one crowd has at most a third of a core.
	crowdRest = 2
)

// scheduleCrowd asks for a round for the peers that the fan-out loop has no time for. A room has a
// goroutine for that while it has such rounds, so that no other room waits for them.
func (r *room) scheduleCrowd() {
	r.mu.Lock()
	running := r.crowdRunning
	r.crowdDue, r.crowdRunning = true, true
	r.mu.Unlock()
	if !running {
		r.hub.spawn(func() { r.guard("showing a room to its crowd", r.crowdLoop) })
	}
}

func (r *room) crowdLoop() {
	h := r.hub
	// All crowds together are one caller, who shares the cores with the visitors that have heavy work.
	ctx := fair.For(h.ctx, fair.Caller{Address: "crowds", Guest: r.code})
	for r.takeCrowdRound() {
		var worked time.Duration
		err := h.Cores.Run(ctx, func(core *fair.Core) error {
			r.showCrowd(core)
			worked = core.Worked()
			return nil
		})
		if err != nil {
			return // The hub has closed.
		}
		select {
		case <-time.After(crowdRest * worked):
		case <-ctx.Done():
		}
	}
}

// takeCrowdRound reports whether a round is due. If none is, the loop must end.
func (r *room) takeCrowdRound() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.crowdRunning, r.crowdDue = r.crowdDue, false
	return r.crowdRunning
}

func (r *room) showCrowd(core *fair.Core) {
	r.mu.Lock()
	view, players, spectators, boardsWatched := r.snapshotLocked(r.hub.Clock.Now()), r.players, r.spectators, r.boardsWatched
	r.mu.Unlock()
	if boardsWatched {
		view.boards(r) // Later in the round, the cache may have moved on to a newer state.
	}

	skipped := false
	for _, peers := range [][]*Peer{players, spectators} {
		for _, p := range peers {
			if !core.Pause() {
				return
			}
			if p.socket.Backlogged() || !p.show(view, everyBoard) {
				skipped = true
			}
		}
	}
	if skipped {
		r.scheduleFanOut()
	}
}
