package redis

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// A graceful failover closes no connection, so open ones stay with the demoted master while the
// address, or Sentinel, leads to the new one. The store then replaces its whole client. A cluster
// needs none of this: its nodes redirect commands, and pass messages to each other.

// probeEvery is how often the store asks whether it is still on the master.
const probeEvery = 250 * time.Millisecond

var errReplica = errors.New("redis: its address leads to a replica, not to the master")

// client is one set of connections.
type client struct {
	goredis.UniversalClient
	// stale closes once a connection is known not to lead to the master, and replaced once the store has another client.
	stale, replaced chan struct{}
	markStale       func()
	// subscriber is a channel that only this client's subscriber connection listens to, while it works.
	subscriber atomic.Pointer[string]
}

func newClient(connections goredis.UniversalClient) *client {
	c := &client{UniversalClient: connections, stale: make(chan struct{}), replaced: make(chan struct{})}
	c.markStale = sync.OnceFunc(func() { close(c.stale) })
	return c
}

func (s *Store) client() *client { return s.current.Load() }

// onMaster calls try, and calls it again with the next client for as long as a replica refuses
// it. A refused write has changed nothing, so callers see a graceful failover only as a delay.
func (s *Store) onMaster(ctx context.Context, try func(*client) error) error {
	for {
		c := s.client()
		err := try(c)
		if !s.following || !goredis.IsReadOnlyError(err) {
			return err
		}
		c.markStale()
		select {
		case <-c.replaced:
		case <-ctx.Done():
			return err
		}
	}
}

// followMaster replaces each client that goes stale, until ctx ends.
func (s *Store) followMaster(ctx context.Context) {
	for ctx.Err() == nil {
		c := s.client()
		select {
		case <-ctx.Done():
		case <-c.stale:
			s.replace(ctx, c)
			sleep(ctx, redialAfter) // A proxy may hide that the new one is on a replica too.
		case <-time.After(probeEvery):
			if found, _ := c.probe(ctx); found.replica || found.uncounted && !s.sharded.Load() { // A failure proves nothing.
				c.markStale()
			}
		}
	}
}

// replace dials until the address leads to a master. Meanwhile the old client serves reads.
func (s *Store) replace(ctx context.Context, old *client) {
	s.log.Warn("the connections to Redis don't lead to its master; dialling until they do", "address", s.address)
	for {
		fresh := newClient(s.connect())
		if found, err := fresh.probe(ctx); err == nil && !found.replica {
			s.current.Store(fresh)
			close(old.replaced)
			s.log.Info("connected to Redis's master", "address", s.address)
			s.background.Go(func() {
				sleep(ctx, patience) // for calls under way
				_ = old.Close()      // it is being thrown away
			})
			return
		}
		_ = fresh.Close() // it is being thrown away
		if !sleep(ctx, redialAfter) {
			return
		}
	}
}

// findings are about the node that answered a probe. Each is false if the node wouldn't say.
type findings struct {
	replica bool
	// uncounted means that the client's subscriber connection works, but is not on this node.
	uncounted bool
}

// probe fails only if no node answers. It asks HELLO for the role, which no ACL can forbid.
func (c *client) probe(ctx context.Context) (found findings, err error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	pipe, channel := c.Pipeline(), c.subscriber.Load()
	ping, hello := pipe.Ping(ctx), pipe.Do(ctx, "HELLO", 2)
	var counts *goredis.MapStringIntCmd
	if channel != nil {
		counts = pipe.PubSubNumSub(ctx, *channel)
	}
	_, _ = pipe.Exec(ctx) // each command has its own error

	fields, _ := hello.Val().([]any)
	if at := slices.Index(fields, any("role")); at >= 0 && at+1 < len(fields) {
		found.replica = fields[at+1] == "replica"
	}
	if channel != nil && channel == c.subscriber.Load() && counts.Err() == nil {
		found.uncounted = counts.Val()[*channel] == 0
	}
	return found, ping.Err()
}

var _ store.Readiness = (*Store)(nil)

// Ready says why rooms can't be served although Redis may answer: the store is on a replica, or hears no other server.
func (s *Store) Ready(context.Context) error {
	select {
	case <-s.client().stale:
		return errReplica
	default:
		return s.bus.err()
	}
}

// sleep reports false if ctx ended first.
func sleep(ctx context.Context, d time.Duration) bool {
	select {
	case <-time.After(d):
		return true
	case <-ctx.Done():
		return false
	}
}
