//go:build unix

package chaos

import (
	"context"
	"flag"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

var (
	faultCount = flag.Int("faults", 30, "how many faults to strike, over the three kinds of Redis")
	faultSeed  = flag.Uint64("seed", 1, "the seed of the faults and the games")
)

func seeded(stream int) *rand.Rand { return rand.New(rand.NewPCG(*faultSeed, uint64(stream))) }

// tables is how many games are played at a time.
const tables = 5

// run plays games while the faults last, lets them end, and checks them.
func (w *world) run(t *testing.T, faults int) verdict {
	ctx, cancel := context.WithCancel(t.Context())
	var (
		mu     sync.Mutex
		played []*game
		over   atomic.Bool
		group  sync.WaitGroup
	)
	defer group.Wait()
	defer cancel()
	for table := range tables {
		group.Go(func() {
			random := seeded(100 + table)
			for n := table; !over.Load() && ctx.Err() == nil; n++ {
				// A game that waits out a failover to trust its finish gives up its table, as the failover waits for moves.
				occupied, vacate := context.WithCancel(ctx)
				plan, random := newPlan(n, random), rand.New(rand.NewPCG(random.Uint64(), 0))
				group.Go(func() {
					defer vacate()
					ctx, cancel := context.WithTimeout(ctx, 3*time.Minute)
					defer cancel()
					g := w.play(ctx, plan, random, vacate)
					mu.Lock()
					defer mu.Unlock()
					played = append(played, g)
				})
				<-occupied.Done()
			}
		})
	}
	w.awaitAcks(t)
	struck := w.wreak(t, faults)
	over.Store(true)
	group.Wait()
	v := w.check(ctx, played)
	t.Logf("%d faults %v: %+v, %d violations", faults, struck, v.tally, len(v.violations))
	return v
}

func TestNothingIsLostUnderFaults(t *testing.T) {
	t.Parallel()
	fifth := *faultCount / 5
	for _, kind := range []struct {
		name   string
		world  func(*testing.T) *world
		faults int
	}{
		{"standalone", standaloneWorld, *faultCount - 3*fifth}, {"sentinel", sentinelWorld, 2 * fifth}, {"cluster", clusterWorld, fifth},
	} {
		t.Run(kind.name, func(t *testing.T) {
			t.Parallel()
			w := kind.world(t)
			v := w.run(t, kind.faults)
			for _, violation := range v.violations {
				t.Error(violation)
			}
			if v.Messages == 0 || v.Entries == 0 {
				t.Errorf("no moves or no results were checked: %+v", v.tally)
			}
			// Only a lossy failover may drop writes. Sentinel's must, as every move is on its one master.
			if v.dropped() && w.failovers.settled().IsZero() || !v.dropped() && kind.name == "sentinel" {
				t.Errorf("the checker saw dropped writes: %v: %+v", v.dropped(), v.tally)
			}
		})
	}
}

func TestTheCheckerCatchesAStoreThatAcknowledgesBeforeWriting(t *testing.T) {
	t.Parallel()
	v := forgetfulWorld(t).run(t, 1)
	if !slices.ContainsFunc(v.violations, func(s string) bool { return strings.Contains(s, "acknowledged moves were lost") }) {
		t.Errorf("it found only %q", v.violations)
	}
}
