// Package socket is the WebSocket transport: it carries messages between clients and the hub's rooms.
//
// A Server holds the sockets. Each reads through an inbox and writes through an outbox, which wrap a
// connection of package poll. With the epoll poller, a socket has a goroutine only while it has
// something unusual to read or a backlog to write. With the plain one, it keeps one for reading.
package socket

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/socket/poll"
	"fortyrace/server/protocol"
)

// A socket is pinged after pingRounds silent rounds, well inside the minute that proxies allow.
const (
	keepAliveRound = 5 * time.Second
	pingRounds     = 4
)

// ErrShuttingDown is the refusal of a server that is about to stop.
var ErrShuttingDown = protocol.Unavailable.Errorf("The server is shutting down.")

// Poller waits for input on sockets. It is made before the Server, since the hub is handed it too.
type Poller = poll.Poller

// NewPoller starts the best Poller that this system has, or the plain one if that is asked for.
func NewPoller(plain bool) Poller {
	if plain {
		return poll.Plain{}
	}
	return poll.New()
}

// Limits bound what sockets may ask of a Server.
type Limits struct {
	FrameBytes, SendBufferBytes, StallSeconds            int
	MovesPerMessage, MessagesPerSecond, WatchesPerMinute int
	SocketsPerPlayer, SocketsPerAddress                  int
}

// Config is what a Server is handed.
type Config struct {
	Hub *hub.Hub
	// Poller is the one that the hub was handed. The Server's Close closes it.
	Poller  Poller
	Guests  player.Guests
	Clock   *clock.Clock
	Metrics *metrics.Metrics
	Limits  Limits
	// Talk limits chat, reactions and changes of name, and Commands limits changes
	// to rooms. They are handed in because HTTP requests spend from them too.
	Talk, Commands *ratelimit.Keyed
}

// Server opens sockets, counts them, keeps them alive, and closes them when it stops.
type Server struct {
	Config
	ctx  context.Context
	stop context.CancelFunc
	// work counts the sockets, and the goroutines that keep them alive.
	work sync.WaitGroup

	mu      sync.Mutex
	sockets map[*socket]struct{}
	// counts has the number of sockets of each guest and of each address.
	counts map[string]int
}

// NewServer starts a Server.
func NewServer(config Config) *Server {
	srv := &Server{Config: config, sockets: map[*socket]struct{}{}, counts: map[string]int{}}
	srv.ctx, srv.stop = context.WithCancel(context.Background())
	srv.work.Go(srv.keepAlive)
	return srv
}

// reserve counts a socket against its limits, until release.
func (srv *Server) reserve(s *socket) error {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	switch {
	case srv.ctx.Err() != nil:
		return ErrShuttingDown
	case s.guest != "" && srv.counts[s.guest] >= srv.Limits.SocketsPerPlayer:
		return protocol.RateLimited.Errorf("You have %d rooms open already. Close some tabs.", srv.Limits.SocketsPerPlayer)
	case srv.counts[s.address] >= srv.Limits.SocketsPerAddress:
		return protocol.RateLimited.Errorf("Your network has %d connections to this server already.", srv.Limits.SocketsPerAddress)
	}
	srv.sockets[s] = struct{}{}
	srv.counts[s.guest]++
	srv.counts[s.address]++
	srv.work.Add(1)
	return nil
}

func (srv *Server) release(s *socket) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	delete(srv.sockets, s)
	for _, key := range []string{s.guest, s.address} {
		if srv.counts[key]--; srv.counts[key] == 0 {
			delete(srv.counts, key)
		}
	}
	srv.work.Done()
}

func (srv *Server) openSockets() []*socket {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(srv.sockets)), func(s *socket) bool { return !s.opened.Load() })
}

func (srv *Server) keepAlive() {
	for {
		select {
		case <-srv.ctx.Done():
			return
		case <-time.After(keepAliveRound):
		}
		for _, s := range srv.openSockets() {
			if s.silentRounds.Add(1) == pingRounds {
				srv.work.Go(func() { srv.ping(s) })
			}
		}
	}
}

// ping closes a socket whose peer sends neither a pong nor a message within the stall limit.
func (srv *Server) ping(s *socket) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(srv.Limits.StallSeconds)*time.Second)
	defer cancel()
	if err := s.ws.Ping(ctx); err != nil && s.silentRounds.Load() >= pingRounds {
		s.conn.Close()
	}
	s.silentRounds.Store(0)
}

// Close tells every socket to come back later, and waits for them all to end.
func (srv *Server) Close() {
	srv.mu.Lock()
	srv.stop()
	srv.mu.Unlock()
	for _, s := range srv.openSockets() {
		s.Close(protocol.CloseComeBack, string(protocol.Unavailable))
	}
	srv.work.Wait()
	srv.Poller.Close()
}
