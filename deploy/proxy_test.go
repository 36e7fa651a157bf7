package deploy

import (
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"slices"
	"strings"
	"syscall"
	"testing"

	"fortyrace/engine"
	"fortyrace/internal/freeport"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// quick spares a test the drain at its end.
const quick = "--drain-delay=0s"

// race has two guests race through the proxy, and checks the result. Each interruption happens
// between two of the winner's messages.
func (s *stack) race(interruptions ...func()) {
	t, ctx := s.t, s.ctx
	text, err := os.ReadFile("../engine/testdata/won/forty-and-eight.txt")
	ok(t, err)
	won, err := engine.ParseRecord(text)
	ok(t, err)

	ada, ben := s.guest("Ada"), s.guest("Ben")
	room, err := ada.CreateRoom(ctx, protocol.Choices{Seed: new(won.Seed.String()), CountdownSeconds: new(0)})
	ok(t, err)
	var seats []*client.Seat
	for _, guest := range []*client.Client{ada, ben} {
		seat, err := guest.Sit(ctx, room.Code)
		ok(t, err)
		defer seat.Close()
		seats = append(seats, seat)
	}
	ok(t, seats[0].Send(ctx, protocol.Start{}))
	for _, seat := range seats {
		_, err := seat.Deal(ctx)
		ok(t, err)
	}
	for i, moves := range slices.Collect(slices.Chunk(won.Moves, 16)) {
		_, err := seats[0].Play(ctx, moves...)
		ok(t, err)
		if i < len(interruptions) {
			interruptions[i]()
		}
	}
	for _, seat := range slices.Backward(seats) {
		standings, err := seat.Finish(ctx)
		ok(t, err)
		if len(standings) != 2 || standings[0].Name != "Ada" || standings[0].Outcome != protocol.Cleared || standings[0].Moves != len(won.Moves) {
			t.Errorf("the standings are %+v, want Ada to have cleared in %d moves", standings, len(won.Moves))
		}
	}
}

// A quiet socket is cut by nginx after proxy_read_timeout, here half of the default. A request to
// a server that never answers, made after the lobby went quiet, shows when that time has passed.
func TestAQuietLobbyOutlivesTheProxysIdleTimeout(t *testing.T) {
	mute, err := net.Listen("tcp", "127.0.0.1:0")
	ok(t, err)
	defer mute.Close()
	s, control := startStack(t, nil, quick), "127.0.0.1:"+freeport.For(t)
	s.nginxWith(fmt.Sprintf("proxy_read_timeout 30s; server { listen %s; location / { proxy_pass http://%s; } }", control, mute.Addr()))
	host := s.guest("Ada")
	room, err := host.CreateRoom(s.ctx, protocol.Choices{})
	ok(t, err)
	conn, err := host.Dial(s.ctx, room.Code)
	ok(t, err)
	defer conn.Close()

	cut, heard := make(chan error, 1), make(chan error, 1)
	go func() {
		event, err := conn.Next(s.ctx)
		for err == nil && event.Type() != (protocol.Pong{}).Type() {
			event, err = conn.Next(s.ctx)
		}
		heard <- err
	}()
	go func() { cut <- (&client.Client{URL: "http://" + control}).Call(s.ctx, http.MethodGet, "/", nil, nil) }()
	t.Parallel() // The other tests run while the time passes.

	if err := <-cut; err == nil || !strings.Contains(err.Error(), "504") {
		t.Fatalf("the request to a mute server ended with %v, want nginx's timeout", err)
	}
	ok(t, conn.Send(s.ctx, protocol.Ping{}))
	ok(t, <-heard)
}

func TestARaceThroughAProxyOutlivesARestartOfEveryPartBehindIt(t *testing.T) {
	eachProxy(t, func(t *testing.T, s *stack) {
		restart := func(p *process, signal os.Signal) func() {
			return func() {
				p.stop(signal)
				p.start()
				s.awaitServers()
			}
		}
		s.race(s.wantASocketOnEachServer, restart(s.servers[0], syscall.SIGTERM), restart(s.redis, os.Kill),
			func() { s.servers[1].stop(os.Kill) })
		if healthCheck(s.servers[1]) == nil {
			t.Error("the health check passes for a dead server")
		}
		s.redis.stop(os.Kill)
		if healthCheck(s.servers[0]) == nil {
			t.Error("the health check passes for a server without its Redis")
		}
	})
}

func (s *stack) wantASocketOnEachServer() {
	for _, admin := range s.admins {
		var metrics []byte
		ok(s.t, (&client.Client{URL: "http://" + admin}).Call(s.ctx, http.MethodGet, "/metrics", nil, &metrics))
		if want := `fortyrace_sockets{role="player"} 1`; !strings.Contains(string(metrics), want) {
			s.t.Errorf("the metrics at %s lack %s", admin, want)
		}
	}
}

func TestWithADomainARaceRunsOverHTTPS(t *testing.T) {
	s := startStack(t, []string{"DOMAIN=localhost"}, quick)
	s.caddy()
	s.race()

	response, err := s.visitor(nil).HTTP.Post(s.url+"/api/players", "application/json", nil)
	ok(t, err)
	defer response.Body.Close()
	if cookies := response.Cookies(); response.TLS == nil || len(cookies) != 2 || !cookies[0].Secure || !cookies[1].Secure {
		t.Errorf("got the cookies %v, want two secure ones over TLS", cookies)
	}
}

func TestThroughAProxyLinksNameItAndOtherSitesAreRefused(t *testing.T) {
	eachProxy(t, func(t *testing.T, s *stack) {
		var page []byte
		ok(t, s.visitor(nil).Call(s.ctx, http.MethodGet, "/", nil, &page))
		if !strings.Contains(string(page), `"`+s.url+`/"`) {
			t.Errorf("the page's preview doesn't link to %s:\n%s", s.url, page)
		}
		elsewhere := s.visitor(func(b browser) { b.header.Set("Origin", "http://127.0.0.1") })
		if err := elsewhere.Register(s.ctx, "Eve"); !refused(err, protocol.Forbidden) {
			t.Errorf("a page on another port got %v, want a refusal", err)
		}
	}, quick)
}

func refused(err error, code protocol.Code) bool {
	refusal, _ := errors.AsType[protocol.Error](err)
	return refusal.Code == code
}
