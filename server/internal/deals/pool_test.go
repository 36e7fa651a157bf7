package deals

import (
	"context"
	"encoding/json"
	"log/slog"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

var (
	small    = engine.Rules{Decks: 1, Columns: 13, Rows: 3, Passes: 1, Build: engine.BySuit}
	standard = engine.Variants()[0].Rules
)

// newPool's search counts up from a seed that is too long for solo play.
func newPool(queues store.Queues, size int) *Pool {
	seed := engine.Seed(1 << 40)
	search := NewSearch(func() engine.Seed { seed++; return seed }, func() int { return 0 })
	return NewPool(Config{
		Store: queues, Search: search, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New(), Size: size,
	})
}

func pushDeals(t *testing.T, p *Pool, k kind, of ...protocol.Difficulty) {
	for _, grade := range of {
		item, _ := json.Marshal(race.Deal{Proven: true, Difficulty: grade})
		if err := p.Store.Push(t.Context(), k.queue(grade), item, 0); err != nil {
			t.Fatal(err)
		}
	}
}

func TestAnOrderGetsItsGradeThenTheNearestThenAnOrdinaryDeal(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		p := newPool(open(), 0)
		pushDeals(t, p, kind{standard, false}, grades[:]...)
		for _, other := range []race.Order{{Rules: standard}, {Rules: standard, Proven: true, Solo: true}, {Rules: small, Proven: true}} {
			if deal, _ := p.Draw(t.Context(), other); deal.Proven {
				t.Errorf("%+v got %+v", other, deal)
			}
		}
		for _, want := range []protocol.Difficulty{protocol.Hard, protocol.Medium, protocol.Easy, ""} {
			deal, _ := p.Draw(t.Context(), race.Order{Rules: standard, Proven: true, Difficulty: protocol.Hard})
			if deal.Difficulty != want || deal.Proven != (want != "") {
				t.Errorf("got %+v, want the grade %q", deal, want)
			}
		}
	})
}

func TestRulesThatAreAskedForAreProvenFirstWithTheRightKindOfSeed(t *testing.T) {
	for _, solo := range []bool{false, true} {
		p, order := newPool(storetest.Bolt(t)(), 1), race.Order{Rules: small, Proven: true, Solo: solo}
		p.request(kind{small, solo}, "")
		ctx, cancel := context.WithCancel(t.Context())
		var filling sync.WaitGroup
		filling.Go(func() { p.Fill(ctx) })
		var deal race.Deal
		var line []engine.Move
		for deadline := time.Now().Add(time.Minute); !deal.Proven && time.Now().Before(deadline); {
			deal, line = p.Draw(ctx, order)
		}
		cancel()
		filling.Wait()
		pos, _ := engine.NewPosition(small, engine.Deal(small, deal.Seed))
		_, won := solver.Prove(t.Context(), pos, nil)
		if !deal.Proven || !won || deal.Difficulty == "" || solo != (deal.Salt == "") || solo != (deal.Seed < soloSeeds) {
			t.Errorf("%+v got %+v, whose win was found again: %v", order, deal, won)
		}
		if game, err := (engine.Record{Variant: engine.VariantOf(small), Seed: deal.Seed, Moves: line}).Verify(); err != nil || !game.Won() {
			t.Errorf("the line that came with the deal doesn't win it: %v", err)
		}
	}
}

func TestThePoolWorksOnTheDefaultVariantFirstAndIsIdleOnceFull(t *testing.T) {
	p := newPool(storetest.Bolt(t)(), 2)
	if first := p.nextToFill(); first.rules != standard {
		t.Errorf("the first bucket is %+v", first)
	}
	for _, b := range p.buckets {
		if pushDeals(t, p, b.kind, grades[:]...); b.rules == standard {
			pushDeals(t, p, b.kind, grades[:]...)
		}
	}
	if worked, err := p.fillStep(t.Context()); worked || err != nil {
		t.Errorf("a full pool worked: %v, %v", worked, err)
	}
	// Even a bucket that was given up for want of one grade replaces what is taken.
	last := p.buckets[len(p.buckets)-1]
	last.failedWork, last.triedAt = giveUpAfter, time.Now()
	p.Draw(t.Context(), race.Order{Rules: last.rules, Solo: last.solo, Proven: true})
	if stale := p.staleBuckets(); len(stale) != 1 || stale[0] != last {
		t.Fatalf("after a draw, %d buckets are to be counted", len(stale))
	}
	if err := p.count(t.Context(), last); err != nil || p.nextToFill() != last {
		t.Errorf("the bucket that was drawn on isn't refilled: %v", err)
	}
}

