package socket

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"fortyrace/server/internal/badjson"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// renameTimeout bounds the store's work for a change of name.
const renameTimeout = 20 * time.Second

// Reactions are the emoji that a React message may carry.
var Reactions = []string{"👍", "👏", "🔥", "😂", "😮", "😭", "🎉", "🍀"}

// receive decodes a message and handles it, or tells the sender why not. It ignores
// a type that it doesn't know, which may come from a newer client.
func (s *socket) receive(kind websocket.MessageType, frame []byte) {
	perSecond := s.server.Limits.MessagesPerSecond
	message, err := protocol.DecodeCommand(frame)
	switch {
	case !s.messageRate.Allow():
		s.peer.Refuse(message, protocol.RateLimited.Errorf("That is more than %d messages a second. Slow down, then send it again.", perSecond))
		// A client that ignores the refusals is read no faster than the limit.
		if s.refused++; s.refused > s.messageRate.Burst() {
			time.Sleep(time.Second / time.Duration(perSecond))
		}
		return
	case kind != websocket.MessageText:
		err = protocol.BadRequest.Errorf("Messages are text frames, not binary ones.")
	case errors.Is(err, protocol.ErrUnknownType):
		err = nil
	case err != nil:
		err = badjson.Explain("The message", err)
	default:
		err = s.handle(message)
	}
	if s.refused > 0 && s.messageRate.Tokens() >= float64(perSecond) {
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
		s.Send(protocol.Encode(protocol.Pong{Now: s.server.Clock.Now()}))
		return nil
	case protocol.Move:
		if limit := s.server.Limits.MovesPerMessage; len(m.Moves) > limit {
			return protocol.TooLarge.Errorf("A message can hold at most %d moves.", limit)
		}
	case protocol.Say:
		m.Text, err = player.CleanChat(m.Text)
		message, err = m, cmp.Or(err, s.spendTalk())
	case protocol.React:
		if !slices.Contains(Reactions, m.Emoji) {
			return protocol.BadRequest.Errorf("A reaction is one of %s.", Reactions)
		}
		err = s.spendTalk()
	case protocol.Rename:
		if s.role == rolePlayer {
			m.Name, err = s.rename(m.Name)
			message = m
		}
	case protocol.Watch:
		err = s.spendWatch()
	case protocol.Resign:
		// A player may always resign, so it is charged to no limit here.
	default:
		if s.role == rolePlayer {
			err = s.server.Commands.Spend(s.guest)
		}
	}
	if err == nil {
		s.peer.Handle(message)
	}
	return err
}

// spendWatch applies a limit of its own, as one Watch message can ask for a hundred boards.
func (s *socket) spendWatch() error {
	perMinute := s.server.Limits.WatchesPerMinute
	if s.watchRate == nil {
		s.watchRate = rate.NewLimiter(rate.Limit(perMinute)/60, perMinute)
	}
	if !s.watchRate.Allow() {
		return protocol.RateLimited.Errorf("You are switching boards too fast. Wait a little, then try again.")
	}
	return nil
}

func (s *socket) spendTalk() error { return s.server.Talk.Spend(cmp.Or(s.guest, s.address)) }

func (s *socket) rename(name string) (string, error) {
	if err := s.spendTalk(); err != nil {
		return "", err
	}
	ctx, cancel := context.WithTimeout(context.Background(), renameTimeout)
	defer cancel()
	guest, err := s.server.Guests.Rename(ctx, s.guest, name)
	return guest.Name, err
}
