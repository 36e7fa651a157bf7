package socket

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"fortyrace/server/internal/badjson"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// renameTimeout bounds the store's work for a change of name.
const renameTimeout = 20 * time.Second

// Reactions are the emoji that a React message may carry.
var Reactions = []string{"👍", "👏", "🔥", "😂", "😮", "😭", "🎉", "🍀"}

// receive decodes a message and handles it, or tells the sender why not. It ignores a type
// that it doesn't know, which may come from a newer client. An error ends the socket.
func (s *socket) receive(kind websocket.MessageType, frame []byte) error {
	// A long or refused message waits before it is decoded, while it takes the least memory.
	allowed, frames := s.allowance.messages.Allow(), max(1, (len(frame)+shortMessage-1)/shortMessage)
	if !allowed || frames > 1 {
		if err := s.pace(s.allowance.excess, frames); err != nil {
			return err
		}
		if err := s.pace(s.account.frames, frames); err != nil {
			return err
		}
	}
	message, err := protocol.DecodeCommand(frame)
	if err != nil && kind == websocket.MessageText && !utf8.Valid(frame) {
		s.Close(int(websocket.StatusInvalidFramePayloadData), "a text frame must be UTF-8")
	}
	if cost := s.costToAddress(message, err == nil && kind == websocket.MessageText); allowed && cost > 0 {
		if err := s.pace(s.account.frames, cost); err != nil {
			return err
		}
	}
	switch {
	case s.closing.Load():
		return nil
	case !allowed:
		err = protocol.RateLimited.Errorf("That is more than %d messages a second. Slow down, then send it again.", s.server.Limits.MessagesPerSecond)
	case kind != websocket.MessageText:
		err = protocol.BadRequest.Errorf("Messages are text frames, not binary ones.")
	case errors.Is(err, protocol.ErrUnknownType):
		err = nil
	case err != nil:
		err = badjson.Explain("The message", err)
	default:
		err = s.handle(message)
	}
	if err != nil {
		s.peer.Refuse(message, hub.Refusal(err))
	}
	return nil
}

// costToAddress returns the frames that a message counts as for what it says.
// A guest's ordinary messages are free, so that nobody else at the address can hold them up.
func (s *socket) costToAddress(message protocol.Command, valid bool) int {
	switch watch, isWatch := message.(protocol.Watch); {
	case watch.All:
		return watchAllFrames
	case isWatch || !valid || s.guest == "":
		return 1
	}
	return 0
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
		return s.watch(m)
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

// watch has a limit of its own, as one message can ask for a hundred boards.
func (s *socket) watch(message protocol.Watch) error {
	if !s.allowance.watches.Allow() {
		return protocol.RateLimited.Errorf("You are switching boards too fast. Wait a little, then try again.")
	}
	s.holdInput(0)
	s.account.watchTurn.Lock()
	defer s.account.watchTurn.Unlock()
	s.peer.Handle(message)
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