func TestAVariantWithoutADailyCostsNothingUntilItIsRequested(t *testing.T) {
	p, others := newPool(nil, 1), engine.Variants()[len(engine.DailyVariants()):]
	for _, v := range others {
		k := kind{v.Rules, true}
		if slices.ContainsFunc(p.buckets, func(b *bucket) bool { return b.rules == v.Rules }) {
			t.Errorf("%s has a bucket unasked", v.ID)
		}
		if !p.request(k, protocol.Hard) || p.nextToFill().kind != k {
			t.Errorf("%s isn't searched first once it is requested", v.ID)
		}
		hopeless := p.nextToFill()
		if hopeless.failedWork, hopeless.triedAt = giveUpAfter, time.Now(); p.request(k, protocol.Hard) {
			t.Errorf("%s is never given up", v.ID)
		}
	}
	for rules := small; rules.Passes <= 9; rules.Passes++ {
		p.request(kind{rules, true}, "")
		p.request(kind{rules, false}, "")
	}
	if want := 2*len(engine.DailyVariants()) + len(others) + maxCustom; len(p.buckets) != want {
		t.Errorf("there are %d buckets, want %d: custom rules took a named variant's place", len(p.buckets), want)
	}
}

func TestCustomRulesGetBoundedAttention(t *testing.T) {
	p, rules := newPool(nil, 1), small
	for rules.Columns = 4; rules.Columns <= 16; rules.Columns++ {
		p.request(kind{rules, true}, "")
		p.request(kind{rules, false}, "")
	}
	if len(p.buckets) != p.namedCount+maxCustom {
		t.Errorf("%d custom buckets are kept", len(p.buckets)-p.namedCount)
	}

	hopeless := p.nextToFill()
	hopeless.failedWork, hopeless.triedAt = giveUpAfter, time.Now()
	if p.request(hopeless.kind, "") || p.nextToFill() == hopeless {
		t.Error("hopeless rules are still worked on")
	}
	if hopeless.triedAt = time.Now().Add(-2 * retryAfter); !p.request(hopeless.kind, "") {
		t.Error("hopeless rules are never tried again")
	}
}

// queues is a store that has nothing, or with stuck, never answers.
type queues struct {
	store.Queues
	stuck bool
}

func (q queues) Pop(ctx context.Context, _ string) ([]byte, error) {
	if q.stuck {
		<-ctx.Done()
		return nil, ctx.Err()
	}
	return nil, store.ErrNotFound
}

func TestADrawNeverWaitsASecond(t *testing.T) {
	for _, stuck := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			began := time.Now()
			deal, _ := newPool(queues{stuck: stuck}, 1).Draw(t.Context(), race.Order{Rules: standard, Proven: true, Difficulty: protocol.Easy})
			if took := time.Since(began); took >= time.Second || deal.Proven || deal.Salt == "" {
				t.Errorf("got %+v after %v", deal, took)
			}
		})
	}
}

func TestASearchSleepsInProportionToLivePlay(t *testing.T) {
	for load, want := range map[int]time.Duration{0: 0, halfSpeedRate: 5 * time.Millisecond, 20 * halfSpeedRate: 100 * time.Millisecond, 1e6: maxSleep} {
		if got := sleepAfter(5*time.Millisecond, load); got != want {
			t.Errorf("at %d moves a second it sleeps %v, want %v", load, got, want)
		}
	}
}

// BenchmarkSearch reports the work that each variant's deals cost, and how they are graded.
func BenchmarkSearch(b *testing.B) {
	for _, v := range engine.Variants() {
		b.Run(v.ID, func(b *testing.B) {
			search, found := NewSearch(RandomSeed, func() int { return 0 }), map[protocol.Difficulty]float64{}
			for b.Loop() {
				var proof *Proof
				for proof == nil {
					proof, _ = search.Try(b.Context(), v.Rules, false)
				}
				found[proof.Difficulty]++
			}
			for _, grade := range grades {
				b.ReportMetric(100*found[grade]/float64(b.N), "%"+string(grade))
			}
		})
	}
}
