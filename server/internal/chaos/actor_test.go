//go:build unix

package chaos

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

const (
	// ahead is how many messages a player sends without waiting for their acks.
	ahead    = 3
	thinking = 25 * time.Millisecond
	// clockSlack is far below the skew, and above any pause.
	clockSlack = time.Minute
)

var (
	errStartLost = errors.New("the race that had begun is gone")
	errDone      = errors.New("done")
)

// actor follows the protocol as a careful client does, and writes its history.
// One with no guest is a spectator.
type actor struct {
	*viewer
	world   *world
	plan    plan
	code    string
	random  *rand.Rand
	inDoubt func()

	script     [][]string
	commitment string
	dealtAt    time.Time

	// The rest belongs to the present connection.
	conn            *client.Conn
	dialled         time.Time
	room            protocol.Room
	playing         bool
	acked           int
	inFlight        []time.Time
	begun, resigned bool
}

func (a *actor) run(ctx context.Context) error {
	for pause(ctx, 30*time.Millisecond) {
		switch err := a.visit(ctx); {
		case errors.Is(err, errDone):
			return nil
		case lasting(err), errors.Is(err, errStartLost):
			return err
		}
	}
	return ctx.Err()
}

// visit is one connection.
func (a *actor) visit(ctx context.Context) (err error) {
	server := a.world.anyServer(a.guest)
	dial := server.Dial
	if a.guest.ID == "" {
		dial = server.Watch
	}
	a.dialled = time.Now()
	attempt, cancel := context.WithTimeout(ctx, answerWait)
	a.conn, err = dial(attempt, a.code)
	cancel()
	if err != nil {
		return err
	}
	defer a.conn.Close()
	a.playing, a.acked, a.inFlight, a.begun, a.resigned = false, 0, nil, false, false
	for event := protocol.Event(a.conn.Welcome); err == nil; {
		if err = errors.Join(a.hear(ctx, event), a.act(ctx)); err == nil {
			attempt, cancel := context.WithTimeout(ctx, answerWait)
			event, err = a.conn.Next(attempt)
			cancel()
		}
	}
	return err
}

func (a *actor) complain(format string, args ...any) {
	a.complaints = append(a.complaints, fmt.Sprintf(format, args...))
}

func (a *actor) hear(ctx context.Context, event protocol.Event) error {
	switch e := event.(type) {
	case protocol.Welcome:
		if off := time.Since(time.UnixMilli(e.Now)); off.Abs() > clockSlack {
			a.complain("a server's clock was off by %v", off)
		}
		if err := a.see(ctx, e.Room); err != nil || e.Seq == nil {
			return err
		}
		a.deal(*e.Dealt)
		a.acked = *e.Seq
		a.claims = append(a.claims, claim{span: since(a.dialled), seq: a.acked, welcome: true})
		same := func(turn protocol.Turn, moves []string) bool { return slices.Equal(turn.Moves, moves) }
		if a.acked > len(a.sent) || !slices.EqualFunc(e.History, a.sent[:a.acked], same) {
			a.complain("a welcome at seq %d had moves that weren't sent: %v", a.acked, e.History)
			return errDone
		}
	case protocol.RoomChanged:
		return a.see(ctx, e.Room)
	case protocol.Deal:
		a.deal(e.Board)
	case protocol.Ack:
		if e.Seq != a.acked+1 || len(a.inFlight) == 0 {
			a.complain("seq %d was acknowledged after %d", e.Seq, a.acked)
			return errDone
		}
		a.claims = append(a.claims, claim{span: since(a.inFlight[0]), seq: e.Seq, drawn: e.Drawn})
		a.world.acks.add(a.inFlight[0])
		a.acked, a.inFlight = e.Seq, a.inFlight[1:]
		pause(ctx, thinking)
	case protocol.Reject:
		if e.Code != protocol.NotRacing {
			a.complain("seq %d was refused: %s", e.Seq, e.Message)
			return errDone
		}
		a.playing = false
	case protocol.Error:
		if !slices.Contains([]protocol.Code{protocol.WrongPhase, protocol.NotRacing, protocol.NotHost}, e.Code) {
			return e
		}
	}
	return nil
}

func (a *actor) deal(dealt engine.Board) {
	if a.playing = true; a.script == nil {
		a.script, a.dealtAt = a.plan.script(a.room.Rules, dealt, a.random), time.Now()
	}
}

func (a *actor) see(ctx context.Context, room protocol.Room) error {
	if room.Phase == protocol.Lobby && a.commitment != "" || a.commitment != "" && room.Commitment != a.commitment {
		return errStartLost
	}
	if a.room = room; room.Phase == protocol.Racing {
		a.commitment = room.Commitment
		if a.plan.walkAway && a.guest.ID == "" {
			return errDone
		}
	}
	if room.Phase != protocol.Finished {
		return nil
	}
	if !a.world.failovers.mayMislead(since(a.dialled)) {
		a.final = &room
		return errDone
	}
	a.doubted = append(a.doubted, room)
	a.inDoubt()
	// A page left open would be told to come back if the finish was dropped.
	pause(ctx, 300*time.Millisecond)
	return errors.New("a finish to look at again")
}

func (a *actor) act(ctx context.Context) (err error) {
	switch room := a.room; {
	case room.Phase == protocol.Lobby && room.Host == a.guest.ID && len(room.Players) == a.plan.players && !a.begun:
		a.begun = true
		return a.conn.Send(ctx, protocol.Start{})
	case room.Phase != protocol.Racing || !a.playing:
		return nil
	case a.acked == len(a.script) && a.plan.walkAway:
		return errDone
	case a.acked == len(a.script) && a.plan.win == nil && !a.resigned:
		a.resigned = true
		return a.conn.Send(ctx, protocol.Resign{})
	}
	for err == nil && len(a.inFlight) < ahead && a.acked+len(a.inFlight) < len(a.script) {
		a.inFlight = append(a.inFlight, time.Now())
		seq := a.acked + len(a.inFlight)
		a.sent = a.script[:max(seq, len(a.sent))]
		err = a.conn.Send(ctx, protocol.Move{Seq: seq, Moves: a.script[seq-1]})
	}
	return err
}
