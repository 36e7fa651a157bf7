// Package neighbours has the heavy visitors of the neighbours workload, and the quiet people whom they mustn't slow.
package neighbours

import (
	"context"
	"net/http"
	"sync"
	"time"

	"fortyrace/server/protocol"
)

// Size is how heavy the visitors are.
type Size struct {
	// Players fill a room, and each has made Moves there.
	Players, Moves int
	// LongGame is the messages of one long game.
	LongGame int
	// Requests, Messages and Outlooks are how many are sent at once.
	Requests, Messages, Outlooks int
	// Sockets is how many a visitor sends on.
	Sockets, Spectators, IdleConnections int
}

// Full is the size of the benchmark.
var Full = Size{
	Players: 100, Moves: 500, LongGame: 20_000, Requests: 100, Messages: 1500, Outlooks: 19,
	Sockets: 12, Spectators: 1000, IdleConnections: 12_500,
}

// Scene is one thing that a heavy visitor does.
type Scene struct {
	Name string
	// AsksSolver has a quiet guest ask for an outlook meanwhile.
	AsksSolver bool
	// prepare, if not nil, stores what the visit needs. The server's limits are out of its way.
	prepare func(*Visitor, context.Context) error
	// visit calls begin once it is set up, and goes on until the visitor is stopped.
	visit func(v *Visitor, ctx context.Context, begin func()) error
}

// Scenes are described in docs/performance.md.
var Scenes = []Scene{
	{Name: "csv", prepare: (*Visitor).storeEarlierRace, visit: (*Visitor).readCSV},
	{Name: "carry-on", prepare: (*Visitor).storeLongGame, visit: (*Visitor).carryOn},
	{Name: "resend", prepare: (*Visitor).storeLongRunningGames, visit: (*Visitor).resend},
	{Name: "reconnect", prepare: (*Visitor).storeLongRunningGames, visit: (*Visitor).reconnect},
	{Name: "outlooks", AsksSolver: true, prepare: (*Visitor).storeHardGames, visit: (*Visitor).askOutlooks},
	{Name: "spectators", prepare: (*Visitor).storeFullRoom, visit: (*Visitor).followAllBoards},
	{Name: "strict-watch", prepare: (*Visitor).storeStrictRace, visit: (*Visitor).watchHeldBoards},
	{Name: "keep-alive", visit: (*Visitor).holdConnections},
	{Name: "rematches", prepare: (*Visitor).storeFullRoom, visit: (*Visitor).rematch},
	{Name: "frames", prepare: (*Visitor).storeFullRoom, visit: (*Visitor).sendEmptyFrames},
}

// atOnce makes n calls together, and waits for them.
func atOnce(n int, call func(i int)) {
	var calls sync.WaitGroup
	for i := range n {
		calls.Go(func() { call(i) })
	}
	calls.Wait()
}

func (v *Visitor) post(ctx context.Context, path string, body any) {
	asked := time.Now()
	v.tally.add(v.client(0).Call(ctx, http.MethodPost, path, body, nil), asked)
}

func (v *Visitor) readCSV(ctx context.Context, begin func()) error {
	begin()
	v.every(time.Second, func() {
		atOnce(v.Requests, func(int) {
			asked := time.Now()
			v.tally.add(v.client(0).Call(ctx, http.MethodGet, "/api/rooms/"+v.Rooms[0]+"/races/1/results.csv", nil, nil), asked)
		})
	})
	return nil
}

func (v *Visitor) carryOn(ctx context.Context, begin func()) error {
	begin()
	v.every(time.Second, func() {
		atOnce(v.Requests, func(int) {
			v.post(ctx, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: v.Rooms[0], Race: 1}})
		})
	})
	return nil
}

func (v *Visitor) askOutlooks(ctx context.Context, begin func()) error {
	begin()
	v.every(time.Second, func() {
		atOnce(len(v.Rooms), func(i int) { v.post(ctx, "/api/rooms/"+v.Rooms[i]+"/outlook", nil) })
	})
	return nil
}

