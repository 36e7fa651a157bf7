package redis

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	goredis "github.com/redis/go-redis/v9"
)

// KEYS are a due index and some of its logs; ARGV are now and retry.
var claimScript = goredis.NewScript(`
local index, claimed = KEYS[1], {}
for i = 2, #KEYS do
  local name = string.sub(KEYS[i], #index + 2)
  local due = redis.call('ZSCORE', index, name)
  if due and tonumber(due) <= tonumber(ARGV[1]) then
    if redis.call('EXISTS', KEYS[i]) == 1 then
      redis.call('ZADD', index, ARGV[2], name)
      claimed[#claimed + 1] = name
    else
      redis.call('ZREM', index, name)
    end
  end
end
return claimed`)

// Claim looks before it claims, because a script must be told its keys. It
// takes the longest overdue first, whatever their tags. While part of a cluster
// is away, the rest is still served.
func (s *Store) Claim(ctx context.Context, now, retry int64, limit int) ([]string, error) {
	var claimed []string
	for len(claimed) == 0 && limit > 0 { // again, if all had expired or gone to others
		overdue, err := s.overdue(ctx, now, limit)
		if len(overdue) == 0 {
			return nil, err
		}
		var calls []*call
		var byTag [tags]*call
		for _, entry := range overdue {
			tag := entry.tag
			if byTag[tag] == nil {
				byTag[tag] = &call{keys: []string{s.keys.due[tag]}, args: []any{now, retry}}
				calls = append(calls, byTag[tag])
			}
			byTag[tag].keys = append(byTag[tag].keys, s.keys.logs[tag]+entry.log)
		}
		s.runAll(ctx, claimScript, calls)
		for _, c := range calls {
			logs, failure := c.reply.StringSlice()
			claimed, err = append(claimed, logs...), cmp.Or(err, s.explain(failure))
		}
		if len(claimed) == 0 && err != nil {
			return nil, err
		}
	}
	return claimed, nil
}

type dueLog struct {
	log string
	tag int
	due float64
}

// overdue may return both logs and an error.
func (s *Store) overdue(ctx context.Context, now int64, limit int) ([]dueLog, error) {
	ctx, cancel := context.WithTimeout(ctx, s.patienceForNode())
	defer cancel()
	var lists [tags]*goredis.ZSliceCmd
	span := &goredis.ZRangeBy{Min: "-inf", Max: strconv.FormatInt(now, 10), Count: int64(limit)}
	err := s.pipeline(ctx, func(p goredis.Pipeliner) {
		for tag, index := range s.keys.due {
			lists[tag] = p.ZRangeByScoreWithScores(ctx, index, span)
		}
	})
	var all []dueLog
	for tag, list := range lists {
		for _, z := range list.Val() {
			all = append(all, dueLog{log: z.Member.(string), tag: tag, due: z.Score})
		}
	}
	slices.SortFunc(all, func(a, b dueLog) int { return cmp.Compare(a.due, b.due) })
	return all[:min(limit, len(all))], err
}
