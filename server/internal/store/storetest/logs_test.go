package storetest_test

import (
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	"fortyrace/server/internal/store"
)

var (
	stored   = store.Result{Outcome: store.Stored}
	diverged = store.Result{Outcome: store.Diverged}
)

// record has an ID too large for a float to hold.
func record(n int) store.Record {
	return store.Record{ID: math.MaxUint64 - uint64(n), Data: fmt.Appendf(nil, "\x00\xffrecord %d", n)}
}

func headAt(n int) store.Head { return store.Head{Len: n, ID: record(n).ID} }

func try(t *testing.T, s store.Store, a store.Append) store.Result {
	return s.Append(t.Context(), []store.Append{a})[0]
}

// fill writes records 1 to n.
func fill(t *testing.T, s store.Store, log string, n int) (records []store.Record) {
	t.Helper()
	for i := 1; i <= n; i++ {
		same(t, "append", try(t, s, store.Append{Log: log, Head: store.Head{}.After(records...), Record: record(i)}), stored)
		records = append(records, record(i))
	}
	return records
}

func appendsFollowTheHead(t *testing.T, open func() store.Store) {
	s := open()
	same(t, "checking an absent log", try(t, s, store.Append{Log: "a", Due: 1}), stored)
	same(t, "an absent log", must(s.Read(t.Context(), "a")), []store.Record{})
	same(t, "due logs", must(s.Claim(t.Context(), 9, 10, 9)), []string{})
	records := fill(t, s, "a", 3)
	same(t, "checking the head", try(t, s, store.Append{Log: "a", Head: headAt(3)}), stored)
	same(t, "the log", must(s.Read(t.Context(), "a")), records)
	for _, part := range [][2]int{{0, 2}, {1, 1}, {1, 2}, {2, 9}, {3, 1}, {9, 1}} {
		from, count := part[0], part[1]
		same(t, fmt.Sprint("the part ", part), must(s.ReadPart(t.Context(), "a", from, count)), records[min(from, 3):min(from+count, 3)])
	}
	same(t, "part of an absent log", must(s.ReadPart(t.Context(), "absent", 0, 1)), []store.Record{})
	same(t, "an empty batch", s.Append(t.Context(), nil), []store.Result{})

	buffer := []byte("mine")
	try(t, s, store.Append{Log: "b", Record: store.Record{ID: 1, Data: buffer}})
	clear(buffer)
	clear(must(s.Read(t.Context(), "b"))[0].Data)
	same(t, "a record whose buffers were reused", string(must(s.Read(t.Context(), "b"))[0].Data), "mine")
}

func repeatedAppendIsStoredOnce(t *testing.T, open func() store.Store) {
	s := open()
	records := fill(t, s, "a", 3)
	for i := range records {
		again := store.Append{Log: "a", Head: store.Head{}.After(records[:i]...), Record: records[i], Due: 1}
		same(t, "a repeat", try(t, s, again), stored)
	}
	same(t, "the log", must(s.Read(t.Context(), "a")), records)
	same(t, "due logs", must(s.Claim(t.Context(), 9, 10, 9)), []string{})
}

func staleHeadIsBehind(t *testing.T, open func() store.Store) {
	s := open()
	records := fill(t, s, "a", 3)
	for known := range records {
		behind := store.Result{Outcome: store.Behind, Missed: records[known:]}
		a := store.Append{Log: "a", Head: store.Head{}.After(records[:known]...), Due: 1}
		same(t, "a check", try(t, s, a), behind)
		a.Record = record(9)
		same(t, "an append", try(t, s, a), behind)
	}
	same(t, "the log", must(s.Read(t.Context(), "a")), records)
	same(t, "due logs", must(s.Claim(t.Context(), 9, 10, 9)), []string{})
}

func foreignHeadHasDiverged(t *testing.T, open func() store.Store) {
	s := open()
	records := fill(t, s, "a", 3)
	for _, head := range []store.Head{{Len: 3, ID: 7}, {Len: 2, ID: 7}, headAt(4), {Len: 2, ID: record(3).ID}, {Len: 4, ID: record(3).ID}} {
		same(t, fmt.Sprint(head), try(t, s, store.Append{Log: "a", Head: head, Record: record(9)}), diverged)
	}
	same(t, "an absent log", try(t, s, store.Append{Log: "b", Head: headAt(1), Record: record(2)}), diverged)
	same(t, "the log", must(s.Read(t.Context(), "a")), records)
}