// resend sends each long game's first message again: a whole burst, and then a fifteenth of one each second.
func (v *Visitor) resend(ctx context.Context, begin func()) error {
	sockets, err := v.dialAll(ctx, len(v.Rooms), func(i int) (*socket, error) { return v.sit(ctx, 0, v.Rooms[i], "ack") })
	if err != nil {
		return err
	}
	begin()
	atOnce(len(sockets), func(i int) {
		count := v.Messages
		v.every(time.Second, func() {
			sockets[i].exchange(ctx, count, func(int) protocol.Command { return idleMove(1) })
			count = v.Messages / 15
		})
	})
	return nil
}

func (v *Visitor) reconnect(ctx context.Context, begin func()) error {
	begin()
	v.every(50*time.Millisecond, func() {
		if s, err := v.sit(ctx, 0, v.Rooms[0], "ack"); err == nil {
			s.exchange(ctx, v.Messages, func(int) protocol.Command { return idleMove(1) })
			s.close()
		}
	})
	return nil
}

// followAllBoards has a crowd follow every player of a full room, each of whom moves once a second.
func (v *Visitor) followAllBoards(ctx context.Context, begin func()) error {
	players, err := v.seatAll(ctx)
	if err != nil {
		return err
	}
	if err := v.reach(ctx, players[0], protocol.Start{}, protocol.Racing); err != nil {
		return err
	}
	crowd, err := v.dialAll(ctx, v.Spectators, func(int) (*socket, error) { return v.watch(ctx, v.Rooms[0]) })
	if err != nil {
		return err
	}
	begin()
	for _, s := range crowd {
		s.send(ctx, protocol.Watch{All: true})
	}
	moves := 0
	v.every(time.Second/time.Duration(len(players)), func() {
		players[moves%len(players)].send(ctx, idleMove(1+moves/len(players)))
		moves++
	})
	return crowd[0].awaitAnswer(ctx)
}

// watchHeldBoards asks for all boards of a strict race, twenty times a second on each socket and with no token.
func (v *Visitor) watchHeldBoards(ctx context.Context, begin func()) error {
	sockets, err := v.dialAll(ctx, v.Sockets, func(int) (*socket, error) { return v.watch(ctx, v.Rooms[0]) })
	if err != nil {
		return err
	}
	begin()
	atOnce(len(sockets), func(i int) {
		v.every(50*time.Millisecond, func() { sockets[i].send(ctx, protocol.Watch{All: true}) })
	})
	return sockets[0].awaitAnswer(ctx)
}

// rematch runs empty races one after another. The players take turns as host, so that no player's own limit ends it.
func (v *Visitor) rematch(ctx context.Context, begin func()) error {
	players, err := v.seatAll(ctx)
	if err != nil {
		return err
	}
	begin()
	v.every(time.Millisecond, func() {
		asked := time.Now()
		room, err := v.client(0).Room(ctx, v.Rooms[0])
		if err != nil {
			v.tally.add(err, asked)
			return
		}
		seat := v.seatOf(room.Host)
		host := players[seat]
		if room.Phase == protocol.Lobby {
			err = v.reach(ctx, host, protocol.Start{}, protocol.Racing)
		}
		if err == nil && room.Phase != protocol.Finished {
			err = v.reach(ctx, host, protocol.End{}, protocol.Finished)
		}
		if err == nil {
			host.send(ctx, protocol.HandOver{Player: v.Guests[(seat+1)%len(players)].ID})
			err = v.reach(ctx, host, protocol.Rematch{SameDeal: true}, protocol.Lobby)
		}
		if err == nil {
			v.tally.add(nil, asked)
		} else {
			time.Sleep(100 * time.Millisecond) // The socket has counted the refusal.
		}
	})
	return nil
}
