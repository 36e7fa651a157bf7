package redis

import (
	"context"
	"crypto/rand"
	"errors"
	"time"

	goredis "github.com/redis/go-redis/v9"
)

const (
	pingEvery   = time.Second
	redialAfter = 200 * time.Millisecond
)

var errMoved = errors.New("the master has changed")

// run keeps one subscriber connection. It is thrown away on any error, because
// go-redis would reconnect without saying that messages were lost.
func (b *bus) run(ctx context.Context) {
	defer close(b.done)
	for channel := ""; ; {
		c := b.store.client()
		channel = b.ownChannel(ctx, channel)
		err := b.connect(ctx, c, channel)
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
		case <-c.replaced:
		case <-time.After(redialAfter):
		}
	}
}

// ownChannel names a channel for one connection alone, which keeps its replies in one form and lets
// a probe find it. On a cluster the name picks the node, so it avoids the node of the one that failed.
func (b *bus) ownChannel(ctx context.Context, failed string) (channel string) {
	const tries = 32
	for range tries {
		channel = b.store.keys.channel + "server/" + rand.Text()
		if b.store.cluster == nil || failed == "" {
			break
		}
		avoid, _ := b.store.cluster.MasterForKey(ctx, failed) // An error comes again below.
		if node, err := b.store.cluster.MasterForKey(ctx, channel); err != nil || node != avoid {
			break
		}
	}
	return channel
}

// connect serves one connection until it fails. Each round sends what changed
// and a ping, whose answer both confirms the changes and shows a live server.
func (b *bus) connect(ctx context.Context, c *client, channel string) (err error) {
	conn := c.Subscribe(ctx)
	pongs, broken := make(chan struct{}, 1), make(chan struct{})
	var failure error
	if err := conn.Subscribe(ctx, channel); err != nil {
		return errors.Join(err, conn.Close())
	}
	go func() {
		defer close(broken)
		failure = b.receive(conn, pongs)
	}()
	defer func() {
		if worked := c.subscriber.Swap(nil) != nil; worked && ctx.Err() == nil && !errors.Is(err, errMoved) {
			b.store.log.Warn("lost the subscription to Redis; dialling until it is back", "error", err)
		}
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
		timer.Reset(b.store.patienceForNode())
		select {
		case <-pongs:
		case <-timer.C:
			return errors.New("the subscriber connection has gone silent")
		case <-broken:
			return failure
		case <-c.replaced:
			return errMoved
		case <-ctx.Done():
			return ctx.Err()
		}
		c.subscriber.Store(&channel)
		b.confirm(ctx, added)
		timer.Reset(pingEvery)
		select {
		case <-b.wake:
		case <-timer.C:
		case <-broken:
			return failure
		case <-c.replaced:
			return errMoved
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

func (b *bus) sendChanges(ctx context.Context, conn *goredis.PubSub) (added map[string]*subscription, err error) {
	added = map[string]*subscription{}
	var join, leave []string
	b.mu.Lock()
	for topic := range b.changed {
		if sub := b.topics[topic]; sub != nil {
			join, added[topic] = append(join, b.store.keys.channel+topic), sub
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

// confirm releases new subscribers, and tells old ones that they had a gap. It tells the other servers
// too: in the gap, an append may have taken their subscription for this one's, and left out its hint.
func (b *bus) confirm(ctx context.Context, added map[string]*subscription) {
	var resumed []string
	b.mu.Lock()
	b.failure = nil
	for topic, sub := range added {
		if sub.wasLive {
			resumed = append(resumed, topic)
		}
		sub.live = true
		sub.confirm()
	}
	b.mu.Unlock()
	for _, topic := range resumed {
		added[topic].hear(nil)
	}
	if !b.store.sharded.Load() {
		b.store.hint(ctx, resumed)
	}
}
