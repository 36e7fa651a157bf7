package socket

import (
	"context"
	"errors"
	"io"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/socket/poll"
	"fortyrace/server/protocol"
)

// closeWait is how long a peer has to answer a close frame.
const closeWait = 2 * time.Second

// The roles are also the labels of the metric that counts sockets.
const (
	rolePlayer    = "player"
	roleSpectator = "spectator"
)

// socket is one WebSocket. The hub calls Send, Backlogged and Close, from any goroutine, and none of them
// waits. The poller calls TryConsume and Resume, never at once: whichever is running is the socket's reader.
type socket struct {
	server                       *Server
	guest, device, address, role string

	ws   *websocket.Conn
	conn *outbox
	// peer is nil if the hub refused the socket, which is then closing.
	peer *hub.Peer

	allowance *allowance
	account   *addressAccount
	// held is for the reader alone, and nil between messages.
	held *hold

	// opened is set once ws and conn may be used.
	opened, closing atomic.Bool
	// silentRounds counts the rounds of keepAlive since the peer was last heard from.
	silentRounds atomic.Int32
}

func (s *socket) open(conn *outbox) {
	s.conn = conn
	s.ws.SetReadLimit(int64(s.server.Limits.FrameBytes))
	s.server.Metrics.Sockets.WithLabelValues(s.role).Inc()
	s.opened.Store(true)
}

func (s *socket) Send(frame []byte) { s.SendAll([][]byte{frame}) }

func (s *socket) SendAll(frames [][]byte) {
	if !s.closing.Load() {
		s.conn.sendText(frames...)
	}
}

func (s *socket) Backlogged() bool { return s.conn.backlogged() }

// Close starts the closing handshake, after which no message is sent or acted on.
func (s *socket) Close(code int, reason string) {
	if s.closing.Swap(true) {
		return
	}
	s.conn.sendClose(code, reason)
	// The reader ends the socket when the peer answers, or else when this closes the connection.
	time.AfterFunc(closeWait, s.conn.abort)
}

// guard runs work for the socket. A panic costs only this socket, whose peer is told to come back.
func (s *socket) guard(work func()) error {
	err := panics.Catch(s.server.Log, "serving a socket", work)
	if err != nil {
		s.Close(protocol.CloseComeBack, string(protocol.Unavailable))
	}
	return err
}

// TryConsume is the fast path. It handles guests' short moves and pings that need no waiting, which are nearly
// all of the traffic. It stops at the first frame of any other kind, valid or not, and leaves that to Resume.
func (s *socket) TryConsume(input []byte) (used int) {
	if s.guest == "" {
		return 0
	}
	scratch := shortBuffers.Get().(*[shortMessage]byte)
	defer shortBuffers.Put(scratch)
	// After a panic the socket is closing, so Resume acts on none of what is left.
	_ = s.guard(func() {
		for used < len(input) && !s.closing.Load() {
			text, size := unmaskShortText(scratch[:0], input[used:])
			if size == 0 || len(text) > s.server.Limits.FrameBytes {
				return
			}
			message, err := protocol.DecodeCommand(text)
			if err != nil || !s.handlesWithoutWaiting(message) || !s.allowance.messages.Allow() {
				return
			}
			s.silentRounds.Store(0)
			if err := s.handle(message); err != nil {
				s.peer.Refuse(message, hub.Refusal(err))
			}
			used += size
		}
	})
	return used
}

func (s *socket) handlesWithoutWaiting(message protocol.Command) bool {
	switch message.(type) {
	case protocol.Move:
		return s.peer.HasRoom()
	case protocol.Ping:
		return true
	}
	return false
}

// Resume reads messages through the WebSocket library until there are no more, and then parks.
// When the connection has ended, it takes the socket out of its room and its Server instead.
func (s *socket) Resume() {
	var err error
	_ = s.guard(func() { // After a panic err is nil, which ends the socket.
		for err == nil {
			err = s.read()
		}
	})
	s.releaseInput()
	if errors.Is(err, poll.ErrNoInput) {
		s.conn.Park(s)
		return
	}
	if s.peer != nil {
		_ = s.guard(s.peer.Leave) // The socket ends either way.
	}
	if errors.Is(err, errFlood) && s.closing.Load() {
		// Closing a connection with input unread resets it, which could overtake the close frame.
		time.AfterFunc(closeWait, s.end)
	} else {
		s.end()
	}
}

func (s *socket) end() {
	_ = s.ws.CloseNow() // It may be closed already.
	s.conn.abort()
	s.server.Metrics.Sockets.WithLabelValues(s.role).Dec()
	s.server.release(s)
}

// read reads one message and acts on it.
func (s *socket) read() error {
	kind, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	short := shortBuffers.Get().(*[shortMessage]byte)
	defer shortBuffers.Put(short)
	defer s.releaseInput()
	for frame := short[:0]; ; {
		if len(frame) == cap(frame) {
			frame = slices.Grow(frame, len(frame))
			s.holdInput(cap(frame))
		}
		n, err := reader.Read(frame[len(frame):cap(frame)])
		// The library wraps the EOF of a connection that ends within a message.
		if frame = frame[:len(frame)+n]; err == io.EOF { //nolint:errorlint // As above.
			return s.receive(kind, frame)
		} else if err != nil {
			return err
		}
	}
}
