package redis

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
)

var schemes = map[mode]string{standalone: "redis://", sentinel: "redis+sentinel://", cluster: "redis+cluster://"}

// check finds at start-up what would otherwise fail in the middle of a race.
func (s *Store) check(ctx context.Context, want mode) error {
	ctx, cancel := context.WithTimeout(ctx, 2*patience)
	defer cancel()
	if err := s.pipeline(ctx, func(p goredis.Pipeliner) { p.Ping(ctx) }); err != nil {
		return s.unusable(err)
	}
	// Some hosts forbid INFO, and then the mode goes unchecked.
	info := s.client().Info(ctx, "server").Val()
	found := mode(cmp.Or(infoField(info, "redis_mode"), infoField(info, "server_mode")))
	if want == standalone && (found == sentinel || found == cluster) {
		return fmt.Errorf("the Redis at %s runs in %s mode: start its URL with %s", s.address, found, schemes[found])
	}
	if err := s.checkFormat(ctx); err != nil {
		return err
	}
	unsubscribe, err := s.Subscribe(ctx, "", func([]byte) {})
	if err == nil {
		unsubscribe()
	} else if !errors.Is(err, store.ErrFull) { // Redis 8 refuses subscriptions while full
		return s.unusable(err)
	}
	if want == standalone {
		if err := s.detectShards(ctx); err != nil {
			return s.unusable(err)
		}
	}
	return nil
}

// unusable says in one line why the first contact failed, and what to check.
func (s *Store) unusable(err error) error {
	cause, _, _ := strings.Cut(strings.ReplaceAll(err.Error(), "redis: ", ""), "\n")
	mentions := func(words ...string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(cause, word) })
	}
	advice := "check that it is running and that the URL is right"
	switch {
	case mentions("NOAUTH", "WRONGPASS", "AUTH "):
		cause, advice = "authentication failed", "check the user and password in the URL"
	case mentions("NOPERM", "can't run this command", "can't access"):
		advice = fmt.Sprintf("give its ACL user the rights ~%[1]s* &%[1]s* +@all -@dangerous +info", s.keys.prefix)
	case mentions("x509"):
		advice = "name its certificate authority with --redis-ca, and its host as the certificate does"
	case mentions("cluster support disabled"):
		advice = "start its URL with redis://"
	case mentions("MOVED ", "Hash slot not served"):
		advice = "it serves only some keys, like one node of a cluster, so check that the cluster is whole and start its URL with redis+cluster://"
	case mentions(store.ErrNotFound.Error()):
		cause, advice = "no sentinel knows that master", "check the master's name in the URL"
	case mentions("READONLY"):
		advice = "give the master's address, not a replica's"
	case mentions("unknown command"):
		cause = "it does not know a command that the store needs" // Redis echoes the arguments
	case mentions("EOF", "connection reset", "tls: "):
		advice = "check that the URL starts with rediss exactly when Redis uses TLS"
	}
	return fmt.Errorf("cannot use Redis at %s (%s): %s", s.address, cause, advice)
}

// Warnings lists the settings of this Redis that can lose races.
func (s *Store) Warnings(ctx context.Context) []string {
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	var mu sync.Mutex
	var warnings []string
	err := s.eachMaster(ctx, func(ctx context.Context, node *goredis.Client) error {
		info, err := node.Info(ctx).Result()
		mu.Lock()
		defer mu.Unlock()
		if infoField(info, "aof_enabled") == "0" {
			warnings = append(warnings, "Redis has no append-only file, so its restart loses recent races: set appendonly yes")
		}
		if policy := infoField(info, "maxmemory_policy"); policy != "" && policy != "noeviction" {
			warnings = append(warnings, fmt.Sprintf("Redis may evict a running race (maxmemory-policy is %s): set it to noeviction", policy))
		}
		return err
	})
	if err != nil {
		warnings = append(warnings, "Redis's settings could not be read: make sure of appendonly yes and maxmemory-policy noeviction")
	}
	slices.Sort(warnings)
	return slices.Compact(warnings)
}

func infoField(info, name string) string {
	_, rest, _ := strings.Cut(info, "\n"+name+":")
	value, _, _ := strings.Cut(rest, "\r")
	return value
}
