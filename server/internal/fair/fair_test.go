package fair

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"
)

// as takes a caller written "address/guest".
func as(ctx context.Context, caller string) context.Context {
	address, guest, _ := strings.Cut(caller, "/")
	return For(ctx, Caller{address, guest})
}

// outcome is how a request ended, and how long after it was made.
type outcome struct {
	err   error
	after time.Duration
}

// ask has each caller in order ask for a turn, and hold it for a while. It returns once they are all done.
func ask(t *testing.T, q *Queue, hold time.Duration, callers ...string) []outcome {
	outcomes, began := make([]outcome, len(callers)), time.Now()
	var asking sync.WaitGroup
	for i, caller := range callers {
		asking.Go(func() {
			turn, err := q.Acquire(as(t.Context(), caller))
			if outcomes[i] = (outcome{err, time.Since(began)}); err == nil {
				time.Sleep(hold)
				turn.Release()
				turn.Release()
			}
		})
		synctest.Wait()
	}
	asking.Wait()
	if q.held != 0 || len(q.line)+len(q.addresses)+len(q.guests) != 0 {
		t.Errorf("an idle queue still has %d turns held, %v, %v and %v", q.held, q.line, q.addresses, q.guests)
	}
	return outcomes
}

func TestWhoeverAsksForMuchWaitsBehindTheirOwnRequests(t *testing.T) {
	for name, c := range map[string]struct {
		limits  Limits
		callers string
		// seconds is when each is served, if every turn takes one.
		seconds []int
	}{
		"another address is next":        {Limits{Turns: 1}, "a/1 a/1 a/1 b/2", []int{0, 2, 3, 1}},
		"and so is another guest":        {Limits{Turns: 1}, "a/1 a/1 a/1 a/2", []int{0, 2, 3, 1}},
		"many guests are one address":    {Limits{Turns: 1}, "a/1 a/2 a/3 b/4 b/4", []int{0, 2, 4, 1, 3}},
		"equals go in order of arrival":  {Limits{Turns: 1}, "a/1 b/2 c/3 d/4", []int{0, 1, 2, 3}},
		"a guest can't hold every turn":  {Limits{Turns: 2, TurnsPerGuest: 1}, "a/1 a/1 a/1 a/2", []int{0, 1, 2, 0}},
		"nor can an address":             {Limits{TurnsPerAddress: 2}, "a/1 a/2 a/3 b/4 b/5", []int{0, 0, 1, 0, 0}},
		"no token is a guest of its own": {Limits{Turns: 1}, "a/ a/ a/1 b/", []int{0, 3, 2, 1}},
	} {
		synctest.Test(t, func(t *testing.T) {
			for i, got := range ask(t, NewQueue(c.limits), time.Second, strings.Fields(c.callers)...) {
				if want := (outcome{nil, time.Duration(c.seconds[i]) * time.Second}); got != want {
					t.Errorf("%s: request %d of %q got %v, want %v", name, i, c.callers, got, want)
				}
			}
		})
	}
}

func TestARefusalSaysWhoseFaultItIsAndComesQuicklyIfItIsTheCallers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(Limits{Turns: 1, WaitingPerAddress: 3, Wait: 8 * time.Second})
		busy := outcome{ErrBusy, 8 * time.Second}
		want := []outcome{{}, busy, {ErrTooMany, briefWait}, busy, {ErrTooMany, 0}, busy}
		for i, got := range ask(t, q, time.Minute, "a/1", "a/1", "a/1", "a/2", "a/3", "b/4") {
			if got != want[i] {
				t.Errorf("request %d got %v, want %v", i, got, want[i])
			}
		}
	})
}

func TestThoseWithoutATokenMayBeManyPeopleAndAllWaitInFull(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q := NewQueue(Limits{Turns: 1, Wait: 8 * time.Second})
		for i, got := range ask(t, q, 2*briefWait, "a/", "a/", "a/", "a/") {
			if want := (outcome{nil, time.Duration(i) * 2 * briefWait}); got != want {
				t.Errorf("request %d got %v, want %v", i, got, want)
			}
		}
	})
}

func TestThoseWhoKeepComingAnewDoNotStarveOneWhoWaits(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		q, began := NewQueue(Limits{Turns: 1}), time.Now()
		use := func(caller string) {
			turn, err := q.Acquire(as(t.Context(), caller))
			if err != nil {
				t.Error(err)
				return
			}
			time.Sleep(time.Second)
			turn.Release()
		}
		var patient, restless sync.WaitGroup
		patient.Go(func() { use("a/1") })
		patient.Go(func() { use("a/1") })
		synctest.Wait()
		for _, caller := range []string{"b/2", "c/3"} {
			restless.Go(func() {
				for range 20 {
					use(caller)
				}
			})
		}
		if patient.Wait(); time.Since(began) != 4*time.Second {
			t.Errorf("two turns beside two other callers took %v", time.Since(began))
		}
		restless.Wait()
	})
}

func TestShortWorkIsDoneInTheMiddleOfLongWork(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores, began := Cores{NewQueue(Limits{Turns: 1})}, time.Now()
		var (
			working sync.WaitGroup
			running int
		)
		work := func(caller string, millis int) {
			err := cores.Run(as(t.Context(), caller), func(core *Core) error {
				for i := 0; i < millis && core.Pause(); i++ {
					if running++; running > 1 {
						t.Error("two pieces of work have the one core")
					}
					time.Sleep(time.Millisecond)
					running--
				}
				if core.Worked() != time.Duration(millis)*time.Millisecond {
					t.Errorf("%d ms of work counted as %v", millis, core.Worked())
				}
				return nil
			})
			if err != nil {
				t.Error(err)
			}
		}
		for range 20 {
			working.Go(func() { work("a/1", 1000) })
		}
		synctest.Wait()
		if work("b/2", 10); time.Since(began) != 20*time.Millisecond {
			t.Errorf("10 ms of work took %v beside one other caller", time.Since(began))
		}
		working.Wait()
	})
}

func TestWorkThatIsGivenUpOrPanicsFreesItsCore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		cores := Cores{NewQueue(Limits{Turns: 1})}
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var working sync.WaitGroup
		for range 3 {
			working.Go(func() {
				err := cores.Run(ctx, func(core *Core) error {
					for core.Pause() {
						time.Sleep(time.Millisecond)
					}
					return nil
				})
				if !errors.Is(err, context.DeadlineExceeded) {
					t.Errorf("endless work ended with %v", err)
				}
			})
		}
		working.Wait()
		func() {
			defer func() { _ = recover() }()
			_ = cores.Run(t.Context(), func(*Core) error { panic("a bug") })
		}()
		if got := ask(t, cores.queue, 0, "a/1")[0]; got != (outcome{}) {
			t.Errorf("the next to ask got %v", got)
		}
	})
}
