// Package storetest runs tests on real stores of every kind. Its own tests are
// the conformance suite, which holds them all to the same behaviour.
package storetest

import (
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
)

// Each runs test on an empty embedded store and on an empty Redis. Every call
// of open gives the same data: on Redis as one more server sees it, and on the
// embedded store after closing the last one. Stores are closed with the test.
func Each(t *testing.T, test func(t *testing.T, open func() store.Store)) {
	t.Run("bolt", func(t *testing.T) { test(t, Bolt(t)) })
	t.Run("redis", func(t *testing.T) { test(t, Redis(t, redis.Options{URL: redistest.Start(t).URL})) })
}

// Bench runs a benchmark on an empty embedded store and on an empty Redis.
func Bench(b *testing.B, bench func(b *testing.B, st store.Store)) {
	b.Run("bolt", func(b *testing.B) { bench(b, Bolt(b)()) })
	b.Run("redis", func(b *testing.B) { bench(b, Redis(b, redis.Options{URL: redistest.Start(b).URL})()) })
}

// Bolt makes an empty embedded store, and returns the way to open it.
func Bolt(t testing.TB) (open func() store.Store) { return BoltIn(t, t.TempDir(), time.Now) }

// BoltIn returns the way to open the embedded store in a folder, on a clock.
func BoltIn(t testing.TB, dir string, now func() time.Time) (open func() store.Store) {
	var last store.Store
	closeLast := func() {
		if last != nil {
			if err := last.Close(); err != nil {
				t.Error(err)
			}
		}
	}
	t.Cleanup(closeLast)
	return func() store.Store {
		t.Helper()
		closeLast()
		s, err := bolt.Open(dir, now, nil)
		if err != nil {
			t.Fatal(err)
		}
		last = s
		return s
	}
}

// Redis returns the way to open a store in a Redis that is running.
func Redis(t testing.TB, options redis.Options) (open func() store.Store) {
	return func() store.Store {
		t.Helper()
		s, err := redis.Open(t.Context(), options)
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() {
			if err := s.Close(); err != nil {
				t.Error(err)
			}
		})
		return s
	}
}
