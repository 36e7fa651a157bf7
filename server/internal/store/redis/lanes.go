package redis

import (
	"context"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// One master of a cluster can hang while the others are well. Each master's logs are therefore a lane,
// and the calls that all rooms depend on give up on a node early, if another can serve them.

// nodePatience is how long such a call waits for one node of a cluster.
const nodePatience = time.Second

var _ store.Shards = (*Store)(nil)

// Sharded implements store.Shards.
func (s *Store) Sharded() bool { return s.sharded.Load() }

// Lane is the address of the log's master, by the map of slots that the client has already.
// Shards behind one address can't be told apart, and are one lane.
func (s *Store) Lane(log string) string {
	if s.cluster == nil {
		return ""
	}
	node, err := s.cluster.MasterForKey(context.Background(), s.keys.due[tagOf(log)])
	if err != nil {
		return ""
	}
	return node.Options().Addr
}

// patienceForNode is how long to wait for a node that a call can do without.
func (s *Store) patienceForNode() time.Duration {
	if s.cluster == nil {
		return patience
	}
	return nodePatience
}

// answeringNode is for commands that any node can serve. On a cluster it is the
// node of the subscriber connection, which moves on from one that falls silent.
func (s *Store) answeringNode(ctx context.Context) goredis.UniversalClient {
	c := s.client()
	if channel := c.subscriber.Load(); s.cluster != nil && channel != nil {
		if node, err := s.cluster.MasterForKey(ctx, *channel); err == nil {
			return node
		}
	}
	return c.UniversalClient
}

// The key makes every server of a cluster ask the same node.
var timeScript = goredis.NewScript(`return redis.call('TIME')`)

// Now is Redis's clock. If the usual node of a cluster is away another tells the time, so that the server stays ready.
func (s *Store) Now(ctx context.Context) (time.Time, error) {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	brief, cancel := context.WithTimeout(ctx, s.patienceForNode())
	defer cancel()
	now, err := s.run(brief, timeScript, []string{s.keys.format}).Int64Slice()
	if err == nil {
		return time.Unix(now[0], now[1]*1000), nil
	}
	if err = s.explain(err); s.cluster != nil {
		if now, failure := s.answeringNode(ctx).Time(ctx).Result(); failure == nil {
			return now, nil
		}
	}
	return time.Time{}, err
}
