//go:build unix

package chaos

import (
	"context"
	"errors"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

const perMessage = 8

// pair is two players in a race on a known deal.
type pair struct {
	t       *testing.T
	ctx     context.Context
	code    string
	clients [2]*client.Client
	seats   [2]*client.Seat
	left    []engine.Move
}

// balanced is a client that begins at one server, and moves on at each new connection.
func balanced(first int, servers []*process) *client.Client {
	var dials atomic.Int64
	dial := func(ctx context.Context, network, _ string) (net.Conn, error) {
		return new(net.Dialer).DialContext(ctx, network, servers[(first+int(dials.Add(1))-1)%len(servers)].addr)
	}
	return &client.Client{URL: servers[0].url(), HTTP: &http.Client{Transport: &http.Transport{DialContext: dial}}}
}

// startRace seats two new players on the first two servers.
func startRace(t *testing.T, servers ...*process) *pair {
	var clients [2]*client.Client
	for i, name := range [...]string{"Zoë 🂡", "O'Neil"} {
		clients[i] = balanced(i, servers)
		must(0, clients[i].Register(t.Context(), name))
	}
	return seatPair(t, clients)
}

func seatPair(t *testing.T, clients [2]*client.Client) *pair {
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	won := wonGames()[0]
	choices := protocol.Choices{
		Variant: &won.Variant.ID, Seed: new(won.Seed.String()), CountdownSeconds: new(0), LimitSeconds: new(0), LastCallSeconds: new(0),
	}
	p := &pair{t: t, ctx: ctx, left: won.Moves, clients: clients, code: must(clients[0].CreateRoom(ctx, choices)).Code}
	for i, c := range clients {
		p.seats[i] = must(c.Sit(ctx, p.code))
		t.Cleanup(p.seats[i].Close)
	}
	must(0, p.seats[0].Send(ctx, protocol.Start{}))
	for _, seat := range p.seats {
		must(seat.Deal(ctx))
	}
	return p
}

// play has both players make the next moves of the winning line.
func (p *pair) play(count int) {
	p.t.Helper()
	for moves := range slices.Chunk(p.left[:count], perMessage) {
		for _, seat := range p.seats {
			if _, err := seat.Play(p.ctx, moves...); err != nil {
				p.t.Fatal(err)
			}
		}
	}
	p.left = p.left[count:]
}

// finish clears the deal, and wants each move counted once, by both players.
func (p *pair) finish() {
	p.t.Helper()
	p.play(len(p.left))
	first, second := must(p.seats[0].Finish(p.ctx)), must(p.seats[1].Finish(p.ctx))
	if !slices.Equal(first, second) || len(first) != 2 {
		p.t.Fatalf("the players see %v and %v", first, second)
	}
	for i, s := range first {
		if s.Player != p.clients[i].Guest.ID || s.Outcome != protocol.Cleared || s.Moves != len(wonGames()[0].Moves) {
			p.t.Errorf("place %d: %+v", i+1, s)
		}
	}
}

func TestPlayersOfOneRaceMayBeOnDifferentServers(t *testing.T) {
	t.Parallel()
	for mode, start := range map[string]func(*testing.T) string{
		"standalone": func(t *testing.T) string { return redistest.Start(t).URL },
		"sentinel":   func(t *testing.T) string { return redistest.StartSentinel(t).URL },
		"cluster":    func(t *testing.T) string { return redistest.StartCluster(t).URL },
	} {
		t.Run(mode, func(t *testing.T) {
			url := start(t)
			startRace(t, serve(t, "REDIS="+url), serve(t, "REDIS="+url)).finish()
		})
	}
}

func TestARollingRestartInterruptsNoRace(t *testing.T) {
	t.Parallel()
	settings := []string{"REDIS=" + redistest.Start(t).URL, "DRAIN_DELAY=1s"}
	servers := []*process{serve(t, settings...), serve(t, settings...), serve(t, settings...)}
	race := startRace(t, servers...)
	for _, p := range servers {
		spectator := must((&client.Client{URL: p.url()}).Watch(race.ctx, race.code))
		p.signal(syscall.SIGTERM)
		redistest.Await(t, "readiness to fail", func() bool { return p.status("/readyz") != http.StatusOK })
		for p.running() && len(race.left) > 100 {
			race.play(1)
			pause(race.ctx, 20*time.Millisecond) // so that the moves last through all the restarts
		}
		<-p.exited
		var err error
		for err == nil {
			_, err = spectator.Next(race.ctx)
		}
		if code := p.command.ProcessState.ExitCode(); code != 0 || client.CloseCode(err) != protocol.CloseComeBack {
			t.Errorf("the server exited with %d, and its socket closed with %v", code, err)
		}
		p.start()
	}
	race.finish()
}

// withheld sends a player's next move on a socket of its own once harm is done,
// and returns how the server answered, which must not be with an ack.
func (p *pair) withheld(harm func()) (refusal protocol.Code, closeCode int) {
	p.t.Helper()
	p.seats[0].Close()
	conn := must(p.clients[0].Dial(p.ctx, p.code))
	defer conn.Close()
	harm()
	_ = conn.Send(p.ctx, protocol.Move{Seq: *conn.Welcome.Seq + 1, Moves: []string{p.left[0].String()}}) // it may be closed already
	for {
		switch event, err := conn.Next(p.ctx); e := event.(type) {
		case nil:
			return refusal, client.CloseCode(err)
		case protocol.Error:
			refusal = e.Code
		case protocol.Ack:
			p.t.Fatal("a move was acknowledged")
		}
	}
}

func TestPlayWaitsWhileRedisIsAwayAndResumesByItself(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	p := serve(t, "REDIS="+redis.URL)
	race := startRace(t, p)
	race.play(40)
	if _, code := race.withheld(redis.Stop); code != protocol.CloseComeBack {
		t.Errorf("the socket closed with %d", code)
	}
	if ready, alive := p.status("/readyz"), p.status("/healthz"); ready != http.StatusServiceUnavailable || alive != http.StatusOK {
		t.Errorf("/readyz says %d and /healthz %d", ready, alive)
	}
	redis.Restart()
	race.finish()
	if ready := p.status("/readyz"); ready != http.StatusOK {
		t.Errorf("/readyz still says %d", ready)
	}
}

func storeIsFull(err error) bool {
	refusal, _ := errors.AsType[protocol.Error](err)
	return refusal.Code == protocol.StoreFull
}

func TestAFullRedisIsAClearRefusal(t *testing.T) {
	t.Parallel()
	redis := redistest.Start(t)
	p := serve(t, "REDIS="+redis.URL)
	race := startRace(t, p)
	race.play(40)
	if refusal, code := race.withheld(func() { redis.Do("CONFIG", "SET", "maxmemory", 1) }); refusal != protocol.StoreFull || code != protocol.CloseComeBack {
		t.Errorf("a move was answered with %q and close code %d", refusal, code)
	}
	if err := (&client.Client{URL: p.url()}).Register(race.ctx, "Late"); !storeIsFull(err) {
		t.Errorf("a new guest was answered with %v", err)
	}
	redis.Do("CONFIG", "SET", "maxmemory", 0)
	race.finish()
}

func TestAFullDiskIsAClearRefusal(t *testing.T) {
	t.Parallel()
	p := newProcess(t, "DATA="+t.TempDir())
	p.launch(nil, "/bin/sh", "-c", `ulimit -f 600 && exec "$0"`, binary())
	race := startRace(t, p)
	race.play(40)
	var last, next client.Client
	var err error
	for next.URL = p.url(); err == nil; err = next.Register(race.ctx, strings.Repeat("é", 20)) {
		last = next
	}
	if !storeIsFull(err) || p.status("/healthz") != http.StatusOK {
		t.Fatalf("a new guest was answered with %v", err)
	}
	p.kill()
	p.start()
	if err := last.Call(race.ctx, http.MethodGet, "/api/me", nil, nil); err != nil {
		t.Errorf("the last guest to get in is gone: %v", err)
	}
	race.finish()
}

func TestStartUpWarnsOfARedisThatCanLoseRaces(t *testing.T) {
	t.Parallel()
	risky := serve(t, "REDIS="+redistest.Start(t, "appendonly no", "maxmemory-policy allkeys-lru").URL).log()
	safe := serve(t, "REDIS="+redistest.Start(t).URL).log()
	if !strings.Contains(risky, "appendonly yes") || !strings.Contains(risky, "noeviction") || strings.Contains(safe, "WARN") {
		t.Errorf("on a risky Redis:\n%s\non a safe one:\n%s", risky, safe)
	}
}
