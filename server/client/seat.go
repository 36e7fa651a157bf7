package client

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// Seat is a player's place in a room. When its socket drops it reconnects, until
// the context ends, and sends again whatever moves the server lacks, so each
// is played once. It is for one goroutine, which should not leave it for more than half a minute.
type Seat struct {
	// Room is the room as last heard.
	Room protocol.Room

	client *Client
	conn   *Conn
	// sent is this race's move messages; the first acked of them are known to be stored.
	sent  [][]string
	acked int
	// drawn is what the latest stored message drew.
	drawn []engine.Card
	board *engine.Board
}

// Sit takes a seat in a room, or resumes it.
func (c *Client) Sit(ctx context.Context, code string) (*Seat, error) {
	conn, err := c.Dial(ctx, code)
	if err != nil {
		return nil, err
	}
	s := &Seat{client: c}
	s.resume(ctx, conn)
	return s, nil
}

// Close drops the connection. The seat stays the player's.
func (s *Seat) Close() { s.conn.Close() }

// Send writes a command other than a move, once.
func (s *Seat) Send(ctx context.Context, command protocol.Command) error {
	return s.conn.Send(ctx, command)
}

// Deal waits for the race to begin, and returns the board as dealt, or as it
// stood when the seat was last resumed.
func (s *Seat) Deal(ctx context.Context) (engine.Board, error) {
	if err := s.until(ctx, func() bool { return s.board != nil || s.Room.Phase == protocol.Finished }); err != nil {
		return engine.Board{}, err
	}
	if s.board == nil {
		return engine.Board{}, errOver
	}
	return *s.board, nil
}

var errOver = protocol.Error{Code: protocol.NotRacing, Message: "The race is over."}

// Play sends moves as one message, waits until they are stored, and returns the cards that they drew.
func (s *Seat) Play(ctx context.Context, moves ...engine.Move) ([]engine.Card, error) {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = move.String()
	}
	s.sent = append(s.sent, texts)
	seq := len(s.sent)
	s.send(ctx, seq)
	if err := s.until(ctx, func() bool { return s.acked >= seq || len(s.sent) < seq }); err != nil {
		return nil, err
	}
	if len(s.sent) < seq {
		return nil, errOver
	}
	return s.drawn, nil
}

// Finish resigns, unless the player is done already, and waits for the standings.
func (s *Seat) Finish(ctx context.Context) ([]protocol.Standing, error) {
	var resignedOn *Conn
	for s.Room.Phase != protocol.Finished {
		me := slices.IndexFunc(s.Room.Players, func(p protocol.Player) bool { return p.ID == s.client.Guest.ID })
		if s.conn != resignedOn && s.Room.Phase == protocol.Racing && me >= 0 && s.Room.Players[me].Outcome == "" {
			resignedOn = s.conn
			_ = s.Send(ctx, protocol.Resign{}) // The next read notices a dead socket.
		}
		var refusal protocol.Error
		if err := s.hear(ctx); err != nil && (!errors.As(err, &refusal) || refusal.Code != protocol.NotRacing) {
			return nil, err
		}
	}
	return s.Room.Standings, nil
}

func (s *Seat) send(ctx context.Context, seq int) {
	_ = s.Send(ctx, protocol.Move{Seq: seq, Race: s.Room.Race, Moves: s.sent[seq-1]}) // The next read notices a dead socket.
}

func (s *Seat) until(ctx context.Context, done func() bool) error {
	for !done() {
		if err := s.hear(ctx); err != nil {
			return err
		}
	}
	return nil
}

// hear takes one event, or mends the connection.
func (s *Seat) hear(ctx context.Context) error {
	event, err := s.conn.Next(ctx)
	switch e := event.(type) {
	case nil:
		return s.reconnect(ctx, err)
	case protocol.RoomChanged:
		s.enter(e.Room)
	case protocol.Deal:
		s.board = &e.Board
	case protocol.Ack:
		s.acked, s.drawn = e.Seq, e.Drawn
	case protocol.Reject:
		return s.rejected(ctx, e)
	case protocol.Error:
		if !passing(e) {
			return e
		}
	}
	return nil
}

func (s *Seat) rejected(ctx context.Context, r protocol.Reject) error {
	switch {
	case r.Code == protocol.OutOfOrder && r.Seq > r.Next, r.Seq > len(s.sent):
		return nil // It was sent ahead of the one that was refused.
	case r.Code == protocol.RateLimited:
		// A new socket resends in order, with no replies outstanding.
		return s.reconnect(ctx, nil)
	}
	s.sent = s.sent[:min(r.Next-1, len(s.sent))]
	return protocol.Error{Code: r.Code, Message: r.Message}
}

func (s *Seat) enter(room protocol.Room) {
	// A failover can lose a race's start, and it is then dealt afresh.
	if room.Race != s.Room.Race || room.DealAt != s.Room.DealAt && s.Room.DealAt != 0 {
		s.sent, s.acked, s.board = nil, 0, nil
	}
	s.Room = room
}

func passing(refusal protocol.Error) bool {
	return refusal.Code == protocol.Unavailable || refusal.Code == protocol.StoreFull || refusal.Code == protocol.RateLimited
}

func (s *Seat) reconnect(ctx context.Context, cause error) error {
	s.conn.Close()
	if code := CloseCode(cause); code >= protocol.CloseReplaced {
		return cause
	}
	for wait := 100 * time.Millisecond; ; wait = min(2*wait, 3*time.Second) {
		select {
		case <-ctx.Done():
			return errors.Join(ctx.Err(), cause)
		case <-time.After(wait/2 + rand.N(wait)):
		}
		conn, err := s.client.Dial(ctx, s.Room.Code)
		if err == nil {
			s.resume(ctx, conn)
			return nil
		}
		if refusal, ok := errors.AsType[protocol.Error](err); ok && !passing(refusal) {
			return err
		}
		cause = err
	}
}

// resume goes on from a welcome, sending again what the server doesn't have.
func (s *Seat) resume(ctx context.Context, conn *Conn) {
	w := conn.Welcome
	s.conn = conn
	s.enter(w.Room)
	if w.Seq != nil {
		s.acked, s.board = *w.Seq, w.Board
		for _, turn := range w.History[min(len(s.sent), len(w.History)):] {
			s.sent = append(s.sent, turn.Moves)
		}
		if s.acked > 0 {
			s.drawn = w.History[s.acked-1].Drawn
		}
	}
	for seq := s.acked + 1; seq <= len(s.sent); seq++ {
		s.send(ctx, seq)
	}
}
