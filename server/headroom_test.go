package server

import (
	"context"
	"log/slog"
	"runtime/debug"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"
)

func TestHeadroomIsBoundedAndOnlyForABusyServer(t *testing.T) {
	for _, c := range []struct {
		moves int
		live  uint64
		want  int
	}{{999, 10 << 20, 100}, {1000, 0, 400}, {1000, 10 << 20, 400}, {1000, 64 << 20, 200}, {1000, 6400 << 20, 101}} {
		if got := gcPercent(c.moves, c.live); got != c.want {
			t.Errorf("%+v: got %d", c, got)
		}
	}
}

// It is not parallel, as the collector is the whole process's.
func TestHeadroomFollowsTheLoadUnlessSomeoneSetTheCollector(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(usualGCPercent))
	for _, c := range []struct {
		name, env string
		set       int
		follows   bool
	}{{"nobody", "", usualGCPercent, true}, {"the operator", "100", usualGCPercent, false}, {"the program", "", 50, false}} {
		t.Setenv("GOGC", c.env)
		debug.SetGCPercent(c.set)
		synctest.Test(t, func(t *testing.T) {
			var load atomic.Int64
			stop := background(t.Context(), slog.Default(), func(ctx context.Context) { keepHeadroom(ctx, func() int { return int(load.Load()) }) })
			want := func(when string, raised bool) {
				time.Sleep(2 * headroomPeriod)
				synctest.Wait()
				percent := debug.SetGCPercent(usualGCPercent)
				if debug.SetGCPercent(percent); percent < c.set || percent > c.set != raised {
					t.Errorf("set by %s, %s: the percentage is %d", c.name, when, percent)
				}
			}
			for _, moves := range []int64{headroomMoves, 0, headroomMoves} {
				load.Store(moves)
				want("running", c.follows && moves > 0)
			}
			stop()
			want("stopped", false)
		})
	}
}
