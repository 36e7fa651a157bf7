// Package redis is the store that several servers share: one Redis, a master
// found through Sentinel, or a Cluster. The keys are the same in all three.
package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net"
	"strings"
	"sync"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"
	"github.com/redis/go-redis/v9/maintnotifications"

	"fortyrace/server/internal/rawio"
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
}

// Store is a store.Store in Redis.
type Store struct {
	client  goredis.UniversalClient
	cluster *goredis.ClusterClient // nil in the other modes
	address string
	keys    keys
	bus     *bus
	close   func() error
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
	s := &Store{client: connect(t, options.PlainConns), address: strings.Join(t.Addrs, ","), keys: newKeys(prefix, t.DB)}
	s.cluster, _ = s.client.(*goredis.ClusterClient)
	s.bus = startBus(s)
	s.close = sync.OnceValue(func() error {
		s.bus.stop()
		return s.client.Close()
	})
	if err := s.check(ctx, t.mode); err != nil {
		_ = s.Close() // the check's error is the one to tell
		return nil, err
	}
	return s, nil
}

func connect(t *target, plainConns bool) goredis.UniversalClient {
	o := t.UniversalOptions
	o.Protocol = 2
	o.DisableIdentity = true
	o.MaintNotificationsConfig = &maintnotifications.Config{Mode: maintnotifications.ModeDisabled}
	// Callers retry, knowing more. A cluster client repeats commands regardless,
	// so every write here is safe to repeat.
	o.MaxRetries = -1
	o.DialerRetries = 1
	o.ContextTimeoutEnabled = true
	o.DialTimeout, o.ReadTimeout, o.WriteTimeout, o.PoolTimeout = 2*time.Second, patience, patience, patience
	if o.TLSConfig == nil && !plainConns {
		dial := goredis.NewDialer(&goredis.Options{DialTimeout: o.DialTimeout})
		o.Dialer = func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := dial(ctx, network, address)
			if err != nil {
				return nil, err
			}
			return rawio.Direct(conn), nil
		}
	}
	switch t.mode {
	case sentinel:
		return goredis.NewFailoverClient(o.Failover())
	case cluster:
		c := o.Cluster()
		c.DisableRoutingPolicies = true
		return goredis.NewClusterClient(c)
	}
	return goredis.NewClient(o.Simple())
}

// Close ends the store's connections.
func (s *Store) Close() error { return s.close() }

// The key makes every server of a cluster ask the same node.
var timeScript = goredis.NewScript(`return redis.call('TIME')`)

// Now is Redis's clock.
func (s *Store) Now(ctx context.Context) (time.Time, error) {
	now, err := s.run(ctx, timeScript, []string{s.keys.format}).Int64Slice()
	if err != nil {
		return time.Time{}, s.explain(err)
	}
	return time.Unix(now[0], now[1]*1000), nil
}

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
	return visit(ctx, s.client.(*goredis.Client))
}
