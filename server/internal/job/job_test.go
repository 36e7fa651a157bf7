package job

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
)

// retry is the longest that a job waits to be tried again.
const retry = retryMs*time.Millisecond + sweepPeriod

// rig is an embedded store on a fake clock, and a list of the calls that handlers have had.
type rig struct {
	t     *testing.T
	store store.Store

	mu    sync.Mutex
	calls []string
}

func inBubble(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) { test(t, &rig{t: t, store: storetest.Bolt(t)()}) })
}

func now() int64 { return time.Now().UnixMilli() }

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

type handlers map[string]func(context.Context) error

func succeed(context.Context) error { return nil }

func hang(ctx context.Context) error {
	<-ctx.Done()
	return ctx.Err()
}

// runner returns a Runner that is not running yet. It notes each call as "KIND PAYLOAD".
func (g *rig) runner(byKind handlers) *Runner {
	r := NewRunner(g.store, now, slog.New(slog.DiscardHandler))
	for kind, do := range byKind {
		r.Handle(kind, func(ctx context.Context, payload []byte) error {
			g.note(kind + " " + string(payload))
			return do(ctx)
		})
	}
	return r
}

func (g *rig) start(r *Runner) (stop func()) {
	ctx, cancel := context.WithCancel(g.t.Context())
	var running sync.WaitGroup
	running.Go(func() { r.Run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	g.t.Cleanup(stop)
	return stop
}

func (g *rig) add(r *Runner, name string, kinds ...string) {
	g.t.Helper()
	if err := r.Add(g.t.Context(), name, []byte(name), kinds...); err != nil {
		g.t.Fatal(err)
	}
}

func (g *rig) note(call string) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.calls = append(g.calls, call)
}

// wantCalls checks the calls since it was last called, in any order.
func (g *rig) wantCalls(want ...string) {
	g.t.Helper()
	synctest.Wait()
	g.mu.Lock()
	defer g.mu.Unlock()
	slices.Sort(g.calls)
	if slices.Sort(want); !slices.Equal(g.calls, want) {
		g.t.Fatalf("the calls were %.20q, want %.20q", g.calls, want)
	}
	g.calls = nil
}

func (g *rig) wantStored(want ...string) {
	g.t.Helper()
	var logs []string
	err := g.store.Scan(g.t.Context(), store.KindLog, "", func(item store.Item) error {
		logs = append(logs, item.Name)
		return nil
	})
	if err != nil || !slices.Equal(logs, want) {
		g.t.Fatalf("the store has %q (%v), want %q", logs, err, want)
	}
}

func TestAJobIsDoneAtOnceByTheServerThatAddsItAndLeavesNothing(t *testing.T) {
	inBubble(t, func(_ *testing.T, g *rig) {
		both := handlers{"mail": succeed, "tally": succeed}
		r := g.runner(both)
		g.start(r)
		g.start(g.runner(both))
		g.add(r, "a", "mail", "tally")
		g.wantCalls("mail a", "tally a")
		pass(time.Minute)
		g.wantCalls()
		g.wantStored()
	})
}

func TestAJobThatFailsOrPanicsIsTriedAgainOnItsOwnUntilItSucceeds(t *testing.T) {
	inBubble(t, func(_ *testing.T, g *rig) {
		tries := 0
		r := g.runner(handlers{"tally": succeed, "mail": func(context.Context) error {
			switch tries++; tries {
			case 1:
				return errors.New("not now")
			case 2:
				panic("a bug")
			}
			return nil
		}})
		g.start(r)
		g.add(r, "a", "mail", "tally")
		g.wantCalls("mail a", "tally a")
		pass(leadMs*time.Millisecond + sweepPeriod)
		g.wantCalls("mail a")
		g.wantStored("mail/a")
		pass(time.Minute)
		g.wantCalls("mail a")
		g.wantStored()
	})
}

func TestADamagedJobIsTriedOnceAndLaterExpires(t *testing.T) {
	inBubble(t, func(_ *testing.T, g *rig) {
		r := g.runner(handlers{"mail": func(context.Context) error { return fmt.Errorf("%w: garbled", ErrDamaged) }})
		stop := g.start(r)
		g.add(r, "a", "mail")
		pass(time.Minute)
		g.wantCalls("mail a")
		g.wantStored("mail/a")
		stop()
		var keep time.Duration
		if err := g.store.Scan(g.t.Context(), store.KindLog, "", func(item store.Item) error { keep = item.Keep; return nil }); err != nil || keep == 0 {
			g.t.Errorf("it is kept for good (%v)", err)
		}
	})
}

func TestAnotherServerDoesTheJobOfOneThatDied(t *testing.T) {
	inBubble(t, func(_ *testing.T, g *rig) {
		r := g.runner(handlers{"mail": hang})
		stop := g.start(r)
		g.add(r, "begun", "mail")
		g.wantCalls("mail begun")
		stop()
		g.add(r, "never begun", "mail")

		g.start(g.runner(handlers{"mail": succeed}))
		pass(retry)
		g.wantCalls("mail begun", "mail never begun")
		g.wantStored()
	})
}

func TestAJobThatIsAddedAgainKeepsItsFirstPayload(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		dead := g.runner(nil)
		g.add(dead, "a", "mail")
		if err := dead.Add(t.Context(), "a", []byte("other"), "mail"); err != nil {
			t.Fatal(err)
		}
		g.start(g.runner(handlers{"mail": succeed}))
		pass(time.Minute)
		g.wantCalls("mail a")
	})
}

