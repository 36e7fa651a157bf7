package storetest_test

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redistest"
)

var kinds = []store.Kind{store.KindLog, store.KindValue, store.KindRanks}

// putAll stores one thing of every kind under a name, each holding text.
func putAll(t *testing.T, s store.Store, name, text string, keep time.Duration, due int64) {
	t.Helper()
	ctx := t.Context()
	same(t, "append", try(t, s, store.Append{Log: name, Record: store.Record{ID: 1, Data: []byte(text)}, Keep: keep, Due: due}), stored)
	ok(t, s.Put(ctx, name, []byte(text), keep))
	ok(t, s.Rank(ctx, name, keep, store.Ranked{Member: text, Score: 7}))
	ok(t, s.Push(ctx, name, []byte(text), keep))
}

func holdsAll(t *testing.T, s store.Store, name, text string) {
	t.Helper()
	ctx := t.Context()
	same(t, "log", must(s.Read(ctx, name)), []store.Record{{ID: 1, Data: []byte(text)}})
	same(t, "value", string(must(s.Get(ctx, name))), text)
	same(t, "ranks", must(s.Range(ctx, name, 0, 9)), []store.Ranked{{Member: text, Score: 7}})
	same(t, "queue length", must(s.Length(ctx, name)), 1)
	same(t, "queue", string(must(s.Pop(ctx, name))), text)
}

func scan(t *testing.T, s store.Store, kind store.Kind, prefix string) map[string]time.Duration {
	t.Helper()
	found := map[string]time.Duration{}
	ok(t, s.Scan(t.Context(), kind, prefix, func(item store.Item) error {
		found[item.Name] = item.Keep
		return nil
	}))
	return found
}

func expiredThingsAreGoneAndStartAfresh(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	putAll(t, s, "a", "old", 20*time.Millisecond, 1)
	putAll(t, s, "b", "old", 20*time.Millisecond, 1)
	must(s.Swap(ctx, "c", nil, []byte("old"), 20*time.Millisecond))
	redistest.Await(t, "expiry", func() bool { return absent(s.Get(ctx, "c")) })

	same(t, "log", must(s.Read(ctx, "a")), []store.Record{})
	same(t, "append", try(t, s, store.Append{Log: "a", Head: store.Head{Len: 1, ID: 1}, Record: record(2)}), diverged)
	same(t, "value", absent(s.Get(ctx, "a")), true)
	same(t, "ranks", must(s.Below(ctx, "a", 99)), []int{0})
	same(t, "queue", absent(s.Pop(ctx, "a")), true)
	for _, kind := range kinds {
		same(t, "names", len(scan(t, s, kind, "")), 0)
	}
	putAll(t, s, "a", "new", 0, 0)
	holdsAll(t, s, "a", "new")
	same(t, "due logs", must(s.Claim(ctx, 9, 10, 1)), []string{})
}

func shortestKeepDeletesALog(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	fill(t, s, "a", 3)
	try(t, s, store.Append{Log: "a", Head: headAt(3), Due: 1, Keep: time.Hour})
	remove := store.Append{Log: "a", Head: headAt(3), Due: store.Never, Keep: time.Millisecond}
	same(t, "deleting", try(t, s, remove), stored)
	same(t, "due logs", must(s.Claim(ctx, 9, 10, 9)), []string{})
	redistest.Await(t, "expiry", func() bool { return len(must(s.Read(ctx, "a"))) == 0 })

	s = open()
	same(t, "names", len(scan(t, s, store.KindLog, "")), 0)
	same(t, "deleting again", try(t, s, remove), diverged)
	records := fill(t, s, "a", 1)
	same(t, "a new log of that name", must(s.Read(ctx, "a")), records)
	same(t, "its keep", scan(t, s, store.KindLog, ""), map[string]time.Duration{"a": 0})
}

