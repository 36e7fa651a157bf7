package hub

import (
	"context"
	"fmt"
	"log/slog"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// forgetful confirms every append at no cost, and keeps none.
type forgetful struct{ *link }

var allStored = slices.Repeat([]store.Result{{Outcome: store.Stored}}, 64)

func (forgetful) Append(_ context.Context, batch []store.Append) []store.Result {
	return allStored[:len(batch)]
}

type mute struct{}

func (mute) Send([]byte)       {}
func (mute) SendAll([][]byte)  {}
func (mute) Backlogged() bool  { return false }
func (mute) Close(int, string) {}

// feeder is a Poller whose server is busy for as long as it has a function that says so.
type feeder struct{ gather atomic.Pointer[func() bool] }

func (f *feeder) Gather() bool {
	gather := f.gather.Load()
	return gather != nil && (*gather)()
}

// BenchmarkCommitLoop is a move's cost in the hub alone, on a busy server with eight rooms in each batch.
func BenchmarkCommitLoop(b *testing.B) {
	check := func(_ any, err error) {
		if err != nil {
			b.Fatal(err)
		}
	}
	st, poller := forgetful{newDatabase().connect()}, &feeder{}
	storeClock, err := clock.New(b.Context(), st, time.Now)
	check(nil, err)
	h, err := New(b.Context(), Config{Store: st, Clock: storeClock, Log: slog.Default(), Metrics: metrics.New(), Poller: poller, MaxMoves: 1 << 30})
	check(nil, err)
	defer h.Close()
	setup, err := race.NewSetup(protocol.Choices{Seed: new("83"), CountdownSeconds: new(0)})
	check(nil, err)
	peers := make([]*Peer, 8)
	for i := range peers {
		code := fmt.Sprint("ROOM", i)
		check(h.Do(b.Context(), code, race.Open{Code: code, Setup: setup, Host: person("ann"), Start: true}))
		for _, name := range []string{"bob", "cat", "dan", "ann"} {
			peers[i], err = h.Join(b.Context(), code, person(name), mute{})
			check(nil, err)
		}
	}

	seq, done, moves := 0, make(chan struct{}), [][]string{{"undo"}, {"draw"}}
	gather := func() bool {
		if seq++; seq*len(peers) > b.N {
			poller.gather.Store(nil)
			close(done)
			return false
		}
		for _, p := range peers {
			p.Handle(protocol.Move{Seq: seq, Moves: moves[seq%2]})
		}
		return true
	}
	b.ReportAllocs()
	b.ResetTimer()
	poller.gather.Store(&gather)
	check(h.Room(b.Context(), "ROOM0")) // This wakes the loop.
	<-done
	b.StopTimer()
	if s, err := h.Room(b.Context(), "ROOM7"); err != nil || s.Member("ann").Seq != seq-1 {
		b.Fatalf("not every move was accepted: %v", err)
	}
}
