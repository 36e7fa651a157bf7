package hub

import (
	"slices"
	"sync"
	"time"
)

// earlyBy is how far ahead of its time a room is taken along with others, to save the loop a waking.
const earlyBy = 20 * time.Millisecond

// fanOutQueue holds the rooms that are due a round of the fan-out loop, each at its own time.
type fanOutQueue struct {
	mu     sync.Mutex
	rounds []round
	// timer is set for first, the earliest of the rounds.
	timer *time.Timer
	first time.Time
}

type round struct {
	room *room
	at   time.Time
}

func newFanOutQueue() *fanOutQueue { return &fanOutQueue{timer: time.NewTimer(0)} }

func (q *fanOutQueue) add(r *room, at time.Time) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.rounds) == 0 || at.Before(q.first) {
		q.resetTimerLocked(at)
	}
	q.rounds = append(q.rounds, round{r, at})
}

func (q *fanOutQueue) resetTimerLocked(at time.Time) {
	q.first = at
	q.timer.Reset(time.Until(at))
}

// wait reports false once done is closed.
func (q *fanOutQueue) wait(done <-chan struct{}) bool {
	select {
	case <-q.timer.C:
		return true
	case <-done:
		return false
	}
}

// take returns the rooms whose time has come, reusing a slice.
func (q *fanOutQueue) take(spare []*room) []*room {
	clear(spare)
	rooms, limit := spare[:0], time.Now().Add(earlyBy)
	q.mu.Lock()
	defer q.mu.Unlock()
	q.rounds = slices.DeleteFunc(q.rounds, func(v round) bool {
		if v.at.After(limit) {
			return false
		}
		rooms = append(rooms, v.room)
		return true
	})
	if len(q.rounds) > 0 {
		q.resetTimerLocked(slices.MinFunc(q.rounds, func(v, w round) int { return v.at.Compare(w.at) }).at)
	}
	return rooms
}
