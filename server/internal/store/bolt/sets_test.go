package bolt

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/store"
)

func cachedSets(s *Store) int {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.sets)
}

func TestASetIsInMemoryOnlyWhileItsOrderIsInUse(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		dir, ctx := t.TempDir(), t.Context()
		s := open(t, dir)
		must(0, errors.Join(s.Rank(ctx, "a", 0, store.Ranked{Member: "x", Score: 3}, store.Ranked{Member: "y"}), s.Close()))
		s = open(t, dir)
		expect := func(when string, want int) {
			t.Helper()
			synctest.Wait()
			if got := cachedSets(s); got != want {
				t.Fatalf("%s: %d sets are in memory, want %d", when, got, want)
			}
		}
		must(0, errors.Join(s.Rank(ctx, "a", 0, store.Ranked{Member: "z", Score: 1}), s.Unrank(ctx, "a", "y")))
		must(s.Range(ctx, "absent", 0, 9))
		expect("after opening and writing", 0)
		for range 2 {
			for range 4 {
				if got := fmt.Sprint(must(s.Range(ctx, "a", 0, 9))); got != "[{z 1} {x 3}]" {
					t.Fatalf("the set has %s", got)
				}
				time.Sleep(evictEvery - time.Second) // on the fake clock
				expect("in use", 1)
			}
			time.Sleep(2 * evictEvery)
			expect("unused", 0)
		}
	})
}

func TestAnExpiredSetLeavesNoMemberBehind(t *testing.T) {
	for _, cached := range []bool{false, true} {
		synctest.Test(t, func(t *testing.T) {
			s, ctx := open(t, t.TempDir()), t.Context()
			must(0, errors.Join(s.Rank(ctx, "a", time.Second, store.Ranked{Member: "flushed"}), s.flush(),
				s.Rank(ctx, "a", time.Second, store.Ranked{Member: "recent"})))
			if cached {
				must(s.Range(ctx, "a", 0, 9))
			}
			time.Sleep(time.Second) // on the fake clock
			must(0, s.Rank(ctx, "a", 0, store.Ranked{Member: "new"}))
			if got := fmt.Sprint(must(s.Range(ctx, "a", 0, 9))); got != "[{new 0}]" {
				t.Errorf("cached %t: the set has %s", cached, got)
			}
		})
	}
}

func TestASetThatLoadsAmidWritesMissesNone(t *testing.T) {
	s, ctx := open(t, t.TempDir()), t.Context()
	random := rand.New(rand.NewPCG(5, 6))
	model := map[string]int64{}
	pick := func() string { return fmt.Sprint(random.IntN(8 * loadPage)) }
	rank := func(count int) {
		members := make([]store.Ranked, count)
		for i := range members {
			members[i] = store.Ranked{Member: pick(), Score: random.Int64N(99)}
			model[members[i].Member] = members[i].Score
		}
		must(0, s.Rank(ctx, "a", 0, members...))
	}
	rank(8 * loadPage)
	for round := range 20 {
		s.evictUnusedSets()
		s.evictUnusedSets()
		var others sync.WaitGroup
		for range 2 {
			others.Go(func() { must(s.Below(ctx, "a", 50)) })
		}
		if round%3 == 0 {
			others.Go(func() { must(0, s.flush()) })
		}
		for range 3 {
			gone := []string{pick(), pick(), pick()}
			must(0, s.Unrank(ctx, "a", gone...))
			for _, member := range gone {
				delete(model, member)
			}
			rank(20)
		}
		others.Wait()

		var want []store.Ranked
		for member, score := range model {
			want = append(want, store.Ranked{Member: member, Score: score})
		}
		slices.SortFunc(want, func(a, b store.Ranked) int {
			return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Member, b.Member))
		})
		if got := must(s.Range(ctx, "a", 0, math.MaxInt)); !slices.Equal(got, want) {
			t.Fatalf("round %d: the set's %d members are not the %d that were written", round, len(got), len(want))
		}
	}
}
