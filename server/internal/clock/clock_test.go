package clock

import (
	"context"
	"testing"
	"time"
)

// world is a store's clock, and a local one that is an hour fast.
type world struct {
	now  time.Time
	trip time.Duration
}

func (w *world) local() time.Time { return w.now.Add(time.Hour) }

func (w *world) Now(context.Context) (time.Time, error) {
	read := w.now
	w.now = w.now.Add(w.trip)
	return read, nil
}

func TestTheClockFollowsTheStoreAndIgnoresASlowSample(t *testing.T) {
	w := &world{now: time.UnixMilli(1_000_000)}
	c, err := New(t.Context(), w, w.local)
	if err != nil {
		t.Fatal(err)
	}
	w.now = w.now.Add(time.Minute)
	if got := c.Now(); got != w.now.UnixMilli() {
		t.Errorf("the clock says %d, and the store %d", got, w.now.UnixMilli())
	}
	w.trip = 10 * time.Second
	if err := c.Sync(t.Context()); err != nil || c.Now() != w.now.UnixMilli() {
		t.Errorf("after a slow sample the clock says %d, and the store %d: %v", c.Now(), w.now.UnixMilli(), err)
	}
}
