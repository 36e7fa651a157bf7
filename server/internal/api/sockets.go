package api

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/poll"
	"fortyrace/server/protocol"
)

// A socket is pinged after pingRounds quiet rounds, well inside the minute that proxies allow.
const (
	keepAliveRound = 5 * time.Second
	pingRounds     = 4
)

// socketSet counts a server's sockets, keeps them alive, and sees them out.
type socketSet struct {
	limits Limits
	poller poll.Poller
	ctx    context.Context
	stop   context.CancelFunc
	work   sync.WaitGroup

	mu      sync.Mutex
	sockets map[*socket]struct{}
	// counts is by guest and by address.
	counts map[string]int
}

func newSocketSet(limits Limits, poller poll.Poller) *socketSet {
	set := &socketSet{limits: limits, poller: poller, sockets: map[*socket]struct{}{}, counts: map[string]int{}}
	set.ctx, set.stop = context.WithCancel(context.Background())
	set.work.Go(set.keepAlive)
	return set
}

func (set *socketSet) reserve(s *socket) error {
	set.mu.Lock()
	defer set.mu.Unlock()
	switch {
	case set.ctx.Err() != nil:
		return errShuttingDown
	case s.guest != "" && set.counts[s.guest] >= set.limits.SocketsPerPlayer:
		return protocol.RateLimited.Errorf("You have %d rooms open already. Close some tabs.", set.limits.SocketsPerPlayer)
	case set.counts[s.address] >= set.limits.SocketsPerAddress:
		return protocol.RateLimited.Errorf("Your network has %d connections to this server already.", set.limits.SocketsPerAddress)
	}
	set.sockets[s] = struct{}{}
	set.counts[s.guest]++
	set.counts[s.address]++
	set.work.Add(1)
	return nil
}

func (set *socketSet) release(s *socket) {
	set.mu.Lock()
	defer set.mu.Unlock()
	delete(set.sockets, s)
	for _, key := range []string{s.guest, s.address} {
		if set.counts[key]--; set.counts[key] == 0 {
			delete(set.counts, key)
		}
	}
	set.work.Done()
}

func (set *socketSet) open() []*socket {
	set.mu.Lock()
	defer set.mu.Unlock()
	return slices.DeleteFunc(slices.Collect(maps.Keys(set.sockets)), func(s *socket) bool { return !s.opened.Load() })
}

func (set *socketSet) keepAlive() {
	for {
		select {
		case <-set.ctx.Done():
			return
		case <-time.After(keepAliveRound):
		}
		for _, s := range set.open() {
			if s.quiet.Add(1) == pingRounds {
				set.work.Go(func() { set.ping(s) })
			}
		}
	}
}

func (set *socketSet) ping(s *socket) {
	ctx, cancel := context.WithTimeout(context.Background(), time.Duration(set.limits.StallSeconds)*time.Second)
	defer cancel()
	if err := s.ws.Ping(ctx); err != nil && s.quiet.Load() >= pingRounds {
		s.conn.Close()
	}
	s.quiet.Store(0)
}

func (set *socketSet) close() {
	set.mu.Lock()
	set.stop()
	set.mu.Unlock()
	for _, s := range set.open() {
		s.Close(protocol.CloseComeBack, string(protocol.Unavailable))
	}
	set.work.Wait()
	set.poller.Close()
}
