package bolt

import (
	"bytes"
	"context"
	"time"

	"fortyrace/server/internal/store"
)

// Push implements store.Queues.
func (s *Store) Push(_ context.Context, queue string, item []byte, keep time.Duration) error {
	if err := checkName(queue); err != nil {
		return err
	}
	return s.write(func(v *view) {
		h, _ := s.headerForWrite(v, kindQueue, queue)
		v.put(kindQueue.part(queue, h.end), header{value: item}.encode())
		h.end, h.expires = h.end+1, expiry(v.now, keep)
		v.put(kindQueue.key(queue), h.encode())
	})
}

// Pop implements store.Queues.
func (s *Store) Pop(_ context.Context, queue string) ([]byte, error) {
	var item []byte
	err := s.write(func(v *view) {
		item = nil
		h, ok := v.header(kindQueue, queue)
		if !ok {
			return
		}
		key := kindQueue.part(queue, h.first)
		item = bytes.Clone(decodeHeader(v.get(key)).value)
		v.put(key, nil)
		if h.first++; h.first < h.end {
			v.put(kindQueue.key(queue), h.encode())
		} else {
			v.put(kindQueue.key(queue), nil)
		}
	})
	if err != nil {
		return nil, err
	}
	if item == nil {
		return nil, store.ErrNotFound
	}
	return item, nil
}

// Length implements store.Queues.
func (s *Store) Length(_ context.Context, queue string) (length int, err error) {
	err = s.read(func(v *view) {
		h, _ := v.header(kindQueue, queue)
		length = int(h.end - h.first)
	})
	return length, err
}
