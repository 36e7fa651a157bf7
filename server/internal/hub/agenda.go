package hub

import (
	"slices"
	"sync"
	"time"
)

// earlyBy is how far ahead of its time a room is taken along with others, to save the loop a waking.
const earlyBy = 20 * time.Millisecond

// agenda is the rooms that the fan-out loop has yet to visit, each at its time.
type agenda struct {
	mu     sync.Mutex
	visits []visit
	// timer is set for first, the earliest of the visits.
	timer *time.Timer
	first time.Time
}

type visit struct {
	room *room
	at   time.Time
}

func newAgenda() *agenda { return &agenda{timer: time.NewTimer(0)} }

func (a *agenda) add(r *room, at time.Time) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.visits) == 0 || at.Before(a.first) {
		a.wakeAt(at)
	}
	a.visits = append(a.visits, visit{r, at})
}

// wakeAt needs mu.
func (a *agenda) wakeAt(at time.Time) {
	a.first = at
	a.timer.Reset(time.Until(at))
}

// wait reports false once done is closed.
func (a *agenda) wait(done <-chan struct{}) bool {
	select {
	case <-a.timer.C:
		return true
	case <-done:
		return false
	}
}

// take returns the rooms whose time has come, reusing a slice.
func (a *agenda) take(spare []*room) []*room {
	clear(spare)
	rooms, limit := spare[:0], time.Now().Add(earlyBy)
	a.mu.Lock()
	defer a.mu.Unlock()
	a.visits = slices.DeleteFunc(a.visits, func(v visit) bool {
		if v.at.After(limit) {
			return false
		}
		rooms = append(rooms, v.room)
		return true
	})
	if len(a.visits) > 0 {
		a.wakeAt(slices.MinFunc(a.visits, func(v, w visit) int { return v.at.Compare(w.at) }).at)
	}
	return rooms
}
