package challenge

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"strings"
	"sync"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

func TestTomorrowsDealIsPreparedUnaskedAndNoStoredDealIsReplaced(t *testing.T) {
	c := dailyOn(storetest.Bolt(t)())
	// The search has to pass over seed 31, for which it finds no win, to reach 32, which is an easy deal.
	seed := engine.Seed(30)
	c.Search = deals.NewSearch(func() engine.Seed { seed++; return seed }, func() int { return 0 })
	c.Ahead, c.Log = true, slog.Default()
	missing := leapDay.on(leapDay.date + 1)
	for _, v := range engine.DailyVariants() {
		for _, d := range []Day{{leapDay.date, v}, {leapDay.date + 1, v}} {
			if d != missing {
				check(t, c.Store.Put(t.Context(), d.key("deal"), []byte(`{"seed":"7"}`), 0))
			}
		}
	}

	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	var preparing sync.WaitGroup
	defer preparing.Wait()
	defer cancel()
	preparing.Go(func() { c.Prepare(ctx) })
	for stored := []byte(nil); stored == nil; <-time.After(10 * time.Millisecond) {
		var err error
		stored, err = c.get(ctx, missing.key("deal"))
		check(t, errors.Join(err, ctx.Err()))
	}
	deal, err := c.deal(ctx, missing)
	check(t, err)
	game, err := engine.Record{Variant: missing.variant, Seed: deal.Seed, Moves: deal.Line}.Verify()
	if err != nil || !game.Won() || deal.Seed != 32 || deal.Salt == "" {
		t.Errorf("tomorrow's deal is %+v: %v", deal, err)
	}
	if today, err := c.deal(ctx, leapDay); err != nil || today.Seed != 7 {
		t.Errorf("today's deal is now %+v: %v", today, err)
	}
}

func TestAHardDealIsSettledForOnlyOncePatienceRunsOut(t *testing.T) {
	graded := func(d protocol.Difficulty) *deals.Proof { return &deals.Proof{Deal: race.Deal{Difficulty: d}} }
	hard, medium := order{round: leapDay}, order{round: leapDay}
	hard.consider(nil, time.Minute)
	if hard.satisfied(time.Second) {
		t.Error("an order is satisfied with no deal")
	}
	hard.consider(graded(protocol.Hard), time.Second)
	hard.consider(nil, time.Second)
	medium.consider(graded(protocol.Medium), time.Second)
	if hard.satisfied(time.Hour) || !hard.satisfied(time.Minute) || !medium.satisfied(time.Hour) {
		t.Errorf("the orders are %+v and %+v", hard, medium)
	}
}

func TestAChallengeSettlesForASealedOrdinaryDealIfNoneIsProven(t *testing.T) {
	o := order{round: record{ID: "hopeless"}.part(1)}
	if o.consider(nil, unprovenAfter-1); o.satisfied(challengePatience) {
		t.Error("the search was given up early")
	}
	if o.consider(nil, 1); !o.satisfied(challengePatience) || o.best.Proven || o.best.Salt == "" {
		t.Errorf("the deal is %+v", o.best)
	}
}

func TestOnlyTheDailysVariantsHaveADay(t *testing.T) {
	c := dailyOn(storetest.Bolt(t)())
	for i, v := range engine.Variants() {
		_, err := c.Day(t.Context(), protocol.DayChoice{Variant: v.ID})
		if i < 7 && err != nil || i >= 7 && !strings.Contains(fmt.Sprint(err), v.Name+" has no daily deal. Choose from forty-and-eight,") {
			t.Errorf("%s: %v", v.ID, err)
		}
	}
}

func TestAChallengesDealThatIsSlowToFindHoldsUpNoOther(t *testing.T) {
	var o orders
	slow, quick := record{ID: "slow"}.part(1), record{ID: "quick"}.part(1)
	o.place(slow, "one address", challengePatience)
	o.place(quick, "another", challengePatience)
	for _, want := range []round{slow, quick, quick, slow} {
		next, _ := o.next()
		if next.round != want {
			t.Fatalf("it is the turn of %v, want %v", next.round, want)
		}
		next.consider(nil, map[round]time.Duration{slow: 3 * time.Second, quick: 2 * time.Second}[want])
	}
	o.place(leapDay, "", askedPatience)
	if next, _ := o.next(); next.round != leapDay {
		t.Errorf("%v comes before a day that someone is waiting for", next.round)
	}
}
