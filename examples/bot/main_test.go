package main

import (
	"context"
	"log/slog"
	"os"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

func TestTheBotPlaysASecretDealAsTheSolversPlayerWould(t *testing.T) {
	ctx, stop := context.WithTimeout(t.Context(), 2*time.Minute)
	ready, served := make(chan string, 1), make(chan struct{})
	config := server.Config{
		Addr: "127.0.0.1:0", DataDir: t.TempDir(), DealPool: -1, Logger: slog.New(slog.DiscardHandler),
		Ready: func(at server.Addresses) { ready <- at.Local },
	}
	go func() {
		defer close(served)
		defer close(ready)
		check(server.Run(ctx, config))
	}()
	defer func() { stop(); <-served }()

	host := client.Client{URL: <-ready}
	check(host.Register(ctx, "Host"))
	room, err := host.CreateRoom(ctx, protocol.Choices{Preset: new(protocol.Strict), Proven: new(false), CountdownSeconds: new(0)})
	check(err)
	seat, err := host.Sit(ctx, room.Code)
	check(err)
	defer seat.Close()

	os.Args = []string{"bot", host.URL + "/r/" + room.Code}
	raced := make(chan struct{})
	go func() {
		defer close(raced)
		main()
	}()
	for len(room.Players) < 2 {
		<-time.After(10 * time.Millisecond)
		room, err = host.Room(ctx, room.Code)
		check(err)
	}
	if !room.Players[1].Program {
		t.Error("the bot isn't labelled as a program")
	}
	check(seat.Send(ctx, protocol.Start{}))
	_, err = seat.Finish(ctx)
	check(err)
	<-raced

	record, err := host.Record(ctx, room.Code, 1, room.Players[1].ID)
	check(err)
	game, err := engine.NewGame(room.Rules, engine.Deal(room.Rules, record.Seed))
	check(err)
	var want []engine.Move
	for plan := []engine.Move{}; plan != nil; plan = solver.Plan(ctx, game.Position(), game.Seen(), solver.Medium) {
		for _, move := range plan {
			check(game.Play(move))
		}
		want = append(want, plan...)
	}
	if len(want) == 0 || !slices.Equal(record.Moves, want) {
		t.Errorf("on deal %v the bot played\n%v, want\n%v", record.Seed, record.Moves, want)
	}
}
