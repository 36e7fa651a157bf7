package redis

import (
	"context"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// Some services look like one Redis and spread their keys over shards. There a script's keys
// must share a tag, as on a cluster, and what a script publishes may stay on its shard.

var touchScript = goredis.NewScript(`return redis.call('EXISTS', unpack(KEYS))`)

// detectShards fails if the address serves only some of the keys.
func (s *Store) detectShards(ctx context.Context) error {
	if s.run(ctx, touchScript, s.keys.due[:]).Err() == nil {
		// A proxy that can't count the store's own subscriber can't count those of others.
		found, err := s.client().probe(ctx)
		s.sharded.Store(found.uncounted)
		return err
	}
	// Services word their refusals differently, so the proof is that each tag works alone.
	calls := make([]*call, tags)
	for tag := range calls {
		calls[tag] = &call{keys: []string{s.keys.due[tag]}}
	}
	s.runAll(ctx, touchScript, calls)
	for _, c := range calls {
		if err := c.reply.Err(); err != nil {
			return err
		}
	}
	s.sharded.Store(true)
	return nil
}

// hintAcrossShards publishes a batch's hints through the proxy, which knows where the subscribers are.
func (s *Store) hintAcrossShards(ctx context.Context, batch []store.Append, results []store.Result) {
	if s.cluster != nil || !s.sharded.Load() {
		return
	}
	var topics []string
	for i, a := range batch {
		if results[i].Outcome == store.Stored && len(a.Record.Data) > 0 && a.Topic != "" {
			topics = append(topics, a.Topic)
		}
	}
	s.hint(ctx, topics)
}
