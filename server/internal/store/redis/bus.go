package redis

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"
)

// bus keeps the topics that the store wants. A message on a topic's channel is
// the sender's ID: alone for a hint, or followed by a colon and a note.
type bus struct {
	store *Store
	id    string
	wake  chan struct{}
	done  chan struct{}

	mu      sync.RWMutex
	topics  map[string]*subscription
	changed map[string]struct{} // topics that the connection has yet to follow
	failure error               // why there is no connection
}

type subscription struct {
	hear      func([]byte)
	confirmed chan struct{}
	// wasLive stays true over a reconnection, when live does not.
	live, wasLive bool
}

const idSize = 12

func newBus(s *Store) *bus {
	return &bus{
		store: s, id: rand.Text()[:idSize],
		wake: make(chan struct{}, 1), done: make(chan struct{}),
		topics: map[string]*subscription{}, changed: map[string]struct{}{},
	}
}

// err says why there is no subscriber connection, if there is none.
func (b *bus) err() error {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if b.failure != nil {
		return fmt.Errorf("redis: cannot subscribe: %w", b.failure)
	}
	return nil
}

// Subscribe implements store.Bus.
func (s *Store) Subscribe(ctx context.Context, topic string, hear func(note []byte)) (func(), error) {
	b := s.bus
	sub := &subscription{hear: hear, confirmed: make(chan struct{})}
	b.mu.Lock()
	if old := b.topics[topic]; old != nil {
		old.confirm() // its caller may still be waiting
	}
	b.topics[topic] = sub
	b.touch(topic)
	b.mu.Unlock()
	unsubscribe := func() {
		b.mu.Lock()
		defer b.mu.Unlock()
		if b.topics[topic] == sub {
			delete(b.topics, topic)
			b.touch(topic)
		}
	}

	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	select {
	case <-sub.confirmed:
		return unsubscribe, nil
	case <-b.done:
		return nil, errors.New("redis: the store is closed")
	case <-ctx.Done():
		unsubscribe()
		b.mu.RLock()
		defer b.mu.RUnlock()
		return nil, s.explain(fmt.Errorf("cannot subscribe: %w", cmp.Or(b.failure, ctx.Err())))
	}
}

func (sub *subscription) confirm() {
	if !sub.wasLive {
		sub.wasLive = true
		close(sub.confirmed)
	}
}

// touch needs mu.
func (b *bus) touch(topic string) {
	b.changed[topic] = struct{}{}
	select {
	case b.wake <- struct{}{}:
	default:
	}
}

// listening is how many of a topic's subscribers are surely this store.
func (b *bus) listening(topic string) byte {
	b.mu.RLock()
	defer b.mu.RUnlock()
	if sub := b.topics[topic]; sub != nil && sub.live {
		return 1
	}
	return 0
}

// Publish implements store.Bus.
func (s *Store) Publish(ctx context.Context, topic string, note []byte) error {
	message := []byte(s.bus.id)
	if note != nil {
		message = append(append(message, ':'), note...)
	}
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	return s.explain(s.answeringNode(ctx).Publish(ctx, s.keys.channel+topic, message).Err())
}

// hint tells the other servers to look at the logs of some topics.
func (s *Store) hint(ctx context.Context, topics []string) {
	if len(topics) == 0 {
		return
	}
	_ = s.pipeline(ctx, func(p goredis.Pipeliner) { // A hint may be lost.
		for _, topic := range topics {
			p.Publish(ctx, s.keys.channel+topic, s.bus.id)
		}
	})
}

func (b *bus) deliver(m *goredis.Message) {
	if len(m.Payload) < idSize || m.Payload[:idSize] == b.id {
		return
	}
	b.mu.RLock()
	sub := b.topics[strings.TrimPrefix(m.Channel, b.store.keys.channel)]
	b.mu.RUnlock()
	if sub == nil {
		return
	}
	if len(m.Payload) == idSize {
		sub.hear(nil)
	} else {
		sub.hear([]byte(m.Payload[idSize+1:]))
	}
}
