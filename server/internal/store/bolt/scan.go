package bolt

import (
	"context"
	"fmt"
	"time"

	"fortyrace/server/internal/store"
)

// scanPage is how many headers a scan reads at a time. Commits run between pages.
const scanPage = 256

var scanKinds = map[store.Kind]kind{store.KindLog: kindLog, store.KindValue: kindValue, store.KindRanks: kindSet, store.KindIndex: kindIndex}

// Scan visits names in order. It holds no lock while visit runs.
func (r reader) Scan(ctx context.Context, what store.Kind, prefix string, visit func(store.Item) error) error {
	k, ok := scanKinds[what]
	if !ok {
		return fmt.Errorf("cannot scan kind %d", what)
	}
	prefix = k.key(prefix)
	for from := prefix; from != ""; {
		page, next, err := r.headers(prefix, from, scanPage)
		if err != nil {
			return err
		}
		for _, h := range page {
			if h.expired {
				continue
			}
			if err := visit(store.Item{Name: h.key[1:], Keep: h.keep}); err != nil {
				return err
			}
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		from = next
	}
	return nil
}

// listing is a header's key and expiry.
type listing struct {
	key     string
	keep    time.Duration
	expired bool
}

// headers lists up to limit headers whose keys have a prefix, starting at a key. It returns the key after them, if any.
func (r reader) headers(prefix, from string, limit int) (page []listing, next string, err error) {
	err = r.withReadView(func(v *view) {
		page, next = nil, ""
		for rest, data := range v.keys(prefix, from[len(prefix):]) {
			if len(page) == limit {
				next = prefix + rest
				break
			}
			h := decodeHeader(data)
			page = append(page, listing{prefix + rest, time.Duration(max(h.expires-v.now, 0)) * time.Millisecond, h.expired(v.now)})
		}
	})
	return page, next, err
}
