package redis

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

// scanKinds has what lies between the prefix and the name, as a pattern that
// is as long as what it matches.
var scanKinds = map[store.Kind]string{store.KindLog: "log:{??}:", store.KindValue: "value:", store.KindRanks: "ranks:", store.KindIndex: "index:"}

var literal = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `]`, `\]`)

// Scan walks all of Redis's keys, however few of them match.
func (s *Store) Scan(ctx context.Context, kind store.Kind, prefix string, visit func(store.Item) error) error {
	middle, ok := scanKinds[kind]
	if !ok {
		return fmt.Errorf("cannot scan kind %d", kind)
	}
	pattern := literal.Replace(s.keys.prefix) + middle + literal.Replace(prefix) + "*"
	var mu sync.Mutex
	var nodes []*goredis.Client
	err := s.eachMaster(ctx, func(_ context.Context, node *goredis.Client) error {
		mu.Lock()
		defer mu.Unlock()
		nodes = append(nodes, node)
		return nil
	})
	if err != nil {
		return s.explain(err)
	}
	for _, node := range nodes {
		for cursor, more := uint64(0), true; more; more = cursor != 0 {
			var keys []string
			if keys, cursor, err = node.Scan(ctx, cursor, pattern, 1000).Result(); err != nil {
				return s.explain(err)
			}
			if err := s.visitKeys(ctx, keys, len(s.keys.prefix)+len(middle), visit); err != nil {
				return err
			}
		}
	}
	return nil
}

func (s *Store) visitKeys(ctx context.Context, keys []string, nameAt int, visit func(store.Item) error) error {
	const gone, forGood = -2, -1
	keeps := make([]*goredis.DurationCmd, len(keys))
	err := s.pipeline(ctx, func(p goredis.Pipeliner) {
		for i, key := range keys {
			keeps[i] = p.PTTL(ctx, key)
		}
	})
	for i := 0; i < len(keys) && err == nil; i++ {
		switch keep := keeps[i].Val(); keep {
		case gone:
		case forGood:
			err = visit(store.Item{Name: keys[i][nameAt:]})
		default:
			err = visit(store.Item{Name: keys[i][nameAt:], Keep: max(keep, time.Millisecond)})
		}
	}
	return err
}
