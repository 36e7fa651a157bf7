package redis

import (
	"context"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// Get implements store.Values.
func (s *Store) Get(ctx context.Context, key string) ([]byte, error) {
	values, err := s.GetAll(ctx, []string{key})
	if err != nil {
		return nil, err
	}
	if values[0] == nil {
		return nil, store.ErrNotFound
	}
	return values[0], nil
}

// GetAll implements store.Values, without MGET, which cannot span slots.
func (s *Store) GetAll(ctx context.Context, keys []string) ([][]byte, error) {
	replies := make([]*goredis.StringCmd, len(keys))
	err := s.pipeline(ctx, func(p goredis.Pipeliner) {
		for i, key := range keys {
			replies[i] = p.Get(ctx, s.keys.value(key))
		}
	})
	if err != nil {
		return nil, err
	}
	values := make([][]byte, len(keys))
	for i, reply := range replies {
		if reply.Err() == nil {
			values[i] = []byte(reply.Val())
		}
	}
	return values, nil
}

// Put implements store.Values.
func (s *Store) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	return s.pipeline(ctx, func(p goredis.Pipeliner) { p.Set(ctx, s.keys.value(key), value, max(keep, 0)) })
}

// ARGV are whether there is an old value, it, the same for the next, and the keep.
var swapScript = goredis.NewScript(`
local held = redis.call('GET', KEYS[1])
if held ~= (ARGV[1] == '1' and ARGV[2]) then return {held} end
if ARGV[3] ~= '1' then
  redis.call('DEL', KEYS[1])
  return {false}
elseif ARGV[5] == '' then
  redis.call('SET', KEYS[1], ARGV[4])
elseif ARGV[5] == 'KEEPTTL' then
  redis.call('SET', KEYS[1], ARGV[4], 'KEEPTTL')
else
  redis.call('SET', KEYS[1], ARGV[4], 'PX', ARGV[5])
end
return {ARGV[4]}`)

// Swap implements store.Values.
func (s *Store) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	return s.swap(ctx, s.keys.value(key), old, next, keep)
}

func (s *Store) swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	expiry := milliseconds(keep)
	if keep == store.SameKeep {
		expiry = "KEEPTTL"
	}
	reply, err := s.run(ctx, swapScript, []string{key}, old != nil, old, next != nil, next, expiry).Slice()
	if err != nil {
		return nil, s.explain(err)
	}
	if held, ok := reply[0].(string); ok {
		return []byte(held), nil
	}
	return nil, nil
}

// Delete implements store.Values.
func (s *Store) Delete(ctx context.Context, key string) error {
	return s.pipeline(ctx, func(p goredis.Pipeliner) { p.Del(ctx, s.keys.value(key)) })
}
