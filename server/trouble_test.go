package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// faulty lets a test come between the hub and a store's appends.
type faulty struct {
	store.Store
	append *atomic.Pointer[appendFunc]
}

type appendFunc func(real store.Store, ctx context.Context, batch []store.Append) []store.Result

func (f faulty) Append(ctx context.Context, batch []store.Append) []store.Result {
	if fault := f.append.Load(); fault != nil {
		return (*fault)(f.Store, ctx, batch)
	}
	return f.Store.Append(ctx, batch)
}

func (s *site) withFaults() *atomic.Pointer[appendFunc] {
	open, fault := s.open, new(atomic.Pointer[appendFunc])
	s.open = func() store.Store { return faulty{open(), fault} }
	return fault
}

func failAll(batch []store.Append, err error) []store.Result {
	results := make([]store.Result, len(batch))
	for i := range results {
		results[i].Err = err
	}
	return results
}

func TestNobodyHearsOfAMoveBeforeTheStoreHasIt(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	fault := s.withFaults()
	n := s.start()
	ann := n.guest("Ann")
	code := ann.create(seed83).Code
	a, fan := ann.join(code), n.anyone().watch(code)
	startRace(a)
	fan.phase(protocol.Racing)

	held, release := make(chan struct{}), make(chan struct{})
	fault.Store(new(appendFunc(func(real store.Store, ctx context.Context, batch []store.Append) []store.Result {
		if strings.Contains(string(batch[0].Record.Data), "moved") {
			close(held)
			<-release
		}
		return real.Append(ctx, batch)
	})))
	a.send(protocol.Move{Seq: 1, Moves: []string{"t2-f"}})
	<-held
	fan.send(protocol.Watch{Player: ann.Guest.ID})
	if board := await[protocol.Watched](fan).Board; len(board.Tableau[1]) != 5 {
		t.Errorf("a spectator sees a move that isn't stored: %+v", board)
	}
	a.send(protocol.Ping{})
	for event := a.next(); event.Type() != "pong"; event = a.next() {
		if event.Type() == "ack" || event.Type() == "progress" {
			t.Errorf("%+v came before the store answered", event)
		}
	}
	close(release)
	await[protocol.Ack](a)
}

func TestAMoveWhoseReplyWasLostIsPlayedOnce(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		fault := s.withFaults()
		ann := s.start().guest("Ann")
		code := ann.create(seed83).Code
		seat := must(ann.Sit(t.Context(), code))(t)
		defer seat.Close()
		must(0, seat.Send(t.Context(), protocol.Start{}))(t)
		must(seat.Deal(t.Context()))(t)

		for _, written := range []bool{true, false} {
			fault.Store(new(appendFunc(func(real store.Store, ctx context.Context, batch []store.Append) []store.Result {
				if !strings.Contains(string(batch[0].Record.Data), "moved") {
					return real.Append(ctx, batch)
				}
				if fault.Store(nil); written {
					real.Append(ctx, batch)
				}
				return failAll(batch, errors.New("the connection broke"))
			})))
			if drawn := must(seat.Play(t.Context(), engine.Draw))(t); len(drawn) != 1 || fault.Load() != nil {
				t.Errorf("the draw gave %v", drawn)
			}
		}
		must(seat.Finish(t.Context()))(t)
		if record := must(ann.Record(t.Context(), code, 1, ann.Guest.ID))(t); len(record.Moves) != 2 {
			t.Errorf("two draws are recorded as %v", record.Moves)
		}
	})
}

func TestAPlayerWhoDoesNotReturnAfterAStoreErrorGoesOffline(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	fault := s.withFaults()
	n := s.start()
	ann := n.guest("Ann")
	code := ann.create(seed83).Code
	a := ann.join(code)
	fault.Store(new(appendFunc(func(_ store.Store, _ context.Context, batch []store.Append) []store.Result {
		fault.Store(nil)
		return failAll(batch, store.ErrFull)
	})))
	a.send(protocol.Ready{Ready: true})
	wantRefusal(t, await[protocol.Error](a), protocol.StoreFull)
	a.closedWith(protocol.CloseComeBack)
	// Asking the server would load the room, so the log is read instead.
	eventually(t, "she is logged as offline", func() bool {
		records := must(n.store.Read(t.Context(), "race/"+code+"/1"))(t)
		return strings.Contains(string(records[len(records)-1].Data), `"online":false`)
	})
}

func TestADamagedLogFailsItsRoomAlone(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		playsOn, ann := n.bystander(), n.guest("Ann")
		code := ann.create(seed83).Code
		a := ann.join(code)
		startRace(a)

		log := "race/" + code + "/1"
		head := store.Head{}.After(must(n.store.Read(t.Context(), log))(t)...)
		garbage := store.Append{Log: log, Head: head, Record: store.Record{ID: 1, Data: []byte("\x00\xff")}, Due: 1}
		if result := n.store.Append(t.Context(), []store.Append{garbage})[0]; result.Outcome != store.Stored {
			t.Fatal(result)
		}
		_ = a.Send(t.Context(), protocol.Move{Seq: 1, Moves: []string{"draw"}}) // The sweep may have closed it already.
		wantRefusal(t, await[protocol.Error](a), protocol.RoomDamaged)
		a.closedWith(protocol.CloseRefused)
		_, err := ann.Room(t.Context(), code)
		wantRefusal(t, err, protocol.RoomDamaged)
		playsOn()
	})
}

func TestARoomIsFoundThoughItsLatestLogWasLost(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	ann := n.guest("Ann")
	code := ann.create(seed83).Code
	must(0, n.store.Put(t.Context(), "latest/"+code, []byte("2"), 0))(t)
	n.stop()
	if room := ann.at(s.start()).room(code); room.Race != 1 {
		t.Errorf("the room is %+v", room)
	}
}

func TestADrainingServerFailsReadinessAndStillPlays(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(func(c *Config) { c.DrainDelay = 3 * time.Second })
		ann := n.guest("Ann")
		a := ann.join(ann.create(seed83).Code)
		startRace(a)
		go n.stop()
		eventually(t, "readiness fails", func() bool { return n.status(http.MethodGet, "/readyz", "") == http.StatusServiceUnavailable })
		if got := n.status(http.MethodGet, "/healthz", ""); got != http.StatusOK {
			t.Errorf("while draining, /healthz gives %d", got)
		}
		a.play("draw")
		a.closedWith(protocol.CloseComeBack)
	})
}

func TestMetricsAreOnTheAdminAddress(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.AdminAddr = "127.0.0.1:0" })
	n.bystander()()
	n.status(http.MethodGet, "/api/me", "")
	admin := n.anyone()
	admin.URL = n.Admin
	for _, want := range []string{
		`sockets{role="player"} 1`, `rooms{phase="racing"} 1`, "moves_total 1", "ack_seconds_count 1",
		"store_seconds_count", `refusals_total{code="unauthorized"} 1`,
	} {
		eventually(t, "the metrics have "+want, func() bool {
			return strings.Contains(string(call[[]byte](admin, http.MethodGet, "/metrics", nil)), "fortyrace_"+want)
		})
	}
	call[[]byte](admin, http.MethodGet, "/debug/pprof/heap", nil)
}
