// Package clock tells the time by the store, so that servers agree on it
// however wrong their own clocks are.
package clock

import (
	"context"
	"sync/atomic"
	"time"
)

// slowSample is a round trip too long to say when the store read its clock.
const slowSample = 200 * time.Millisecond

// Source is the clock to follow.
type Source interface {
	Now(ctx context.Context) (time.Time, error)
}

// Clock is the last sample of its source plus the monotonic time since.
type Clock struct {
	source Source
	local  func() time.Time
	sample atomic.Pointer[sample]
}

type sample struct{ local, source time.Time }

// New returns a clock that has taken its first sample.
func New(ctx context.Context, source Source, local func() time.Time) (*Clock, error) {
	c := &Clock{source: source, local: local}
	return c, c.Sync(ctx)
}

// Sync takes a new sample.
func (c *Clock) Sync(ctx context.Context) error {
	sent := c.local()
	now, err := c.source.Now(ctx)
	if err != nil {
		return err
	}
	if trip := c.local().Sub(sent); trip < slowSample || c.sample.Load() == nil {
		c.sample.Store(&sample{local: sent.Add(trip / 2), source: now})
	}
	return nil
}

// Now returns the time in Unix milliseconds.
func (c *Clock) Now() int64 {
	s := c.sample.Load()
	return s.source.Add(c.local().Sub(s.local)).UnixMilli()
}
