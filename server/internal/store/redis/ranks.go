package redis

import (
	"context"
	"math"
	"strconv"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// ARGV are the keep, then scores and members.
var rankScript = goredis.NewScript(`
for i = 2, #ARGV, 1000 do redis.call('ZADD', KEYS[1], unpack(ARGV, i, math.min(i + 999, #ARGV))) end
if ARGV[1] == '' then redis.call('PERSIST', KEYS[1]) else redis.call('PEXPIRE', KEYS[1], ARGV[1]) end
return 1`)

// Rank implements store.Ranks.
func (s *Store) Rank(ctx context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	args := append(make([]any, 0, 1+2*len(members)), milliseconds(keep))
	for _, m := range members {
		args = append(args, m.Score, m.Member)
	}
	return s.explain(s.run(ctx, rankScript, []string{s.keys.ranks(set)}, args...).Err())
}

// Unrank implements store.Ranks.
func (s *Store) Unrank(ctx context.Context, set string, members ...string) error {
	if len(members) == 0 {
		return nil
	}
	return s.pipeline(ctx, func(p goredis.Pipeliner) { p.ZRem(ctx, s.keys.ranks(set), members) })
}

var placeScript = goredis.NewScript(`
local position = redis.call('ZRANK', KEYS[1], ARGV[1])
return position and {position, tonumber(redis.call('ZSCORE', KEYS[1], ARGV[1]))}`)

// Place implements store.Ranks.
func (s *Store) Place(ctx context.Context, set, member string) (position int, score int64, err error) {
	reply, err := s.run(ctx, placeScript, []string{s.keys.ranks(set)}, member).Int64Slice()
	if err != nil {
		return 0, 0, s.explain(err)
	}
	return int(reply[0]), reply[1], nil
}

// Range implements store.Ranks.
func (s *Store) Range(ctx context.Context, set string, from, count int) ([]store.Ranked, error) {
	if count <= 0 {
		return nil, nil
	}
	first := int64(max(from, 0))
	last := first + min(int64(count-1), math.MaxInt64-first)
	var reply *goredis.ZSliceCmd
	err := s.pipeline(ctx, func(p goredis.Pipeliner) { reply = p.ZRangeWithScores(ctx, s.keys.ranks(set), first, last) })
	var list []store.Ranked
	for _, z := range reply.Val() {
		list = append(list, store.Ranked{Member: z.Member.(string), Score: int64(z.Score)})
	}
	return list, err
}

// Below implements store.Ranks.
func (s *Store) Below(ctx context.Context, set string, bounds ...int64) ([]int, error) {
	replies := make([]*goredis.IntCmd, len(bounds))
	err := s.pipeline(ctx, func(p goredis.Pipeliner) {
		for i, bound := range bounds {
			replies[i] = p.ZCount(ctx, s.keys.ranks(set), "-inf", lessThan(bound))
		}
	})
	counts := make([]int, len(bounds))
	for i, reply := range replies {
		counts[i] = int(reply.Val())
	}
	return counts, err
}

// Trim implements store.Ranks.
func (s *Store) Trim(ctx context.Context, set string, bound int64) error {
	return s.pipeline(ctx, func(p goredis.Pipeliner) { p.ZRemRangeByScore(ctx, s.keys.ranks(set), "-inf", lessThan(bound)) })
}

func lessThan(bound int64) string { return "(" + strconv.FormatInt(bound, 10) }
