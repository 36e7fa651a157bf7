package storetest_test

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"fortyrace/server/internal/store"
)

func absent[T any](_ T, err error) bool { return errors.Is(err, store.ErrNotFound) }

// shown tells a nil value from an empty one.
func shown(value []byte) string {
	if value == nil {
		return "nil"
	}
	return fmt.Sprintf("%q", value)
}

func valuesArePutAndDeleted(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	ok(t, s.Put(ctx, "a", []byte("old"), 0))
	ok(t, s.Put(ctx, "a", []byte("new"), 0))
	ok(t, s.Put(ctx, "empty", nil, 0))
	all := must(s.GetAll(ctx, []string{"none", "a", "empty"}))
	same(t, "values", []string{shown(all[0]), shown(all[1]), shown(all[2])}, []string{"nil", `"new"`, `""`})
	same(t, "no values", len(must(s.GetAll(ctx, nil))), 0)
	ok(t, s.Delete(ctx, "a"))
	ok(t, s.Delete(ctx, "a"))
	same(t, "deleted", absent(s.Get(ctx, "a")), true)
}

func swapNeedsTheOldValue(t *testing.T, open func() store.Store) {
	s := open()
	one, two, empty := []byte("1"), []byte("2"), []byte{}
	for i, step := range []struct{ old, next, want []byte }{
		{one, two, nil}, {empty, two, nil}, {nil, nil, nil}, {nil, one, one}, {nil, two, one}, {two, nil, one},
		{one, two, two}, {two, empty, empty}, {nil, one, empty}, {empty, nil, nil},
	} {
		same(t, fmt.Sprint("step ", i), shown(must(s.Swap(t.Context(), "a", step.old, step.next, 0))), shown(step.want))
		same(t, fmt.Sprint("after step ", i), shown(must(s.GetAll(t.Context(), []string{"a"}))[0]), shown(step.want))
	}
}

func racingSwapsLoseNoUpdate(t *testing.T, open func() store.Store) {
	s := open()
	var group sync.WaitGroup
	for w := range byte(20) {
		group.Go(func() {
			for held := []byte(nil); !slices.Contains(held, w); {
				held = must(s.Swap(t.Context(), "a", held, append(slices.Clone(held), w), 0))
			}
		})
	}
	group.Wait()
	same(t, "writers", len(must(s.Get(t.Context(), "a"))), 20)
}

func ranksAgreeWithASortedList(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	random := rand.New(rand.NewPCG(1, 2))
	member := func() string { return fmt.Sprint("m", random.IntN(60)) }
	score := func() int64 { return []int64{-1 << 53, 0, 1<<53 - 9}[random.IntN(3)] + random.Int64N(9) }
	model := map[string]int64{}
	for range 150 {
		switch m, bound := member(), score(); random.IntN(20) {
		case 0:
			ok(t, s.Trim(ctx, "set", bound))
			maps.DeleteFunc(model, func(_ string, score int64) bool { return score < bound })
		case 1, 2, 3:
			ok(t, s.Unrank(ctx, "set", m, "stranger", m))
			delete(model, m)
		default:
			other := store.Ranked{Member: member(), Score: score()}
			ok(t, s.Rank(ctx, "set", 0, store.Ranked{Member: m, Score: bound}, other))
			model[m] = bound
			model[other.Member] = other.Score
		}
		var sorted []store.Ranked
		bound, below := score(), 0
		for m, score := range model {
			if sorted = append(sorted, store.Ranked{Member: m, Score: score}); score < bound {
				below++
			}
		}
		slices.SortFunc(sorted, func(a, b store.Ranked) int {
			return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Member, b.Member))
		})
		from, count := random.IntN(len(sorted)+2), random.IntN(9)
		same(t, "all", must(s.Range(ctx, "set", 0, math.MaxInt)), sorted)
		same(t, "a range", must(s.Range(ctx, "set", from, count)), sorted[min(from, len(sorted)):min(from+count, len(sorted))])
		same(t, "counts", must(s.Below(ctx, "set", bound, math.MaxInt64)), []int{below, len(sorted)})
		m := member()
		position, score, err := s.Place(ctx, "set", m)
		if _, in := model[m]; in {
			ok(t, err)
			same(t, "a place", sorted[position], store.Ranked{Member: m, Score: score})
		} else {
			same(t, "a stranger's place", err, store.ErrNotFound)
		}
	}
}

func queuesAreFirstInFirstOut(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	for range 2 {
		items := []string{"a", "", "a", "b"}
		for _, item := range items {
			ok(t, s.Push(ctx, "q", []byte(item), 0))
		}
		for i, item := range items {
			same(t, "length", must(s.Length(ctx, "q")), len(items)-i)
			same(t, "item", string(must(s.Pop(ctx, "q"))), item)
		}
		same(t, "empty", absent(s.Pop(ctx, "q")), true)
	}
}

func racingPopsTakeEachItemOnce(t *testing.T, open func() store.Store) {
	s := open()
	var want []string
	for i := range 40 {
		want = append(want, fmt.Sprintf("%02d", i))
		ok(t, s.Push(t.Context(), "q", []byte(want[i]), 0))
	}
	same(t, "taken", drain(func() []string {
		if item, err := s.Pop(t.Context(), "q"); !absent(item, err) {
			return []string{string(must(item, err))}
		}
		return nil
	}), want)
}
