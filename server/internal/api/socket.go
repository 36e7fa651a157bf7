package api

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/poll"
	"fortyrace/server/protocol"
)

// closeWait is how long a peer has to answer a close frame.
const closeWait = 2 * time.Second

var reactions = []string{"👍", "👏", "🔥", "😂", "😮", "😭", "🎉", "🍀"}

// socket is one WebSocket. It has a goroutine only while it has something to read or a backlog to write: see inbox and outbox.
type socket struct {
	api                  *API
	guest, address, role string

	ws   *websocket.Conn
	conn *outbox
	peer *hub.Peer

	allowance *rate.Limiter
	// refused counts the messages over the allowance since it last had a second's worth in hand.
	refused int

	opened, closing atomic.Bool
	// quiet counts the rounds of keepAlive since the peer was last heard.
	quiet   atomic.Int32
	watches *rate.Limiter
}

func (s *socket) open(conn *outbox) {
	s.conn = conn
	s.ws.SetReadLimit(int64(s.api.Limits.FrameBytes))
	perSecond := s.api.Limits.MessagesPerSecond
	s.allowance = rate.NewLimiter(rate.Limit(perSecond), perSecond*messageBurst)
	s.api.Metrics.Sockets.WithLabelValues(s.role).Inc()
	s.opened.Store(true)
}

func (s *socket) Send(frame []byte) {
	if !s.closing.Load() {
		s.conn.sendText(frame)
	}
}

func (s *socket) Backlogged() bool { return s.conn.backlogged() }

func (s *socket) Close(code int, reason string) {
	if s.closing.Swap(true) {
		return
	}
	s.conn.patient.Store(true)
	go func() {
		// Only closing the connection itself frees a Close whose peer has stalled.
		giveUp := time.AfterFunc(closeWait, func() { s.conn.Close() })
		defer giveUp.Stop()
		_ = s.ws.Close(websocket.StatusCode(code), reason) // It is closed either way.
	}()
}

// TryConsume takes the moves and pings that need no waiting, which are nearly all of the traffic.
// From the first thing that is anything else, valid or not, it leaves the input to Resume and the library.
func (s *socket) TryConsume(input []byte) (used int) {
	scratch := borrowBuffer()
	defer frameBuffers.Put(scratch)
	scratch.Grow(length16)
	for s.refused == 0 && !s.closing.Load() {
		text, size := cutShortText(scratch.AvailableBuffer(), input[used:])
		if size == 0 || len(text) > s.api.Limits.FrameBytes {
			break
		}
		message, err := protocol.DecodeCommand(text)
		if err != nil || !s.takesAtOnce(message) || !s.allowance.Allow() {
			break
		}
		s.quiet.Store(0)
		if err := s.handle(message); err != nil {
			s.peer.Refuse(message, hub.Refusal(err))
		}
		used += size
	}
	return used
}

func (s *socket) takesAtOnce(message protocol.Command) bool {
	switch message.(type) {
	case protocol.Move:
		return s.peer.HasRoom()
	case protocol.Ping:
		return true
	}
	return false
}

// Resume reads what has arrived and parks, until the connection ends.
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
	s.api.Metrics.Sockets.WithLabelValues(s.role).Dec()
	s.api.sockets.release(s)
}

// read takes one message.
func (s *socket) read() error {
	kind, reader, err := s.ws.Reader(context.Background())
	if err != nil {
		return err
	}
	frame := borrowBuffer()
	defer frameBuffers.Put(frame)
	if _, err = frame.ReadFrom(reader); err == nil && !s.closing.Load() {
		s.quiet.Store(0)
		s.receive(kind, frame.Bytes())
	}
	return err
}

func (s *socket) receive(kind websocket.MessageType, frame []byte) {
	perSecond := s.api.Limits.MessagesPerSecond
	message, err := protocol.DecodeCommand(frame)
	switch {
	case !s.allowance.Allow():
		s.peer.Refuse(message, protocol.RateLimited.Errorf("That is more than %d messages a second. Slow down, then send it again.", perSecond))
		// Someone who takes no notice is read no faster than the limit.
		if s.refused++; s.refused > s.allowance.Burst() {
			time.Sleep(time.Second / time.Duration(perSecond))
		}
		return
	case kind != websocket.MessageText:
		err = protocol.BadRequest.Errorf("Messages are text frames, not binary ones.")
	case errors.Is(err, protocol.ErrUnknownType):
		err = nil
	case err != nil:
		err = unreadable("The message", err)
	default:
		err = s.handle(message)
	}
	if s.refused > 0 && s.allowance.Tokens() >= float64(perSecond) {
		s.refused = 0
	}
	if err != nil {
		s.peer.Refuse(message, hub.Refusal(err))
	}
}

// handle checks and cleans a message, and passes it to the room.
func (s *socket) handle(message protocol.Command) (err error) {
	switch m := message.(type) {
	case protocol.Ping:
		s.Send(protocol.Encode(protocol.Pong{Now: s.api.Clock.Now()}))
		return nil
	case protocol.Move:
		if limit := s.api.Limits.MovesPerMessage; len(m.Moves) > limit {
			return protocol.TooLarge.Errorf("A message can hold at most %d moves.", limit)
		}
	case protocol.Say:
		m.Text, err = player.CleanChat(m.Text)
		message, err = m, cmp.Or(err, s.spendTalk())
	case protocol.React:
		if !slices.Contains(reactions, m.Emoji) {
			return protocol.BadRequest.Errorf("A reaction is one of %s.", reactions)
		}
		err = s.spendTalk()
	case protocol.Rename:
		if s.role == "player" {
			m.Name, err = s.rename(m.Name)
			message = m
		}
	case protocol.Watch:
		err = s.spendWatch()
	case protocol.Resign:
	default:
		if s.role == "player" {
			err = s.api.rates.commands.spend(s.guest)
		}
	}
	if err == nil {
		s.peer.Handle(message)
	}
	return err
}

// spendWatch has a limit of its own, as one watch can ask for a hundred boards.
func (s *socket) spendWatch() error {
	perMinute := s.api.Limits.WatchesPerMinute
	if s.watches == nil {
		s.watches = rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
	}
	if !s.watches.Allow() {
		return protocol.RateLimited.Errorf("You are switching boards too fast. Wait a little, then try again.")
	}
	return nil
}

func (s *socket) spendTalk() error { return s.api.rates.talk.spend(cmp.Or(s.guest, s.address)) }

func (s *socket) rename(name string) (string, error) {
	if err := s.spendTalk(); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), callTimeout)
	defer cancel()
	guest, err := s.api.Guests.Rename(ctx, s.guest, name)
	return guest.Name, err
}
