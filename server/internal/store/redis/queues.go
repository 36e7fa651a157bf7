package redis

import (
	"context"
	"crypto/rand"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

// The second key stops a repeated command from adding its item twice.
var pushScript = goredis.NewScript(`
if not redis.call('SET', KEYS[2], '', 'NX', 'PX', 10000) then return 0 end
redis.call('RPUSH', KEYS[1], ARGV[1])
if ARGV[2] == '' then redis.call('PERSIST', KEYS[1]) else redis.call('PEXPIRE', KEYS[1], ARGV[2]) end
return 1`)

// Push implements store.Queues.
func (s *Store) Push(ctx context.Context, queue string, item []byte, keep time.Duration) error {
	keys := []string{s.keys.queue(queue), s.keys.pushed(queue, rand.Text())}
	return s.explain(s.run(ctx, pushScript, keys, item, milliseconds(keep)).Err())
}

// Pop implements store.Queues.
func (s *Store) Pop(ctx context.Context, queue string) ([]byte, error) {
	var reply *goredis.StringCmd
	if err := s.pipeline(ctx, func(p goredis.Pipeliner) { reply = p.LPop(ctx, s.keys.queue(queue)) }); err != nil {
		return nil, err
	}
	item, err := reply.Result()
	if err != nil {
		return nil, s.explain(err)
	}
	return []byte(item), nil
}

// Length implements store.Queues.
func (s *Store) Length(ctx context.Context, queue string) (int, error) {
	var length *goredis.IntCmd
	err := s.pipeline(ctx, func(p goredis.Pipeliner) { length = p.LLen(ctx, s.keys.queue(queue)) })
	return int(length.Val()), err
}
