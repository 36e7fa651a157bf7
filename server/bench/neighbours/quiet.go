package neighbours

import (
	"context"
	"net/http"
	"sync"
	"time"

	"fortyrace/internal/load"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

const (
	// probePeriod is longer than a room gathers changes for, so that each board can leave at once.
	probePeriod = 250 * time.Millisecond
	boardWait   = 10 * time.Second
	outlookWait = 25 * time.Second
)

// quietRace moves faster than people do, so that a few seconds give enough acks for a 99th percentile.
var quietRace = load.Plan{Rooms: 1, Players: 4, Rate: 60}

// Quiet is the people in other rooms: a race, and a solo player with one spectator.
type Quiet struct {
	race            *load.Session
	guest           *client.Client
	player, watcher *client.Conn
	seq             int
}

// Experience is what the quiet people got.
type Experience struct {
	Race load.Report `json:"race"`
	// Boards are timed from the solo player's move until the spectator has its board.
	Boards Outcomes `json:"boards"`
	// Health is /healthz, on a new connection each time.
	Health  Outcomes `json:"health"`
	Outlook Outcomes `json:"outlook,omitempty"`
}

// SeatQuiet starts their games.
func SeatQuiet(ctx context.Context, url string) (*Quiet, error) {
	q := &Quiet{guest: &client.Client{URL: url, HTTP: load.NewHTTPClient()}}
	if err := q.seat(ctx, url); err != nil {
		q.Close()
		return nil, err
	}
	return q, nil
}

func (q *Quiet) seat(ctx context.Context, url string) (err error) {
	if q.race, err = load.Seat(ctx, load.Fortyrace{URL: url, HTTP: q.guest.HTTP}, quietRace, nil); err != nil {
		return err
	}
	if err := q.guest.Register(ctx, "Quiet"); err != nil {
		return err
	}
	// The solver finds this deal's win at once, so an outlook's time is its wait for the solver.
	choices := easyDeal(1)
	choices.Seed = new("38")
	room, err := q.guest.CreateRoom(ctx, choices)
	if err != nil {
		return err
	}
	if q.player, err = q.guest.Dial(ctx, room.Code); err != nil {
		return err
	}
	if err := ask[protocol.Deal](ctx, q.player, protocol.Start{}); err != nil {
		return err
	}
	if q.watcher, err = (&client.Client{URL: url, HTTP: q.guest.HTTP}).Watch(ctx, room.Code); err != nil {
		return err
	}
	return ask[protocol.Watched](ctx, q.watcher, protocol.Watch{Player: q.guest.Guest.ID})
}

// ask sends a command, and waits for an event of one type.
func ask[E protocol.Event](ctx context.Context, conn *client.Conn, command protocol.Command) error {
	if err := conn.Send(ctx, command); err != nil {
		return err
	}
	return next[E](ctx, conn)
}

func next[E protocol.Event](ctx context.Context, conn *client.Conn) error {
	for {
		switch event, err := conn.Next(ctx); e := event.(type) {
		case nil, E:
			return err
		case protocol.Error:
			return e
		case protocol.Reject:
			return protocol.Error{Code: e.Code, Message: e.Message}
		}
	}
}

// Close drops their connections.
func (q *Quiet) Close() {
	if q.race != nil {
		q.race.Close()
	}
	for _, conn := range []*client.Conn{q.player, q.watcher} {
		if conn != nil {
			conn.Close()
		}
	}
	q.guest.HTTP.CloseIdleConnections()
}

// Play has them play for a time. With asksSolver, the solo player asks for an outlook a quarter of the way through.
func (q *Quiet) Play(ctx context.Context, length time.Duration, asksSolver bool) (e Experience) {
	var (
		boards, health, outlook tally
		probes                  sync.WaitGroup
	)
	stop := make(chan struct{})
	probe := func(t *tally, wait time.Duration, try func(context.Context) error) {
		ctx, cancel := context.WithTimeout(ctx, wait)
		defer cancel()
		asked := time.Now()
		t.add(try(ctx), asked)
	}
	probes.Go(func() { every(stop, probePeriod, func() { probe(&boards, boardWait, q.moveAndSeeBoard) }) })
	probes.Go(func() { every(stop, probePeriod, func() { probe(&health, answerWait, q.checkHealth) }) })
	if asksSolver {
		probes.Go(func() {
			time.Sleep(length / 4)
			probe(&outlook, outlookWait, func(ctx context.Context) error {
				return q.guest.Call(ctx, http.MethodPost, "/api/rooms/"+q.player.Welcome.Room.Code+"/outlook", nil, nil)
			})
		})
	}
	e.Race = q.race.Play(ctx, length, nil)
	close(stop)
	probes.Wait()
	e.Boards, e.Health, e.Outlook = boards.outcomes(), health.outcomes(), outlook.outcomes()
	return e
}

func (q *Quiet) moveAndSeeBoard(ctx context.Context) error {
	q.seq++
	move := protocol.Move{Seq: q.seq, Moves: []string{[]string{"undo", "draw"}[q.seq%2]}}
	if err := ask[protocol.Ack](ctx, q.player, move); err != nil {
		return err
	}
	return next[protocol.Watched](ctx, q.watcher)
}

var newConnections = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}

func (q *Quiet) checkHealth(ctx context.Context) error {
	return (&client.Client{URL: q.guest.URL, HTTP: newConnections}).Call(ctx, http.MethodGet, "/healthz", nil, nil)
}
