package hub

import (
	"sync"

	"fortyrace/server/internal/store"
)

// lanes keeps the rooms of a sharded store's nodes from waiting for each other. A lane commits
// one batch at a time, and has a goroutine only while it has work, as nodes come and go.
type lanes struct {
	store.Shards

	mu sync.Mutex
	// waiting has an entry for each lane that is running: the rooms for its next batch.
	waiting map[string][]*room
}

// newLanes returns nil for a store that is all in one place.
func newLanes(logs store.Logs) *lanes {
	if shards, ok := logs.(store.Shards); ok && shards.Sharded() {
		return &lanes{Shards: shards, waiting: map[string][]*room{}}
	}
	return nil
}

// dispatch hands each room to the lane of the log that it will write to. That is asked afresh
// for every commit, since a rematch begins another log and logs move between nodes.
func (h *Hub) dispatch(rooms []*room) {
	byLane := map[string][]*room{}
	for _, r := range rooms {
		lane := h.lanes.Lane(r.nextLog())
		byLane[lane] = append(byLane[lane], r)
	}
	for lane, rooms := range byLane {
		if wasIdle := h.lanes.add(lane, rooms); wasIdle {
			h.workers.Go(func() {
				var b batch
				for rooms := h.lanes.take(lane); rooms != nil; rooms = h.lanes.take(lane) {
					b.commit(h, rooms)
				}
			})
		}
	}
}

func (r *room) nextLog() string {
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.stored.state; s.Closed {
		return logName(r.code, s.Race+1)
	}
	return r.stored.log
}

func (l *lanes) add(lane string, rooms []*room) (wasIdle bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	waiting, running := l.waiting[lane]
	l.waiting[lane] = append(waiting, rooms...)
	return !running
}

// take returns a lane's next batch. After nil the lane is idle, and its goroutine must end.
func (l *lanes) take(lane string) []*room {
	l.mu.Lock()
	defer l.mu.Unlock()
	rooms := l.waiting[lane]
	if l.waiting[lane] = nil; rooms == nil {
		delete(l.waiting, lane)
	}
	return rooms
}
