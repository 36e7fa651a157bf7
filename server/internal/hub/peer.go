package hub

import (
	"context"
	"crypto/rand"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// maxPending is how many of a socket's messages may await the store before it is read no further.
const maxPending = 256

// Socket is the hub's end of a connection. None of its methods may block or call the hub.
type Socket interface {
	// Send may keep the frame, but doesn't change it.
	Send(frame []byte)
	// SendAll is Send for several frames, in one write. It doesn't keep the slice.
	SendAll(frames [][]byte)
	// Backlogged reports whether earlier frames are still waiting to leave.
	Backlogged() bool
	Close(code int, reason string)
}

// Peer is one socket in one room.
type Peer struct {
	room   *room
	socket Socket
	// id is the connection's, as logged with a seat. A spectator has none.
	id     string
	person race.Person
	// caller is whom the peer's work is charged to.
	caller fair.Caller
	viewer race.Viewer
	// pending counts the messages that await the store, and freed wakes a reader that waits for one to be answered.
	pending atomic.Int32
	freed   chan struct{}

	// These are guarded by the room's lock. chargedRace is the last race whose rematch the peer was charged for.
	gone        bool
	chargedRace int

	// mu keeps the peer's frames in order, and guards the fields below.
	mu    sync.Mutex
	shown shown
	watch protocol.Watch
	// heard is the number of the last utterance that the peer is past.
	heard int
}

// Join seats a player's socket, and sends its welcome.
func (h *Hub) Join(ctx context.Context, code string, player race.Person, socket Socket) (*Peer, error) {
	p := &Peer{socket: socket, id: rand.Text()[:12], person: player, viewer: race.Viewer{Player: player.ID}}
	p.freed = make(chan struct{}, 1)
	return p.enter(ctx, h, code, race.Join{Person: player, Conn: p.id, Server: h.id})
}

// Spectate adds a spectator's socket, and sends its welcome. The person may be nobody.
func (h *Hub) Spectate(ctx context.Context, code string, byWatchCode bool, person race.Person, socket Socket) (*Peer, error) {
	p := &Peer{socket: socket, person: person, viewer: race.Viewer{ByWatchCode: byWatchCode}}
	return p.enter(ctx, h, code, race.Tick{})
}

func (p *Peer) enter(ctx context.Context, h *Hub, code string, command race.Command) (*Peer, error) {
	p.caller = fair.CallerOf(ctx)
	s, err := h.await(ctx, code, request{command: command, peer: p})
	if err == nil {
		err = h.compute(ctx, s.HistoryMoves(p.viewer), p.welcome)
	}
	if err != nil {
		if p.room != nil {
			p.Leave()
		}
		return nil, err
	}
	return p, nil
}

func (p *Peer) spectator() bool { return p.id == "" }

// attachLocked lists a peer in its room.
func (r *room) attachLocked(p *Peer) error {
	switch {
	case r.dropped != nil || p.gone:
		return r.dropped
	case !p.spectator():
		r.players = append(slices.Clip(r.players), p)
		return nil
	}
	if err := r.admitsSpectatorLocked(); err != nil {
		return err
	}
	r.spectators = append(slices.Clip(r.spectators), p)
	r.countSpectatorsLocked(false)
	return nil
}

// welcome sends a peer's first frame. It can be large, so no loop waits while it is made.
func (p *Peer) welcome() error {
	return panics.Catch(p.room.hub.Log, "welcoming a socket", p.sendWelcome)
}

func (p *Peer) sendWelcome() {
	r := p.room
	r.mu.Lock()
	view, chat := r.snapshotLocked(r.hub.Clock.Now()), r.chat
	r.mu.Unlock()

	s := view.state
	welcome := s.Welcome(p.viewer, view.now)
	welcome.You, welcome.Build, welcome.Room.Spectators = p.person.ID, r.hub.Build, view.spectators
	welcome.Chat, welcome.Removed = p.backlog(s, chat), s.Banned(p.person.ID)
	p.begin(view, protocol.Encode(welcome), welcome.Board != nil)
	if p.spectator() || p.keepsSeat(s) {
		r.scheduleFanOut()
	}
}

// begin sends a welcome, and notes that the peer has been shown its snapshot.
func (p *Peer) begin(view *snapshot, welcome []byte, dealt bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s := view.state
	p.shown = shown{race: s.Race, room: s.RoomVersion, counts: s.Version, spectators: view.spectators, dealt: dealt}
	p.heard = lastSaid(view.talk)
	p.sendLocked(welcome)
}

// Leave is called once the socket has closed. The seat stays.
func (p *Peer) Leave() {
	r := p.room
	r.mu.Lock()
	defer r.mu.Unlock()
	if p.gone = true; r.dropped != nil {
		return
	}
	isP := func(other *Peer) bool { return other == p }
	if p.spectator() {
		r.spectators = slices.DeleteFunc(slices.Clone(r.spectators), isP)
		r.countSpectatorsLocked(false)
	} else {
		r.players = slices.DeleteFunc(slices.Clone(r.players), isP)
		r.enqueueLocked(request{command: race.Presence{Player: p.person.ID, Conn: p.id}})
	}
}

// keepsSeat closes a player's socket if it no longer has the seat.
func (p *Peer) keepsSeat(s *race.State) bool {
	switch m := s.Member(p.person.ID); {
	case m == nil || m.Left:
		p.socket.Close(protocol.CloseLeft, "you are no longer in this room")
	case m.Conn != p.id:
		p.socket.Close(protocol.CloseReplaced, "a newer connection has the seat")
	default:
		return true
	}
	return false
}

// disconnect closes the socket for a cause that isn't the peer's doing.
func (p *Peer) disconnect(cause error) {
	refusal := Refusal(cause)
	if refusal.Code != protocol.Unavailable {
		p.sendRefusal(refusal)
	}
	p.socket.Close(CloseCode(refusal), string(refusal.Code))
}

// Handle takes a message from the peer's socket. Text in it is already clean.
// It blocks while too many of the peer's messages await the store, and for a change of a solo game's rules.
func (p *Peer) Handle(message protocol.Command) {
	switch m := message.(type) {
	case protocol.Watch:
		p.setWatch(m)
	case protocol.Say:
		p.say(m.Text)
	case protocol.React:
		p.react(m.Emoji)
	case protocol.Move:
		p.submit(m, request{command: race.Play{Player: p.person.ID, Conn: p.id, Move: m, MaxMoves: p.room.hub.MaxMoves}})
	case protocol.Rematch:
		overLimit := p.room.hub.Rooms.Check(p.person.ID, p.caller.Address)
		p.submit(m, request{command: race.Rematch{Act: p.act(m), OverLimit: overLimit}})
	case protocol.Configure:
		p.submit(m, request{command: race.Configure{Act: p.act(m), Replay: p.replayFor(m.Choices)}})
	default:
		p.submit(m, request{command: p.act(m)})
	}
}

func (p *Peer) act(message protocol.Command) race.Act {
	return race.Act{Player: p.person.ID, Conn: p.id, Message: message}
}

// replayFor replays a solo game under new rules on the peer's own goroutine, so that the commit loop needn't.
// It fails only if the room or the hub has gone, and the command then goes no further either.
func (p *Peer) replayFor(choices protocol.Choices) (replay *race.Replay) {
	r := p.room
	if p.spectator() || !r.state().Solo() {
		return nil
	}
	ctx := fair.For(r.hub.ctx, p.caller)
	// This waits behind the peer's moves that aren't stored yet.
	if s, err := r.await(ctx, request{command: race.Tick{}}); err == nil {
		_ = r.hub.compute(ctx, s.HistoryMoves(p.viewer), func() error { replay = s.ReplayFor(choices); return nil })
	}
	return replay
}

// Refuse answers a message that never reaches the room. A move's refusal keeps its place among the replies.
func (p *Peer) Refuse(message protocol.Command, refusal protocol.Error) {
	if _, isMove := message.(protocol.Move); isMove && !p.spectator() {
		if refusal.Code == protocol.BadRequest {
			refusal.Code = protocol.IllegalMove
		}
		p.submit(message, request{refusal: refusal})
		return
	}
	p.sendRefusal(refusal)
}

func (p *Peer) sendRefusal(refusal protocol.Error) {
	p.room.hub.Metrics.Refusals.WithLabelValues(string(refusal.Code)).Inc()
	p.socket.Send(protocol.Encode(refusal))
}

func (p *Peer) submit(message protocol.Command, req request) {
	if p.spectator() {
		p.Refuse(message, protocol.Error{Code: protocol.Forbidden, Message: "A spectator can only watch. Take a seat to play."})
		return
	}
	if move, isMove := message.(protocol.Move); isMove {
		req.seq, req.moves, req.arrived = move.Seq, len(move.Moves), time.Now()
	}
	req.peer = p
	for !p.HasRoom() {
		<-p.freed
	}
	p.pending.Add(1)
	p.room.submit(req)
}

// HasRoom tells the socket's reader that Handle would take a move without blocking.
func (p *Peer) HasRoom() bool { return p.pending.Load() < maxPending }

// answered makes room for another message.
func (p *Peer) answered() {
	if p.pending.Add(-1) == maxPending-1 {
		select {
		case p.freed <- struct{}{}:
		default:
		}
	}
}
