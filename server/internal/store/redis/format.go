package redis

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// checkFormat marks a new store, and refuses one that this program cannot read.
func (s *Store) checkFormat(ctx context.Context) error {
	marker, err := s.swap(ctx, s.keys.format, nil, []byte(strconv.Itoa(store.Format)), 0)
	if errors.Is(err, store.ErrFull) {
		return nil // a new store on a full Redis: writes will say so
	} else if err != nil {
		return s.unusable(err)
	}
	if format, err := strconv.Atoi(string(marker)); err != nil || store.CheckFormat(format) != nil {
		return fmt.Errorf("the store in Redis at %s has format %.10q, and this fortyrace reads formats 1 to %d: run a newer fortyrace", s.address, marker, store.Format)
	}
	return nil
}

// Format implements store.Store. A store without a marker is a new one, which
// Open could not mark because Redis was full.
func (s *Store) Format(ctx context.Context) (int, error) {
	var reply *goredis.StringCmd
	if err := s.pipeline(ctx, func(p goredis.Pipeliner) { reply = p.Get(ctx, s.keys.format) }); err != nil {
		return 0, err
	}
	if errors.Is(reply.Err(), goredis.Nil) {
		return store.Format, nil
	}
	format, err := reply.Int()
	if err != nil {
		return 0, fmt.Errorf("the format marker is %w", store.ErrDamaged)
	}
	return format, nil
}

// ARGV are the wanted format, and the format of a store without a marker.
var setFormatScript = goredis.NewScript(`
local held = redis.call('GET', KEYS[1])
if not held then
  redis.call('SET', KEYS[1], ARGV[2])
elseif tonumber(held) < tonumber(ARGV[1]) then
  redis.call('SET', KEYS[1], ARGV[1])
end
return 1`)

// SetFormat implements store.Store.
func (s *Store) SetFormat(ctx context.Context, format int) error {
	if err := store.CheckFormat(format); err != nil {
		return fmt.Errorf("cannot mark the store: %w", err)
	}
	return s.explain(s.run(ctx, setFormatScript, []string{s.keys.format}, format, store.Format).Err())
}
