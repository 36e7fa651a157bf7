// Package ratelimit limits how often each guest or address may do something.
package ratelimit

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"fortyrace/server/protocol"
)

// Keyed is a token bucket for each key. It is safe for concurrent use.
type Keyed struct {
	count   int
	period  time.Duration
	refusal protocol.Error

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweptAt time.Time
}

// New allows each key a count in a period, refilled evenly. Its refusals start with the sentence tooMany.
func New(count int, period time.Duration, tooMany string) *Keyed {
	return &Keyed{
		count: count, period: period, buckets: map[string]*rate.Limiter{},
		refusal: protocol.RateLimited.Errorf("%s Wait a little, then try again.", tooMany),
	}
}

// Spend takes a token from a key's bucket, or returns a refusal if there is none.
func (k *Keyed) Spend(key string) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if !k.bucketLocked(key).Allow() {
		return k.refusal
	}
	return nil
}

func (k *Keyed) bucketLocked(key string) *rate.Limiter {
	if time.Since(k.sweptAt) > time.Minute {
		// A full bucket is the same as none, so dropping those bounds the memory.
		k.sweptAt = time.Now()
		maps.DeleteFunc(k.buckets, func(_ string, b *rate.Limiter) bool { return b.Tokens() >= float64(k.count) })
	}
	if k.buckets[key] == nil {
		k.buckets[key] = rate.NewLimiter(rate.Limit(float64(k.count)/k.period.Seconds()), k.count)
	}
	return k.buckets[key]
}

// Check returns the refusal that Spend would, and takes nothing.
func (k *Keyed) Check(key string) error {
	k.mu.Lock()
	defer k.mu.Unlock()
	if b := k.buckets[key]; b != nil && b.Tokens() < 1 {
		return k.refusal
	}
	return nil
}
