// Package socket is the WebSocket transport: it carries messages between clients and the hub's rooms.
//
// A Server holds the sockets. Each reads through an inbox and writes through an outbox, which wrap a
// connection of package poll. With the epoll poller, a socket has a goroutine only while it has
// something unusual to read or a backlog to write. With the plain one, it keeps one for reading.
//
// What a socket may send belongs to its player and its address, in an allowance and an account that outlast it.
// What it holds while the server waits for its peer, in either direction, is claimed from its address's quota.
package socket

import (
	"context"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/quota"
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
	OpeningsPerPlayer, OpeningsPerAddress                int
	FramesPerAddress, BufferBytesPerAddress              int
	// Sockets is for the whole server, and follows from its file descriptors. Zero is no limit.
	Sockets int
}

// Config is what a Server is handed.
type Config struct {
	Hub *hub.Hub
	// Poller is the one that the hub was handed. The Server's Close closes it.
	Poller  Poller
	Guests  player.Guests
	Clock   *clock.Clock
	Log     *slog.Logger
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
	// work counts the sockets, and the goroutines that keep them alive and check them.
	work sync.WaitGroup

	playerOpenings, addressOpenings *ratelimit.Keyed
	buffers                         *quota.Quota

	mu       sync.Mutex
	sockets  map[*socket]struct{}
	accounts accounts
}

// NewServer starts a Server.
func NewServer(config Config) *Server {
	l := config.Limits
	srv := &Server{
		Config: config, sockets: map[*socket]struct{}{},
		playerOpenings:  ratelimit.New(l.OpeningsPerPlayer, time.Minute, "You are connecting too often."),
		addressOpenings: ratelimit.New(l.OpeningsPerAddress, time.Minute, "Your network is connecting too often."),
		// There is always room for one socket to use its own limits, in buffers that have room to grow.
		buffers: quota.New(max(l.BufferBytesPerAddress, 2*(l.SendBufferBytes+l.FrameBytes+goroutineBytes))),
	}
	srv.accounts = accounts{&srv.Limits, map[string]*playerAccount{}, map[string]*addressAccount{}}
	srv.ctx, srv.stop = context.WithCancel(context.Background())
	srv.work.Go(srv.keepAlive)
	srv.work.Go(srv.closeSignedOut)
	return srv
}

// reserve counts a socket against its limits, until release.
func (srv *Server) reserve(s *socket) error {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	switch ofPlayer, ofAddress := srv.accounts.socketsOf(s); {
	case srv.ctx.Err() != nil:
		return ErrShuttingDown
	case ofPlayer >= srv.Limits.SocketsPerPlayer:
		return protocol.RateLimited.Errorf("You have %d rooms open already. Close some tabs.", srv.Limits.SocketsPerPlayer)
	case ofAddress >= srv.Limits.SocketsPerAddress:
		return protocol.RateLimited.Errorf("Your network has %d connections to this server already.", srv.Limits.SocketsPerAddress)
	case srv.Limits.Sockets > 0 && len(srv.sockets) >= srv.Limits.Sockets:
		return protocol.Unavailable.Errorf("The server has as many people as it can take. Try again in a moment.")
	}
	// A player's own limit comes first, so that one player doesn't use up a whole network's.
	if s.guest != "" {
		if err := srv.playerOpenings.Spend(s.guest); err != nil {
			return err
		}
	}
	if err := srv.addressOpenings.Spend(s.address); err != nil {
		return err
	}
	srv.sockets[s] = struct{}{}
	srv.accounts.add(s)
	srv.work.Add(1)
	return nil
}

func (srv *Server) release(s *socket) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	delete(srv.sockets, s)
	srv.accounts.remove(s)
	srv.work.Done()
}

func (srv *Server) openSockets() []*socket {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(srv.sockets)), func(s *socket) bool { return !s.opened.Load() })
}

// keepAlive pings silent sockets, and closes those that stay silent for the stall limit, rounded up to whole rounds.
func (srv *Server) keepAlive() {
	stallRounds := int((time.Duration(srv.Limits.StallSeconds)*time.Second + keepAliveRound - 1) / keepAliveRound)
	for {
		select {
		case <-srv.ctx.Done():
			return
		case <-time.After(keepAliveRound):
		}
		for _, s := range srv.openSockets() {
			switch int(s.silentRounds.Add(1)) {
			case pingRounds:
				s.conn.sendPing()
			case pingRounds + stallRounds:
				s.conn.abort()
			}
		}
		srv.mu.Lock()
		srv.accounts.sweep()
		srv.mu.Unlock()
	}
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
