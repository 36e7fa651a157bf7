package bolt

import (
	"bytes"
	"context"
	"time"

	"fortyrace/server/internal/store"
)

// Get implements store.Values.
func (r reader) Get(ctx context.Context, key string) ([]byte, error) {
	values, err := r.GetAll(ctx, []string{key})
	if err != nil {
		return nil, err
	}
	if values[0] == nil {
		return nil, store.ErrNotFound
	}
	return values[0], nil
}

// GetAll implements store.Values.
func (r reader) GetAll(_ context.Context, keys []string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	err := r.withReadView(func(v *view) {
		for i, key := range keys {
			h, _ := v.header(kindValue, key)
			values[i] = bytes.Clone(h.value)
		}
	})
	return values, err
}

// Put implements store.Values.
func (s *Store) Put(_ context.Context, key string, value []byte, keep time.Duration) error {
	if err := checkName(key); err != nil {
		return err
	}
	return s.write(func(v *view) { putValue(v, key, value, keep) })
}

func putValue(v *view, key string, value []byte, keep time.Duration) {
	v.put(kindValue.key(key), header{expires: expiry(v.now, keep), value: value}.encode())
}

// Swap implements store.Values.
func (s *Store) Swap(_ context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	if err := checkName(key); err != nil {
		return nil, err
	}
	var held []byte
	err := s.write(func(v *view) {
		held = next
		switch h, ok := v.header(kindValue, key); {
		case ok != (old != nil) || !bytes.Equal(h.value, old):
			held = bytes.Clone(h.value)
		case next != nil && ok && keep == store.SameKeep:
			v.put(kindValue.key(key), header{expires: h.expires, value: next}.encode())
		case next != nil:
			putValue(v, key, next, keep)
		case ok:
			v.put(kindValue.key(key), nil)
		}
	})
	if err != nil {
		return nil, err
	}
	return held, nil
}

// Delete implements store.Values.
func (s *Store) Delete(_ context.Context, key string) error {
	return s.write(func(v *view) {
		if v.get(kindValue.key(key)) != nil {
			v.put(kindValue.key(key), nil)
		}
	})
}
