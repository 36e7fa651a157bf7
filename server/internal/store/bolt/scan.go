package bolt

import (
	"context"
	"fmt"
	"strings"
	"time"

	"fortyrace/server/internal/store"
)

var scanKinds = map[store.Kind]kind{store.KindLog: kindLog, store.KindValue: kindValue, store.KindRanks: kindSet, store.KindIndex: kindIndex}

// Scan visits names in order. It holds no lock while visit runs.
func (s *Store) Scan(ctx context.Context, what store.Kind, prefix string, visit func(store.Item) error) error {
	k, ok := scanKinds[what]
	if !ok {
		return fmt.Errorf("cannot scan kind %d", what)
	}
	// Flushing first leaves one ordered place to look.
	err := s.flush()
	prefix = k.key(prefix)
	for next := prefix; err == nil && strings.HasPrefix(next, prefix); {
		var items []store.Item
		next, err = s.headers(next, 1000, func(key string, h header, now int64) {
			if !strings.HasPrefix(key, prefix) || h.expired(now) {
				return
			}
			keep := time.Duration(max(h.expires-now, 0)) * time.Millisecond
			items = append(items, store.Item{Name: key[1:], Keep: keep})
		})
		for _, item := range items {
			if err := visit(item); err != nil {
				return err
			}
		}
		if err == nil {
			err = ctx.Err()
		}
	}
	return err
}