func keepOfZeroIsForGood(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	putAll(t, s, "a", "text", time.Hour, 0)
	ok(t, s.Put(ctx, "a", nil, 0))
	ok(t, s.Rank(ctx, "a", 0))
	same(t, "value", scan(t, s, store.KindValue, ""), map[string]time.Duration{"a": 0})
	same(t, "ranks", scan(t, s, store.KindRanks, ""), map[string]time.Duration{"a": 0})

	// A log's keep is the exception: it stays until an append sets another.
	try(t, s, store.Append{Log: "a", Head: store.Head{Len: 1, ID: 1}, Record: record(2)})
	same(t, "log", scan(t, s, store.KindLog, "")["a"].Round(time.Hour), time.Hour)
	try(t, s, store.Append{Log: "a", Head: headAt(2), Keep: 5 * time.Hour})
	same(t, "renewed log", scan(t, s, store.KindLog, "")["a"].Round(time.Hour), 5*time.Hour)
}

func swapCanLeaveTheKeepAsItIs(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	for name, keep := range map[string]time.Duration{"brief": 3 * time.Hour, "lasting": 0} {
		ok(t, s.Put(ctx, name, []byte("old"), keep))
		must(s.Swap(ctx, name, []byte("old"), []byte("new"), store.SameKeep))
		same(t, name, string(must(s.Get(ctx, name))), "new")
		same(t, "the keep of "+name, scan(t, s, store.KindValue, "")[name].Round(time.Hour), keep)
	}
	must(s.Swap(ctx, "fresh", nil, []byte("new"), store.SameKeep))
	same(t, "a new value", scan(t, s, store.KindValue, "fresh"), map[string]time.Duration{"fresh": 0})
}

var oddNames = []string{"", "*", "?", "[a]", `\`, "a", "a\x00", "a\x00\x00\x00\x00\x00\x00\x00\x00", "ab", "{x}", "}:{", "é 🂡\r\n", "\xff"}

func anyBytesMakeAName(t *testing.T, open func() store.Store) {
	s := open()
	names := slices.Sorted(slices.Values(oddNames))
	for i, name := range names {
		putAll(t, s, name, fmt.Sprint(i, name), 0, 1)
	}
	for i, name := range names {
		holdsAll(t, s, name, fmt.Sprint(i, name))
	}
	same(t, "due logs", slices.Sorted(slices.Values(must(s.Claim(t.Context(), 1, 2, 99)))), names)
	for _, kind := range kinds {
		same(t, "names", slices.Sorted(maps.Keys(scan(t, s, kind, ""))), names)
		for _, prefix := range []string{"*", "?", "[a]", `\`} {
			same(t, "names from "+prefix, scan(t, s, kind, prefix), map[string]time.Duration{prefix: 0})
		}
	}
}

func scanListsLiveNamesOfOneKind(t *testing.T, open func() store.Store) {
	s, ctx := open(), t.Context()
	var batch []store.Append
	for i := range 2500 {
		batch = append(batch, store.Append{Log: fmt.Sprint("room/", i), Record: record(1)})
	}
	s.Append(ctx, batch)
	putAll(t, s, "other", "text", time.Hour, 0)
	same(t, "rooms", len(scan(t, s, store.KindLog, "room/")), len(batch))
	same(t, "values", len(scan(t, s, store.KindValue, "")), 1)
	ok(t, s.Unrank(ctx, "other", "text"))
	same(t, "emptied sets", len(scan(t, s, store.KindRanks, "")), 0)

	enough, visits := errors.New("enough"), 0
	err := s.Scan(ctx, store.KindLog, "", func(store.Item) error {
		visits++
		ok(t, s.Delete(ctx, "other")) // a visitor may write
		return enough
	})
	same(t, "a stopped scan", []any{err, visits}, []any{enough, 1})
}

func dataOutlivesTheServer(t *testing.T, open func() store.Store) {
	s := open()
	putAll(t, s, "a", "text", time.Hour, 5)
	records := fill(t, s, "long", 3)
	ok(t, s.Close())
	if _, err := s.Now(t.Context()); err == nil {
		t.Error("a closed store tells the time")
	}
	if try(t, s, store.Append{Log: "late", Record: record(1)}).Err == nil {
		t.Error("a closed store appends")
	}

	s = open()
	holdsAll(t, s, "a", "text")
	same(t, "due logs", must(s.Claim(t.Context(), 5, 6, 9)), []string{"a"})
	same(t, "append", try(t, s, store.Append{Log: "long", Head: headAt(3), Record: record(4)}), stored)
	same(t, "log", must(s.Read(t.Context(), "long")), append(records, record(4)))
}