func batchAnswersEachAppendInOrder(t *testing.T, open func() store.Store) {
	s := open()
	const size = 8100 // more than Lua can unpack
	var batch []store.Append
	var want []store.Result
	for i := range size {
		a, result := store.Append{Log: fmt.Sprint("log", i), Record: record(i), Topic: fmt.Sprint("topic", i)}, stored
		switch i % 1000 {
		case 7:
			a.Head, result = headAt(1), diverged
		case 8:
			result = store.Result{Outcome: store.Behind, Missed: fill(t, s, a.Log, 1)}
		case 9:
			a.Due = 5
		}
		batch, want = append(batch, a), append(want, result)
	}
	same(t, "results", s.Append(t.Context(), batch), want)
	same(t, "the last log", must(s.Read(t.Context(), batch[size-1].Log)), []store.Record{record(size - 1)})
	same(t, "due logs", len(must(s.Claim(t.Context(), 5, 10, 99))), 9)
}

func racingAppendsHaveOneWinner(t *testing.T, open func() store.Store) {
	s := open()
	const writers, each = 6, 10
	var places [writers * each]int
	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			var head store.Head
			for n := w * each; n < (w+1)*each; {
				switch result := try(t, s, store.Append{Log: "a", Head: head, Record: record(n)}); result.Outcome {
				case store.Stored:
					places[n], head = head.Len, head.After(record(n))
					n++
				case store.Behind:
					head = head.After(result.Missed...)
				default:
					t.Errorf("got %+v", result)
					return
				}
			}
		})
	}
	group.Wait()
	records := must(s.Read(t.Context(), "a"))
	same(t, "length", len(records), len(places))
	for n, place := range places {
		same(t, "an acknowledged record", records[place], record(n))
	}
}

func dueLogsAreClaimedUntilCleared(t *testing.T, open func() store.Store) {
	s := open()
	const noon = 1_800_000_000_000
	claim := func(now, retry int64, limit int, want ...string) {
		t.Helper()
		same(t, "claimed", slices.Sorted(slices.Values(must(s.Claim(t.Context(), noon+now, noon+retry, limit)))), want)
	}
	for i, log := range []string{"a", "b", "c"} {
		try(t, s, store.Append{Log: log, Record: record(1), Due: noon + int64(i)})
	}
	claim(-1, 10, 9)
	claim(2, 10, 0)
	claim(2, 10, 2, "a", "b")
	claim(2, 10, 9, "c")
	claim(9, 20, 9)
	try(t, s, store.Append{Log: "a", Head: headAt(1), Record: record(2)})
	try(t, s, store.Append{Log: "b", Head: headAt(1), Due: store.Never})
	try(t, s, store.Append{Log: "c", Head: headAt(1), Record: record(2), Due: noon + 15})
	claim(10, 20, 9, "a")
	claim(15, 20, 9, "c")
	claim(99, 100, 9, "a", "c")
}

func racingClaimsShareOutTheLogs(t *testing.T, open func() store.Store) {
	s := open()
	var batch []store.Append
	var want []string
	for i := range 100 {
		want = append(want, fmt.Sprintf("%03d", i))
		batch = append(batch, store.Append{Log: want[i], Record: record(1), Due: 1})
	}
	s.Append(t.Context(), batch)
	same(t, "claimed", drain(func() []string { return must(s.Claim(t.Context(), 1, 2, 7)) }), want)
}

// drain has several goroutines take until nothing is left, and sorts what they got.
func drain(take func() []string) []string {
	var taken [4][]string
	var group sync.WaitGroup
	for i := range taken {
		group.Go(func() {
			for some := take(); len(some) > 0; some = take() {
				taken[i] = append(taken[i], some...)
			}
		})
	}
	group.Wait()
	return slices.Sorted(slices.Values(slices.Concat(taken[:]...)))
}