func TestAJobWithNoPayloadIsRefused(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		if err := g.runner(nil).Add(t.Context(), "a", nil, "mail"); err == nil {
			t.Error("it was accepted, though the store keeps no empty record")
		}
	})
}

func TestAnUnknownKindIsLeftForANewerServer(t *testing.T) {
	inBubble(t, func(_ *testing.T, g *rig) {
		old := g.runner(nil)
		stop := g.start(old)
		g.add(old, "a", "season")
		pass(time.Minute)
		stop()
		g.wantStored("season/a")

		g.start(g.runner(handlers{"season": succeed}))
		pass(retry)
		g.wantCalls("season a")
	})
}

func TestABacklogOfManyBatchesIsClearedInOneSweep(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		var batch []store.Append
		var want []string
		for i := range 3*sweepBatch + 1 {
			name := fmt.Sprint(i)
			batch = append(batch, store.Append{Log: "mail/" + name, Record: store.Record{ID: 1, Data: []byte(name)}, Due: now()})
			want = append(want, "mail "+name)
		}
		g.store.Append(t.Context(), batch)
		g.start(g.runner(handlers{"mail": succeed}))
		pass(sweepPeriod)
		g.wantCalls(want...)
	})
}

func TestAJobThatHangsDelaysNoDeadline(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		g.add(g.runner(nil), "a", "mail")
		r := g.runner(handlers{"mail": hang})
		r.HandleLogs("race", func(_ context.Context, log string) error {
			g.note(log)
			return nil
		})
		g.start(r)
		pass(leadMs * time.Millisecond)
		g.wantCalls("mail a")

		g.store.Append(t.Context(), []store.Append{{Log: "race/1", Record: store.Record{ID: 1, Data: []byte("x")}, Due: now() + 1}})
		pass(sweepPeriod)
		g.wantCalls("race/1")
	})
}

func TestAJobThatHangsIsCutOff(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		ended := make(chan time.Duration, 8)
		r := g.runner(handlers{"mail": func(ctx context.Context) error {
			defer func(begun time.Time) { ended <- time.Since(begun) }(time.Now())
			return hang(ctx)
		}})
		g.start(r)
		g.add(r, "a", "mail")
		if took := <-ended; took != timeout {
			t.Errorf("it ran for %v", took)
		}
	})
}

func TestALongJobWaitsForASweepAndGoesOnInSteps(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		var steps atomic.Int32
		r := g.runner(handlers{"long": func(context.Context) error {
			if steps.Add(1) < 3 {
				return ErrUnfinished
			}
			return nil
		}})
		var logged bytes.Buffer
		r.log = slog.New(slog.NewTextHandler(&logged, nil))
		stop := g.start(r)
		if err := r.Schedule(t.Context(), "one", []byte("one"), "long"); err != nil {
			t.Fatal(err)
		}
		if pass(sweepPeriod); steps.Load() != 0 {
			t.Error("a worker took the job")
		}
		pass(5 * retry)
		if stop(); steps.Load() != 3 || logged.Len() > 0 {
			t.Errorf("it took %d steps, and logged %q", steps.Load(), &logged)
		}
	})
}
