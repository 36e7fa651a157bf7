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
	"fortyrace/server/protocol"
)

// closeWait is how long a peer has to answer a close frame.
const closeWait = 2 * time.Second

var reactions = []string{"👍", "👏", "🔥", "😂", "😮", "😭", "🎉", "🍀"}

// socket is one WebSocket. It has a goroutine to read, and none to write: see outbox.
type socket struct {
	api                  *API
	guest, address, role string

	ws   *websocket.Conn
	conn *outbox
	peer *hub.Peer

	opened, closing atomic.Bool
	// quiet counts the rounds of keepAlive since the peer was last heard.
	quiet atomic.Int32
}

func (s *socket) open(conn *outbox) {
	s.conn = conn
	s.ws.SetReadLimit(int64(s.api.Limits.FrameBytes))
	s.opened.Store(true)
}

func (s *socket) Send(frame []byte) {
	if !s.closing.Load() {
		_ = s.ws.Write(context.Background(), websocket.MessageText, frame) // The reader notices a dead connection.
	}
}

func (s *socket) Backlogged() bool { return s.conn.backlogged() }

func (s *socket) Close(code int, reason string) {
	if s.closing.Swap(true) {
		return
	}
	go func() {
		// Only closing the connection itself frees a Close whose peer has stalled.
		giveUp := time.AfterFunc(closeWait, func() { s.conn.Close() })
		defer giveUp.Stop()
		_ = s.ws.Close(websocket.StatusCode(code), reason) // It is closed either way.
	}()
}

// serve reads until the connection ends.
func (s *socket) serve() {
	gauge := s.api.Metrics.Sockets.WithLabelValues(s.role)
	gauge.Inc()
	perSecond := s.api.Limits.MessagesPerSecond
	allowance := rate.NewLimiter(rate.Limit(perSecond), perSecond*messageBurst)
	for refused := 0; ; {
		kind, frame, err := s.ws.Read(context.Background())
		if err != nil {
			break
		}
		if s.closing.Load() {
			continue
		}
		s.quiet.Store(0)
		message, err := protocol.DecodeCommand(frame)
		switch {
		case !allowance.Allow():
			s.peer.Refuse(message, refuse(protocol.RateLimited, "That is more than %d messages a second. Slow down, then send it again.", perSecond))
			// Someone who takes no notice is read no faster than the limit.
			if refused++; refused > allowance.Burst() {
				time.Sleep(time.Second / time.Duration(perSecond))
			}
			continue
		case kind != websocket.MessageText:
			err = refuse(protocol.BadRequest, "Messages are text frames, not binary ones.")
		case errors.Is(err, protocol.ErrUnknownType):
			err = nil
		case err != nil:
			err = unreadable("The message", err)
		default:
			err = s.handle(message)
		}
		if allowance.Tokens() >= float64(perSecond) {
			refused = 0
		}
		if err != nil {
			s.peer.Refuse(message, hub.Refusal(err))
		}
	}
	s.conn.Close()
	_ = s.ws.CloseNow() // It may be closed already.
	if s.peer != nil {
		s.peer.Leave()
	}
	gauge.Dec()
	s.api.sockets.release(s)
}

// handle checks and cleans a message, and passes it to the room.
func (s *socket) handle(message protocol.Command) (err error) {
	switch m := message.(type) {
	case protocol.Ping:
		s.Send(protocol.Encode(protocol.Pong{Now: s.api.Clock.Now()}))
		return nil
	case protocol.Move:
		if limit := s.api.Limits.MovesPerMessage; len(m.Moves) > limit {
			return refuse(protocol.TooLarge, "A message can hold at most %d moves.", limit)
		}
	case protocol.Say:
		m.Text, err = player.CleanChat(m.Text)
		message, err = m, cmp.Or(err, s.spendTalk())
	case protocol.React:
		if !slices.Contains(reactions, m.Emoji) {
			return refuse(protocol.BadRequest, "A reaction is one of %s.", reactions)
		}
		err = s.spendTalk()
	case protocol.Rename:
		if s.role == "player" {
			m.Name, err = s.rename(m.Name)
			message = m
		}
	}
	if err == nil {
		s.peer.Handle(message)
	}
	return err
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
