package load

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// Fortyrace is a Target that speaks the public protocol, as guests in private rooms.
type Fortyrace struct {
	URL string
	// Follow has each spectator follow one player's board.
	Follow bool
	HTTP   *http.Client
}

// NewHTTPClient returns a client that keeps a connection for each of Seat's dialers.
func NewHTTPClient() *http.Client {
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = 2 * dialers
	return &http.Client{Transport: transport}
}

type fortyraceRoom struct {
	Fortyrace
	code   string
	guests []*client.Client
	// dealt gets a value for each player: nil with the deal, or what came instead.
	dealt chan error

	mu         sync.Mutex
	host       *client.Conn
	spectators int
}

// Open implements Target.
func (f Fortyrace) Open(ctx context.Context, seats int) (Room, error) {
	r := &fortyraceRoom{Fortyrace: f, dealt: make(chan error, seats)}
	for seat := range seats {
		guest := &client.Client{URL: f.URL, HTTP: f.HTTP}
		if err := guest.Register(ctx, fmt.Sprint("Load ", seat+1)); err != nil {
			return nil, err
		}
		r.guests = append(r.guests, guest)
	}
	room, err := r.guests[0].CreateRoom(ctx, protocol.Choices{
		Variant: new(record().Variant.ID), Seed: new(record().Seed.String()), Proven: new(false),
		Seats: &seats, LimitSeconds: new(0), CountdownSeconds: new(0),
	})
	r.code = room.Code
	return r, err
}

func (r *fortyraceRoom) Join(ctx context.Context, seat int, ear *Ear) (Conn, error) {
	var (
		conn *client.Conn
		err  error
	)
	if seat == Spectator {
		conn, err = (&client.Client{URL: r.URL, HTTP: r.HTTP}).Watch(ctx, r.code)
	} else {
		conn, err = r.guests[seat].Dial(ctx, r.code)
	}
	if err != nil {
		return nil, err
	}
	r.mu.Lock()
	switch seat {
	case 0:
		r.host = conn
	case Spectator:
		r.spectators++
	}
	followed := r.guests[r.spectators%len(r.guests)].Guest.ID
	r.mu.Unlock()
	go r.listen(conn, seat, followed, ear)
	return fortyraceConn{conn}, nil
}

func (r *fortyraceRoom) Start(ctx context.Context) error {
	err := r.host.Send(ctx, protocol.Start{})
	for range r.guests {
		if err != nil {
			break
		}
		select {
		case err = <-r.dealt:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	return err
}

var errRaceOver = errors.New("the race ended early")

func (r *fortyraceRoom) listen(conn *client.Conn, seat int, followed string, ear *Ear) {
	ctx := context.Background()
	awaitsDeal, awaitsRace := seat != Spectator, seat == Spectator && r.Follow
	for {
		event, err := conn.Next(ctx)
		switch e := event.(type) {
		case protocol.Ack:
			ear.Ack(e.Seq)
			r.hear(e.Players, ear)
		case protocol.Progress:
			r.hear(e.Players, ear)
		case protocol.Reject:
			err = fmt.Errorf("a move was refused as %s", e.Code)
		case protocol.Error:
			err = e
		case protocol.RoomChanged:
			if e.Room.Phase == protocol.Finished {
				err = errRaceOver
			} else if awaitsRace && e.Room.Phase == protocol.Racing {
				awaitsRace, err = false, conn.Send(ctx, protocol.Watch{Player: followed})
			}
		}
		if _, isDeal := event.(protocol.Deal); awaitsDeal && (isDeal || err != nil) {
			awaitsDeal = false
			r.dealt <- err
		}
		if err != nil {
			ear.Fail(err)
		}
		if event == nil {
			return
		}
	}
}

func (r *fortyraceRoom) hear(counts []protocol.Count, ear *Ear) {
	for _, count := range counts {
		ear.Progress(slices.IndexFunc(r.guests, func(c *client.Client) bool { return c.Guest.ID == count.ID }), count.Home)
	}
}

type fortyraceConn struct{ *client.Conn }

func (c fortyraceConn) Send(turn Turn) error {
	return c.Conn.Send(context.Background(), protocol.Move{Seq: turn.Seq, Moves: turn.Moves})
}
