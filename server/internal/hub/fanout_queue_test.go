package hub

import (
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestRoomsAreVisitedInTimeAndNeighboursTogether(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, start := newFanOutQueue(), time.Now()
		soon, near, late := new(room), new(room), new(room)
		a.add(late, start.Add(3*earlyBy))
		a.add(soon, start.Add(earlyBy))
		a.add(near, start.Add(2*earlyBy))
		for _, want := range []struct {
			after time.Duration
			rooms []*room
		}{{earlyBy, []*room{soon, near}}, {3 * earlyBy, []*room{late}}} {
			a.wait(nil)
			if got := a.take(nil); time.Since(start) != want.after || !slices.Equal(got, want.rooms) {
				t.Errorf("took %v after %v, want %+v", got, time.Since(start), want)
			}
		}
		done := make(chan struct{})
		time.AfterFunc(time.Hour, func() { close(done) })
		if a.wait(done) {
			t.Error("an empty queue woke the loop")
		}
	})
}
