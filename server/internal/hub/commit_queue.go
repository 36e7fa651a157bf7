package hub

import "sync"

// commitQueue holds the rooms that have requests for the commit loop.
type commitQueue struct {
	mu    sync.Mutex
	rooms []*room
	added chan struct{}
}

func newCommitQueue() commitQueue { return commitQueue{added: make(chan struct{}, 1)} }

func (q *commitQueue) add(r *room) {
	q.mu.Lock()
	q.rooms = append(q.rooms, r)
	first := len(q.rooms) == 1
	q.mu.Unlock()
	if first {
		select {
		case q.added <- struct{}{}:
		default:
		}
	}
}

// wait reports false once done is closed.
func (q *commitQueue) wait(done <-chan struct{}) bool {
	select {
	case <-q.added:
		return true
	case <-done:
		return false
	}
}

// take returns the rooms, in exchange for a slice to reuse.
func (q *commitQueue) take(spare []*room) []*room {
	clear(spare)
	q.mu.Lock()
	defer q.mu.Unlock()
	rooms := q.rooms
	q.rooms = spare[:0]
	return rooms
}
