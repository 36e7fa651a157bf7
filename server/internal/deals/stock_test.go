package deals

import (
	"encoding/json"
	"os"
	"slices"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// newStock's budget is never renewed, and its pool doesn't search.
func newStock(st store.Store) *Stock {
	s := NewStock(newPool(st, 0), st, func() int64 { return time.Now().UnixMilli() })
	s.budget = rate.NewLimiter(rate.Every(24*time.Hour), freshBurst)
	return s
}

func pushSeeds(t *testing.T, s *Stock, k kind, grade protocol.Difficulty, from, to engine.Seed) {
	for seed := from; seed < to; seed++ {
		item, _ := json.Marshal(race.Deal{Seed: seed, Proven: true, Difficulty: grade})
		if err := s.pool.Store.Push(t.Context(), k.queue(grade), item, 0); err != nil {
			t.Fatal(err)
		}
	}
}

func take(t *testing.T, s *Stock, rules engine.Rules, grade protocol.Difficulty, count int) map[engine.Seed]protocol.Difficulty {
	t.Helper()
	deals, err := s.Take(t.Context(), race.Order{Rules: rules, Proven: true, Difficulty: grade, Solo: true}, count)
	seeds := map[engine.Seed]protocol.Difficulty{}
	for _, deal := range deals {
		seeds[deal.Seed] = deal.Difficulty
	}
	if err != nil || len(seeds) != len(deals) {
		t.Fatalf("got %+v, %v", deals, err)
	}
	return seeds
}

func TestAStockedDealKeepsTheOpeningOfItsEndgame(t *testing.T) {
	text, _ := os.ReadFile("../../../engine/testdata/won/forty-and-eight.txt")
	won, _ := engine.ParseRecord(text)
	s := newStock(storetest.Bolt(t)())
	item, _ := json.Marshal(Proof{race.Deal{Seed: won.Seed, Proven: true, Difficulty: protocol.Easy}, won.Moves})
	if err := s.pool.Store.Push(t.Context(), kind{standard, true}.queue(protocol.Easy), item, 0); err != nil {
		t.Fatal(err)
	}
	for _, from := range []string{"the pool", "the shared deals"} {
		deals, err := s.Take(t.Context(), race.Order{Rules: standard, Proven: true, Solo: true}, 1)
		if err != nil || len(deals) != 1 {
			t.Fatalf("%s gave %+v, %v", from, deals, err)
		}
		turns, _ := deals[0].Opening.Turns()
		if len(turns) != 1 || turns[0].Home != 52 || !slices.Equal(turns[0].Moves, won.Moves[:len(turns[0].Moves)]) {
			t.Errorf("%s gave the opening %+v", from, turns)
		}
	}
}

func TestStocksShareTheirDealsOnceTheBudgetIsSpentAndNeverTakeASecretOne(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		s, solo, secret := newStock(open()), kind{standard, true}, kind{standard, false}
		pushSeeds(t, s, secret, protocol.Easy, 1000, 1002)
		if seeds := take(t, s, standard, protocol.Easy, 16); len(seeds) != 0 {
			t.Fatalf("an empty stock gave %v", seeds)
		}
		const ready = 120
		pushSeeds(t, s, solo, protocol.Easy, 0, ready)
		given := map[engine.Seed]bool{}
		for range 20 {
			seeds := take(t, s, standard, protocol.Easy, 16)
			if len(seeds) != 16 {
				t.Fatalf("got %v", seeds)
			}
			for seed := range seeds {
				given[seed] = true
			}
		}
		left, _ := s.pool.Store.Length(t.Context(), solo.queue(protocol.Easy))
		secrets, _ := s.pool.Store.Length(t.Context(), secret.queue(protocol.Easy))
		if len(given) != fewShared+freshBurst || left != ready-len(given) || secrets != 2 {
			t.Errorf("%d seeds were given, and the pool has %d solo and %d secret ones left", len(given), left, secrets)
		}
	})
}

func TestAStockThatLacksAGradeGivesOneDealOfTheNearest(t *testing.T) {
	s := newStock(storetest.Bolt(t)())
	pushSeeds(t, s, kind{standard, true}, protocol.Easy, 0, 2)
	pushSeeds(t, s, kind{standard, true}, protocol.Medium, 2, 4)
	if seeds := take(t, s, standard, protocol.Hard, 5); len(seeds) != 1 || seeds[2] != protocol.Medium {
		t.Errorf("a hard order got %v", seeds)
	}
	if seeds := take(t, s, standard, "", 5); len(seeds) != 4 {
		t.Errorf("an order for any grade got %v", seeds)
	}
}

func TestOrdersForEverNewRulesSoonStopWakingTheSearch(t *testing.T) {
	s := newStock(storetest.Bolt(t)())
	s.pool.Size = 1
	s.pool.waiting.Store(maxWaiting)
	rules := small
	for rules.Columns = 5; rules.Columns < 14; rules.Columns++ {
		take(t, s, rules, "", 5)
	}
	if searched := len(s.pool.buckets) - s.pool.namedCount; searched == 0 || searched > freshBurst/emptyCost {
		t.Errorf("the search was asked for %d rule sets", searched)
	}
}

func TestTheOldestSharedDealMakesWay(t *testing.T) {
	s, k := newStock(storetest.Bolt(t)()), kind{standard, true}
	old := make([]store.Ranked, maxShared)
	for i := range old {
		member, _ := json.Marshal(race.Deal{Seed: engine.Seed(i)})
		old[i] = store.Ranked{Member: string(member), Score: int64(i)}
	}
	if err := s.shared.Rank(t.Context(), k.sharedSet(protocol.Easy), 0, old...); err != nil {
		t.Fatal(err)
	}
	pushSeeds(t, s, k, protocol.Easy, 9000, 9001)
	take(t, s, standard, protocol.Easy, 1)
	if kept, _ := s.shared.Range(t.Context(), k.sharedSet(protocol.Easy), 0, 2*maxShared); len(kept) != maxShared || kept[0] != old[1] {
		t.Errorf("%d are kept, from %v", len(kept), kept[0])
	}
}
