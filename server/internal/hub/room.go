package hub

import (
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
)

// room is a room in this server's memory. It has no goroutine of its own, but while it has a crowd to show.
//
// Its concurrency contract is this:
//
//   - hub, code and loaded never change. usedAt and callers are guarded by Hub.mu, boards has a lock
//     of its own, and every other field is guarded by mu. A method whose name ends in Locked needs mu held, or on a Peer, Peer.mu.
//   - Anyone may add a request to queue. While commitQueued is set the room has exactly one committer, which takes
//     the whole queue and puts back what it has no time for: the commit loop or, on a sharded store, the lane that the loop handed it to for this commit.
//     In the same way the room is in the fan-out loop's hands exactly once while fanOutQueued is set.
//   - The room has one state, in stored, and the store has confirmed it. The loader sets it once,
//     and from then on only the committer does. What that has decided but not yet stored lives
//     in its commit, out of everyone else's sight. A State never changes, so it may be used after unlocking.
//   - The committer holds mu while it sets a new state and sends the replies that led to it. So nobody
//     can show a peer the effect of its message before the reply, and whatever a client does on
//     reading a reply finds the new state.
//   - players, spectators, chat and talk are replaced and never changed, so they too may be used after unlocking.
//   - Locks are taken in the order Hub.mu, room.mu, Peer.mu, and then those of boards, the two queues, the lanes
//     or a Socket. None is held while waiting for the store or for a core.
//   - A panic drops the room that it happened for (see guard). So a lock that is held over a call into
//     package race or a Socket is released by defer.
//   - Once dropped is set the room is dead: it takes no requests and no peers. Whoever wants it next loads it afresh.
type room struct {
	hub  *Hub
	code string
	// loaded is closed once the room has a state, or has been dropped.
	loaded chan struct{}
	// usedAt is when there was last a reason to keep the room in memory, and callers counts those who wait on it now.
	usedAt  int64
	callers int
	boards  boardCache

	mu sync.Mutex
	// stored has a nil state while the room loads.
	stored logState
	// wroteLast means that the log's last record is this server's, which makes its tasks this server's too.
	wroteLast                  bool
	queue                      []request
	commitQueued, fanOutQueued bool
	// checkedAt is when the store last confirmed the head, renewedAt when this server last put the log's expiry off,
	// and shownAt the last round of the fan-out loop.
	checkedAt, renewedAt, shownAt time.Time
	// reachedAt is the store's time of the last commit that it confirmed, up to which the room knows of every outage.
	reachedAt int64
	// boardsWatched is set once anyone has asked for a board.
	boardsWatched bool
	// crowdRunning means that the room has a crowdLoop, and crowdDue that this has another round to do.
	crowdRunning, crowdDue bool
	players, spectators    []*Peer
	audience               audience
	// chat is for newcomers, and talk for the peers that are here.
	chat         []chatLine
	talk         []utterance
	timer        deadlineTimer
	runningTasks []race.Task
	unsubscribe  func()
	// dropped says why the room left memory.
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
	// seq, moves and arrived are set for a move message.
	seq, moves int
	arrived    time.Time
	// swept marks a wake-up from the due index.
	swept bool
	// background marks a request that no visitor made, and so doesn't keep the room in memory.
	background bool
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
		r.enqueueLocked(req)
	}
	r.mu.Unlock()
	if dropped != nil {
		req.abandon(dropped)
	}
}

func (r *room) enqueueLocked(req request) {
	r.queue = append(r.queue, req)
	r.scheduleCommitLocked()
}

// scheduleCommitLocked hands the room to the commit loop if it has work: requests, or a successor to open.
func (r *room) scheduleCommitLocked() {
	if s := r.stored.state; s != nil && !r.commitQueued && (len(r.queue) > 0 || s.Closed) {
		r.commitQueued = true
		r.hub.commits.add(r)
	}
}

func (r *room) state() *race.State {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.stored.state
}

func (r *room) peersLocked() int { return len(r.players) + len(r.spectators) }

// check makes the room catch up with the store and the clock.
func (r *room) check() {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.dropped == nil && len(r.queue) == 0 {
		r.enqueueLocked(request{command: race.Tick{}})
	}
}

// guard runs work for the room, and drops the room if that panics. The caller holds no lock.
func (r *room) guard(doing string, work func()) {
	if err := panics.Catch(r.hub.Log, doing, work); err != nil {
		r.hub.Log.Error("a room is dropped after a panic", "room", r.code)
		r.drop(err)
	}
}

// drop is the one answer to every kind of trouble: forget the room and send
// its sockets away. Clients come back, and resend what the log lacks.
// It follows panics too, so it relies neither on the state nor on any socket.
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
	s := r.stored.state
	r.dropped, r.queue, r.players, r.spectators = cause, nil, nil, nil
	r.timer.stop()
	r.mu.Unlock()
	if s != nil && slices.ContainsFunc(s.Members, func(m *race.Member) bool { return m != nil && m.Online && m.Server == h.id }) {
		h.mu.Lock()
		h.orphans[r.code] = true
		h.mu.Unlock()
	}

	for _, req := range queue {
		req.abandon(cause)
	}
	for _, p := range peers {
		_ = panics.Catch(h.Log, "closing a socket", func() { p.disconnect(cause) }) // The others must still be closed.
	}
	if unsubscribe != nil {
		unsubscribe()
	}
}

// abandon ends a request whose outcome is unknown. A move gets no reply: its socket is closing.
// It does no harm to a request that has been answered.
func (req request) abandon(cause error) {
	if req.answer != nil {
		select {
		case req.answer <- answer{err: cause}:
		default:
		}
	} else if req.peer != nil {
		req.peer.answered()
	}
}
