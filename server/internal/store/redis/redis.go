// Package redis is the store that several servers share: one Redis, a master
// found through Sentinel, or a Cluster. The keys are the same in all three.
package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"fortyrace/server/internal/store"
)

// defaultPrefix starts every key and channel, unless another is chosen.
const defaultPrefix = "fortyrace:"

// patience is how long a call waits for Redis.
const patience = 2500 * time.Millisecond

// Options say where the store is.
type Options struct {
	// URL is SCHEME://[USER:PASSWORD@]HOST[,HOST…][/MASTER][/DB][?OPTIONS]:
	// see docs/redis.md.
	URL string
	// Prefix starts every key and channel. The URL's prefix option overrides it.
	Prefix string
	// CA is a PEM file of the authorities to trust. The URL's ca option overrides it.
	CA string
	// PlainConns uses ordinary connections, without the raw system calls of package rawio.
	PlainConns bool
	// Log, if set, hears of failovers and of a lost subscriber connection.
	Log *slog.Logger
}

// Store is a store.Store in Redis.
type Store struct {
	connect func() goredis.UniversalClient
	current atomic.Pointer[client]
	cluster *goredis.ClusterClient // nil in the other modes
	address string
	keys    keys
	bus     *bus
	log     *slog.Logger
	// following is whether followMaster runs. It doesn't change once Open has returned.
	following bool
	// sharded means that a script's keys must share a tag, and that no node can count all subscribers.
	sharded atomic.Bool

	background sync.WaitGroup
	close      func() error
}

var _ store.Store = (*Store)(nil)

// go-redis logs every failed dial, which our callers hear of as errors anyway.
var silence = sync.OnceFunc(logging.Disable)

// Open connects, and checks that this Redis can serve as the store.
func Open(ctx context.Context, options Options) (*Store, error) {
	t, err := parseURL(options.URL, options.CA)
	if err != nil {
		return nil, fmt.Errorf("the Redis URL is not valid: %w", err)
	}
	prefix := cmp.Or(t.prefix, options.Prefix, defaultPrefix)
	if strings.ContainsAny(prefix, "{}") {
		return nil, errors.New("the Redis key prefix must not contain { or }")
	}
	silence()
	s := &Store{address: strings.Join(t.Addrs, ","), keys: newKeys(prefix, t.DB)}
	s.log = cmp.Or(options.Log, slog.New(slog.DiscardHandler))
	s.connect = func() goredis.UniversalClient { return t.connect(options.PlainConns) }
	s.current.Store(newClient(s.connect()))
	s.cluster, _ = s.client().UniversalClient.(*goredis.ClusterClient)
	s.sharded.Store(s.cluster != nil)
	life, stop := context.WithCancel(context.Background())
	s.bus = newBus(s)
	s.background.Go(func() { s.bus.run(life) })
	s.close = sync.OnceValue(func() error {
		stop()
		err := s.client().Close() // This ends any call that the background is waiting for.
		s.background.Wait()
		_ = s.client().Close() // It may have been replaced meanwhile.
		return err
	})
	if err := s.check(ctx, t.mode); err != nil {
		_ = s.Close() // the check's error is the one to tell
		return nil, err
	}
	if s.following = s.cluster == nil; s.following {
		s.background.Go(func() { s.followMaster(life) })
	}
	return s, nil
}

// Close ends the store's connections.
func (s *Store) Close() error { return s.close() }

// explain turns an error of go-redis into one of the store.
func (s *Store) explain(err error) error {
	switch {
	case err == nil:
		return nil
	case errors.Is(err, goredis.Nil):
		return store.ErrNotFound
	case strings.Contains(err.Error(), "OOM command not allowed"):
		return fmt.Errorf("%w: Redis has reached its maxmemory", store.ErrFull)
	case strings.Contains(err.Error(), "WRONGTYPE "):
		return fmt.Errorf("a key of the wrong type is %w", store.ErrDamaged)
	case strings.Contains(err.Error(), "MISCONF "):
		return fmt.Errorf("%w: Redis cannot write to its disk", store.ErrFull)
	case strings.Contains(err.Error(), "CROSSSLOT "):
		s.sharded.Store(true) // A service can shard a database that is in use.
	}
	if s.cluster != nil {
		// A dead master sends no redirection, so ask who has its slots now.
		s.cluster.ReloadState(context.Background())
	}
	return fmt.Errorf("redis: %w", err)
}

// eachMaster calls visit with every node that holds keys, perhaps concurrently.
func (s *Store) eachMaster(ctx context.Context, visit func(context.Context, *goredis.Client) error) error {
	if s.cluster != nil {
		return s.cluster.ForEachMaster(ctx, visit)
	}
	return visit(ctx, s.client().UniversalClient.(*goredis.Client))
}
