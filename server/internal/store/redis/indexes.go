package redis

import (
	"context"
	"slices"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// Insert implements store.Indexes. An index is a sorted set whose scores are
// all 0, which Redis orders by the members' bytes.
func (s *Store) Insert(ctx context.Context, index string, entries ...string) error {
	if slices.Contains(entries, "") {
		return store.ErrEmptyEntry
	}
	if len(entries) == 0 {
		return nil
	}
	members := make([]goredis.Z, len(entries))
	for i, entry := range entries {
		members[i].Member = entry
	}
	return s.pipeline(ctx, func(p goredis.Pipeliner) { p.ZAdd(ctx, s.keys.index(index), members...) })
}

// Remove implements store.Indexes.
func (s *Store) Remove(ctx context.Context, index string, entries ...string) error {
	if len(entries) == 0 {
		return nil
	}
	return s.pipeline(ctx, func(p goredis.Pipeliner) { p.ZRem(ctx, s.keys.index(index), entries) })
}

// Entries implements store.Indexes.
func (s *Store) Entries(ctx context.Context, index, after string, count int) ([]string, error) {
	if count <= 0 {
		return nil, nil
	}
	span := &goredis.ZRangeBy{Min: "(" + after, Max: "+", Count: int64(count)}
	var reply *goredis.StringSliceCmd
	err := s.pipeline(ctx, func(p goredis.Pipeliner) { reply = p.ZRangeByLex(ctx, s.keys.index(index), span) })
	return reply.Val(), err
}

// A script reads the size and the first entry at the same moment.
var summarizeScript = goredis.NewScript(`
return {redis.call('ZCARD', KEYS[1]), redis.call('ZRANGE', KEYS[1], 0, 0)[1] or ''}`)

// Summarize implements store.Indexes.
func (s *Store) Summarize(ctx context.Context, indexes []string) ([]store.IndexSummary, error) {
	calls := make([]*call, len(indexes))
	for i, index := range indexes {
		calls[i] = &call{keys: []string{s.keys.index(index)}}
	}
	s.runAll(ctx, summarizeScript, calls)
	summaries := make([]store.IndexSummary, len(indexes))
	for i, c := range calls {
		reply, err := c.reply.Slice()
		if err != nil {
			return nil, s.explain(err)
		}
		summaries[i] = store.IndexSummary{Size: int(reply[0].(int64)), First: reply[1].(string)}
	}
	return summaries, nil
}
