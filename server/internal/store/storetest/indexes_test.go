package storetest_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"fortyrace/server/internal/store"
)

func indexesAgreeWithSortedLists(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	random := rand.New(rand.NewPCG(3, 4))
	// The alphabet has the extreme bytes, and those that mean something in a Redis range.
	text := func(least int) string {
		b := make([]byte, least+random.IntN(3))
		for i := range b {
			b[i] = "\x00(+-[a\xff"[random.IntN(7)]
		}
		return string(b)
	}
	names := []string{"a", "aa", "b"}
	model := map[string][]string{}
	for range 300 {
		name, entries := names[random.IntN(len(names))], make([]string, random.IntN(4))
		for i := range entries {
			entries[i] = text(1)
		}
		ok(t, s.Insert(ctx, name, entries...))
		model[name] = slices.Compact(slices.Sorted(slices.Values(append(model[name], entries...))))
		gone := text(1)
		ok(t, s.Remove(ctx, name, gone))
		model[name] = slices.DeleteFunc(model[name], func(entry string) bool { return entry == gone })

		switch random.IntN(30) {
		case 0:
			s = open()
		case 1, 2:
			scan(t, s, store.KindIndex, "") // makes the embedded store flush
		}

		var summaries []store.IndexSummary
		for _, name := range names {
			sorted, after, count := model[name], text(0), random.IntN(9)
			rest := slices.DeleteFunc(slices.Clone(sorted), func(entry string) bool { return entry <= after })
			same(t, "all", must(s.Entries(ctx, name, "", math.MaxInt)), sorted)
			same(t, fmt.Sprintf("%d after %q", count, after), must(s.Entries(ctx, name, after, count)), rest[:min(count, len(rest))])
			summary := store.IndexSummary{Size: len(sorted)}
			if len(sorted) > 0 {
				summary.First = sorted[0]
			}
			summaries = append(summaries, summary)
		}
		same(t, "summaries", must(s.Summarize(ctx, names)), summaries)
	}
}

func indexWithoutEntriesIsAbsent(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	ok(t, s.Insert(ctx, "a", "gone"))
	ok(t, s.Remove(ctx, "a", "gone"))
	ok(t, s.Insert(ctx, "a"))
	same(t, "an empty entry", s.Insert(ctx, "a", "entry", ""), store.ErrEmptyEntry)
	same(t, "entries", len(must(s.Entries(ctx, "a", "", 9))), 0)
	same(t, "summary", must(s.Summarize(ctx, []string{"a"})), []store.IndexSummary{{}})
	same(t, "no summaries", len(must(s.Summarize(ctx, nil))), 0)
	same(t, "names", len(scan(t, s, store.KindIndex, "")), 0)
}

func racingInsertsCountEachEntryOnce(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	var group sync.WaitGroup
	for w := range 20 {
		group.Go(func() { must(0, s.Insert(ctx, "a", "shared", fmt.Sprint(w), fmt.Sprint(w+1))) })
	}
	group.Wait()
	same(t, "summary", must(s.Summarize(ctx, []string{"a"})), []store.IndexSummary{{Size: 22, First: "0"}})
}

func anyBytesNameAnIndex(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	for _, name := range oddNames {
		putAll(t, s, name, "of another kind", 0, 0)
		ok(t, s.Insert(ctx, name, "in "+name))
	}
	found := scan(t, s, store.KindIndex, "")
	same(t, "names", len(found), len(oddNames))
	for _, name := range oddNames {
		keep, listed := found[name]
		same(t, "listed for good", listed && keep == 0, true)
		same(t, "entries", must(s.Entries(ctx, name, "", 9)), []string{"in " + name})
	}
}
