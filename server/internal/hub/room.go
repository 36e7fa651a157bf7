package hub

import (
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// room is a room in this server's memory. It has no goroutine of its own.
type room struct {
	hub    *Hub
	code   string
	loaded chan struct{}
	// usedAt is guarded by the hub's lock.
	usedAt int64

	// Once loaded, only the commit loop touches these.
	tail      tail
	wroteLast bool

	mu sync.Mutex
	// state is the latest that the store is known to hold. It is nil while loading.
	state *race.State
	// told is ahead of state while replies go out, which a quick client may already be acting on.
	told  *race.State
	queue []request
	// committing and showing are set while the room is listed for, or in, that loop.
	committing, showing bool
	checkedAt, shownAt  time.Time
	// followed is set once anyone has asked for a board.
	followed bool
	// players and spectators are replaced, never changed, so a copy may be used unlocked.
	players, spectators []*Peer
	audience            audience
	chat                []protocol.Chat
	alarm               alarm
	chores              map[race.Chore]bool
	unsubscribe         func()
	// dropped says why the room left memory. Whoever wants it next loads it afresh.
	dropped error
}

// request is a command on its way to the store. Its outcome goes to answer if
// there is one, or else to peer if there is one.
type request struct {
	// command is nil for a message that is refused already, but must keep its place among the replies.
	command race.Command
	refusal error
	peer    *Peer
	answer  chan<- answer
	// seq and arrived are set for a move message.
	seq     int
	arrived time.Time
	// swept marks a wake-up from the due index.
	swept bool
}

type answer struct {
	state *race.State
	err   error
}

func newRoom(h *Hub, code string) *room {
	return &room{hub: h, code: code, loaded: make(chan struct{})}
}

func (r *room) submit(req request) {
	r.mu.Lock()
	dropped := r.dropped
	if dropped == nil {
		r.enqueue(req)
	}
	r.mu.Unlock()
	if dropped != nil {
		req.abandon(dropped)
	}
}

// enqueue needs the room's lock.
func (r *room) enqueue(req request) {
	r.queue = append(r.queue, req)
	r.enlist(r.state != nil)
}

// enlist hands the room to the commit loop, if wanted and it isn't there yet. It needs the room's lock.
func (r *room) enlist(wanted bool) {
	if wanted && !r.committing {
		r.committing = true
		r.hub.toCommit.add(r)
	}
}

// check has the room catch up with the store and the clock.
func (r *room) check() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped == nil && len(r.queue) == 0 {
		r.enqueue(request{command: race.Tick{}})
	}
}

// drop is the one answer to every kind of trouble: forget the room and send
// its sockets away. Clients come back, and resend what the log lacks.
func (r *room) drop(cause error) {
	h := r.hub
	h.mu.Lock()
	if h.rooms[r.code] == r {
		delete(h.rooms, r.code)
	}
	h.mu.Unlock()

	r.mu.Lock()
	if r.dropped != nil {
		r.mu.Unlock()
		return
	}
	queue, peers, unsubscribe := r.queue, slices.Concat(r.players, r.spectators), r.unsubscribe
	orphaned := r.state != nil && slices.ContainsFunc(r.state.Members, func(m *race.Member) bool { return m.Online && m.Server == h.id })
	r.dropped, r.queue, r.players, r.spectators = cause, nil, nil, nil
	r.alarm.stop()
	r.mu.Unlock()
	if orphaned {
		h.mu.Lock()
		h.orphans[r.code] = true
		h.mu.Unlock()
	}

	for _, req := range queue {
		req.abandon(cause)
	}
	for _, p := range peers {
		p.dismiss(cause)
	}
	if unsubscribe != nil {
		unsubscribe()
	}
}

// abandon ends a request whose outcome is unknown. A move gets no reply: its socket is closing.
func (req request) abandon(cause error) {
	if req.answer != nil {
		req.answer <- answer{err: cause}
	} else if req.peer != nil {
		req.peer.answered()
	}
}

// roomList is the rooms that the commit loop has yet to visit.
type roomList struct {
	mu    sync.Mutex
	rooms []*room
	added chan struct{}
}

func newRoomList() roomList { return roomList{added: make(chan struct{}, 1)} }

func (l *roomList) add(r *room) {
	l.mu.Lock()
	l.rooms = append(l.rooms, r)
	first := len(l.rooms) == 1
	l.mu.Unlock()
	if first {
		select {
		case l.added <- struct{}{}:
		default:
		}
	}
}

// wait reports false once done is closed.
func (l *roomList) wait(done <-chan struct{}) bool {
	select {
	case <-l.added:
		return true
	case <-done:
		return false
	}
}

// take returns the rooms, in exchange for a slice to reuse.
func (l *roomList) take(spare []*room) []*room {
	clear(spare)
	l.mu.Lock()
	defer l.mu.Unlock()
	rooms := l.rooms
	l.rooms = spare[:0]
	return rooms
}
