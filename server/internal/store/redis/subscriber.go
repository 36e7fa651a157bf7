package redis

import (
	"context"
	"errors"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

const (
	pingEvery   = time.Second
	redialAfter = 200 * time.Millisecond
)

// run keeps one subscriber connection. It is thrown away on any error, because
// go-redis would reconnect without saying that messages were lost.
func (b *bus) run(ctx context.Context) {
	defer close(b.done)
	for {
		err := b.connect(ctx)
		_ = b.store.explain(err) // for a cluster to look for its masters
		b.mu.Lock()
		b.failure = err
		for topic, sub := range b.topics {
			sub.live = false
			b.changed[topic] = struct{}{}
		}
		b.mu.Unlock()
		select {
		case <-ctx.Done():
			return
		case <-time.After(redialAfter):
		}
	}
}

// connect serves one connection until it fails. Each round sends what changed
// and a ping, whose answer both confirms the changes and shows a live server.
func (b *bus) connect(ctx context.Context) error {
	conn := b.store.client.Subscribe(ctx)
	pongs, broken := make(chan struct{}, 1), make(chan struct{})
	var failure error
	// A channel of its own picks a cluster node, and keeps replies in one form.
	if err := conn.Subscribe(ctx, b.store.keys.channel+"server/"+b.id); err != nil {
		return errors.Join(err, conn.Close())
	}
	go func() {
		defer close(broken)
		failure = b.receive(conn, pongs)
	}()
	defer func() {
		_ = conn.Close() // it is being thrown away
		<-broken
	}()

	timer := time.NewTimer(patience)
	defer timer.Stop()
	for {
		added, err := b.sendChanges(ctx, conn)
		if err != nil {
			return err
		}
		timer.Reset(patience)
		select {
		case <-pongs:
		case <-timer.C:
			return errors.New("the subscriber connection has gone silent")
		case <-broken:
			return failure
		case <-ctx.Done():
			return ctx.Err()
		}
		b.confirm(added)
		timer.Reset(pingEvery)
		select {
		case <-b.wake:
		case <-timer.C:
		case <-broken:
			return failure
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

func (b *bus) receive(conn *goredis.PubSub, pongs chan<- struct{}) error {
	for {
		received, err := conn.Receive(context.Background())
		if err != nil {
			return err
		}
		switch m := received.(type) {
		case *goredis.Message:
			b.deliver(m)
		case *goredis.Pong:
			pongs <- struct{}{} // one ping is out at a time
		}
	}
}

func (b *bus) sendChanges(ctx context.Context, conn *goredis.PubSub) (added []*subscription, err error) {
	var join, leave []string
	b.mu.Lock()
	for topic := range b.changed {
		if sub := b.topics[topic]; sub != nil {
			join, added = append(join, b.store.keys.channel+topic), append(added, sub)
		} else {
			leave = append(leave, b.store.keys.channel+topic)
		}
	}
	b.changed = map[string]struct{}{}
	b.mu.Unlock()
	if len(join) > 0 {
		err = conn.Subscribe(ctx, join...)
	}
	if len(leave) > 0 && err == nil {
		err = conn.Unsubscribe(ctx, leave...)
	}
	if err == nil {
		err = conn.Ping(ctx)
	}
	return added, err
}

// confirm releases new subscribers, and tells old ones that they had a gap.
func (b *bus) confirm(added []*subscription) {
	var resumed []*subscription
	b.mu.Lock()
	b.failure = nil
	for _, sub := range added {
		if sub.wasLive {
			resumed = append(resumed, sub)
		}
		sub.live = true
		sub.confirm()
	}
	b.mu.Unlock()
	for _, sub := range resumed {
		sub.hear(nil)
	}
}
