package server

import (
	"context"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// tab is an open socket, read in the background.
type tab struct {
	*client.Conn
	t      testing.TB
	events chan protocol.Event
	// ended is why the socket closed, once events has.
	ended error
	// seq is the last accepted, and room the last heard by await.
	seq  int
	room protocol.Room
}

func (v visitor) join(code string) *tab {
	v.t.Helper()
	return newTab(v.t, must(v.Dial(v.t.Context(), code))(v.t))
}

func (v visitor) watch(code string) *tab {
	v.t.Helper()
	return newTab(v.t, must(v.Watch(v.t.Context(), code))(v.t))
}

func newTab(t testing.TB, conn *client.Conn) *tab {
	b := &tab{Conn: conn, t: t, events: make(chan protocol.Event, 1<<13), room: conn.Welcome.Room}
	if conn.Welcome.Seq != nil {
		b.seq = *conn.Welcome.Seq
	}
	t.Cleanup(conn.Close)
	go func() {
		defer close(b.events)
		for {
			var event protocol.Event
			if event, b.ended = conn.Next(context.Background()); b.ended != nil {
				return
			}
			b.events <- event
		}
	}()
	return b
}

func (b *tab) send(commands ...protocol.Command) {
	b.t.Helper()
	for _, command := range commands {
		if err := b.Send(b.t.Context(), command); err != nil {
			b.t.Fatalf("sending %s: %v", command.Type(), err)
		}
	}
}

// next returns nil once the socket has closed.
func (b *tab) next() protocol.Event {
	b.t.Helper()
	select {
	case event := <-b.events:
		if changed, ok := event.(protocol.RoomChanged); ok {
			if changed.Room.Race != b.room.Race {
				b.seq = 0
			}
			b.room = changed.Room
		}
		return event
	case <-time.After(patience):
		b.t.Fatalf("nothing more came; the room was %+v", b.room)
		return nil
	}
}

// await skips to the next event of a type that matches. A refusal on the way fails the test.
func await[E protocol.Event](b *tab, match ...func(E) bool) E {
	b.t.Helper()
	for {
		event := b.next()
		if e, ok := event.(E); ok && (match == nil || match[0](e)) {
			return e
		}
		switch event.(type) {
		case nil:
			b.t.Fatalf("the socket closed while awaiting %T: %v", *new(E), b.ended)
		case protocol.Error, protocol.Reject:
			b.t.Fatalf("got %+v while awaiting %T", event, *new(E))
		}
	}
}

// until returns the room once it matches, which it may already.
func (b *tab) until(match func(protocol.Room) bool) protocol.Room {
	b.t.Helper()
	for !match(b.room) {
		await[protocol.RoomChanged](b)
	}
	return b.room
}

func (b *tab) phase(phase protocol.Phase) protocol.Room {
	b.t.Helper()
	return b.until(func(r protocol.Room) bool { return r.Phase == phase })
}

// refused sends a command other than a move, and wants an error.
func (b *tab) refused(command protocol.Command, code protocol.Code) {
	b.t.Helper()
	b.send(command)
	wantRefusal(b.t, await[protocol.Error](b), code)
}

func (b *tab) closedWith(code int) {
	b.t.Helper()
	for event := b.next(); event != nil; event = b.next() {
	}
	if got := client.CloseCode(b.ended); got != code {
		b.t.Fatalf("the socket ended with %v, want close code %d", b.ended, code)
	}
}

// play sends the next message, of moves with spaces between, and wants it accepted.
func (b *tab) play(moves string) protocol.Ack {
	b.t.Helper()
	b.seq++
	seq := b.seq
	b.send(protocol.Move{Seq: seq, Moves: strings.Fields(moves)})
	return await(b, func(ack protocol.Ack) bool { return ack.Seq == seq })
}

// playAll plays a known deal's moves, many to a message.
func (b *tab) playAll(moves []engine.Move) {
	b.t.Helper()
	for chunk := range slices.Chunk(moves, 64) {
		var text strings.Builder
		for _, move := range chunk {
			text.WriteString(move.String() + " ")
		}
		b.play(text.String())
	}
}

// rejected sends a message, and wants it rejected.
func (b *tab) rejected(seq int, moves string, code protocol.Code) protocol.Reject {
	b.t.Helper()
	b.send(protocol.Move{Seq: seq, Moves: strings.Fields(moves)})
	reject := await[protocol.Reject](b)
	if reject.Code != code || reject.Seq != seq || reject.Next != b.seq+1 || reject.Message == "" {
		b.t.Fatalf("message %d %q got %+v, want %s and next %d", seq, moves, reject, code, b.seq+1)
	}
	return reject
}

// startRace has the first tab start, and waits until all have their cards.
func startRace(tabs ...*tab) {
	tabs[0].t.Helper()
	tabs[0].send(protocol.Start{})
	for _, b := range tabs {
		await[protocol.Deal](b)
	}
}

// in returns a player of a room, or nobody.
func in(room protocol.Room, v visitor) protocol.Player {
	for _, p := range slices.Concat(room.Players, room.Watchers) {
		if p.ID == v.Guest.ID {
			return p
		}
	}
	return protocol.Player{}
}
