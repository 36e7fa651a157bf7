package socket

import (
	"context"
	"errors"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/socket/poll"
	"fortyrace/server/protocol"
)

const (
	// closeWait is how long a peer has to answer a close frame.
	closeWait = 2 * time.Second
	// burstSeconds is how many seconds' worth of messages may come at once, as they do after a spell offline.
	burstSeconds = 15
)

// The roles are also the labels of the metric that counts sockets.
const (
	rolePlayer    = "player"
	roleSpectator = "spectator"
)

// socket is one WebSocket. The hub calls Send, Backlogged and Close, from any goroutine, and none of them
// waits. The poller calls TryConsume and Resume, never at once: whichever is running is the socket's reader.
type socket struct {
	server               *Server
	guest, address, role string

	ws   *websocket.Conn
	conn *outbox
	// peer is nil if the hub refused the socket, which is then closing.
	peer *hub.Peer

	// Only the reader uses these. The watchRate is made when it is first needed.
	messageRate, watchRate *rate.Limiter
	// refused counts the messages that messageRate has turned down since it last had a second's worth to spare.
	refused int

	// opened is set once ws and conn may be used.
	opened, closing atomic.Bool
	// silentRounds counts the rounds of keepAlive since the peer was last heard from.
	silentRounds atomic.Int32
}

func (s *socket) open(conn *outbox) {
	s.conn = conn
	s.ws.SetReadLimit(int64(s.server.Limits.FrameBytes))
	perSecond := s.server.Limits.MessagesPerSecond
	s.messageRate = rate.NewLimiter(rate.Limit(perSecond), perSecond*burstSeconds)
	s.server.Metrics.Sockets.WithLabelValues(s.role).Inc()
	s.opened.Store(true)
}

func (s *socket) Send(frame []byte) {
	if !s.closing.Load() {
		s.conn.sendText(frame)
	}
}

func (s *socket) Backlogged() bool { return s.conn.backlogged() }

// Close starts the closing handshake, after which no message is sent or acted on.
func (s *socket) Close(code int, reason string) {
	if s.closing.Swap(true) {
		return
	}
	s.conn.alwaysWait.Store(true)
	go func() {
		// Only closing the connection itself frees a Close whose peer has stalled.
		giveUp := time.AfterFunc(closeWait, func() { s.conn.Close() })
		defer giveUp.Stop()
		_ = s.ws.Close(websocket.StatusCode(code), reason) // It is closed either way.
	}()
}

// TryConsume is the fast path. It handles the short moves and pings that need no waiting, which are nearly all
// of the traffic. It stops at the first frame of any other kind, valid or not, and leaves that to Resume.
func (s *socket) TryConsume(input []byte) (used int) {
	scratch := borrowBuffer()
	defer frameBuffers.Put(scratch)
	scratch.Grow(length16)
	for s.refused == 0 && !s.closing.Load() {
		text, size := unmaskShortText(scratch.AvailableBuffer(), input[used:])
		if size == 0 || len(text) > s.server.Limits.FrameBytes {
			break
		}
		message, err := protocol.DecodeCommand(text)
		if err != nil || !s.handlesWithoutWaiting(message) || !s.messageRate.Allow() {
			break
		}
		s.silentRounds.Store(0)
		if err := s.handle(message); err != nil {
			s.peer.Refuse(message, hub.Refusal(err))
		}
		used += size
	}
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
	err := s.read()
	for err == nil {
		err = s.read()
	}
	if errors.Is(err, poll.ErrNoInput) {
		s.conn.Park(s)
		return
	}
	s.conn.Close()
	_ = s.ws.CloseNow() // It may be closed already.
	if s.peer != nil {
		s.peer.Leave()
	}
	s.server.Metrics.Sockets.WithLabelValues(s.role).Dec()
	s.server.release(s)
}

// read reads one message and acts on it.
func (s *socket) read() error {
	kind, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	frame := borrowBuffer()
	defer frameBuffers.Put(frame)
	if _, err = frame.ReadFrom(reader); err == nil && !s.closing.Load() {
		s.silentRounds.Store(0)
		s.receive(kind, frame.Bytes())
	}
	return err
}
