package challenge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// challengesOn returns Challenges on a clock that stands still until it is moved.
func challengesOn(st store.Store) (*Challenges, *atomic.Int64) {
	var now atomic.Int64
	now.Store(leapDay.date.start())
	return NewChallenges(dailyWithClock(st, now.Load), nil), &now
}

func entrant(i int) string { return fmt.Sprintf("00000000-0000-4000-8000-%012d", i) }

// crowded makes a challenge whose every deal has been played by so many.
func crowded(t testing.TB, c *Challenges, deals, entrants int) record {
	made, err := c.Create(t.Context(), entrant(0), protocol.NewChallenge{Name: "Open", Deals: deals, ClosesAt: c.Now() + 90*dayMs})
	check(t, err)
	ch, _, err := c.read(t.Context(), made.ID)
	check(t, err)
	random := rand.New(rand.NewPCG(1, 1))
	for _, p := range ch.parts() {
		entries := make([]store.Ranked, entrants)
		for i := range entries {
			entries[i] = store.Ranked{Member: entrant(i), Score: scoreOf(p, random.IntN(100), random.Int64N(1_800_000), 0)}
		}
		for batch := range slices.Chunk(entries, 1000) {
			check(t, c.Store.Rank(t.Context(), p.key("board"), 0, batch...))
		}
	}
	return ch
}

func TestALargeTableCatchesUpInAMillisecondAnEntryAndShowsARemovalAtOnce(t *testing.T) {
	const size = 2*boardPage + 1
	c, now := challengesOn(storetest.Bolt(t)())
	ch := crowded(t, c, 1, size)
	want := func(entrants int) protocol.Challenge {
		t.Helper()
		view, err := c.Describe(t.Context(), ch.ID, "", 0, 1)
		if err != nil || view.Entrants != entrants {
			t.Fatalf("the table has %d rows, want %d: %v", view.Entrants, entrants, err)
		}
		return view
	}
	want(size)
	check(t, c.rank(t.Context(), ch.part(1), entrant(size), scoreOf(ch.part(1), 104, 1, 0)))
	want(size)
	now.Add(size)
	if first := want(size + 1).Table[0]; first.Player != entrant(size) || first.Points != 100 {
		t.Errorf("the first row is %+v", first)
	}
	check(t, c.Remove(t.Context(), ch.ID, entrant(0), entrant(size)))
	want(size)
}

func TestTheTablesInMemoryAreBounded(t *testing.T) {
	var cache tableCache
	for i := range 10 {
		cache.put(tableKey{id: fmt.Sprint(i)}, &table{entries: cachedEntries / 4}, 0, 1)
	}
	if len(cache.tables) != 3 || cache.entries > cachedEntries || cache.get(tableKey{id: "9"}, 0) == nil {
		t.Errorf("%d tables are kept, with %d entries", len(cache.tables), cache.entries)
	}
}

func TestOneAddressCanNeitherFillTheOrdersForDealsNorDelayADay(t *testing.T) {
	o := orders{wake: make(chan struct{}, 1)}
	place := func(deal int, address string) bool {
		return o.place(record{ID: address}.part(deal), address, challengePatience) != nil
	}
	for deal := range maxOrdersEach + 1 {
		if placed := place(deal, "one"); placed != (deal < maxOrdersEach) {
			t.Errorf("order %d is placed: %t", deal, placed)
		}
	}
	for i := range maxOrders {
		if placed := place(1, fmt.Sprint(i)); placed != (i < maxOrders-maxOrdersEach) {
			t.Errorf("the order of address %d is placed: %t", i, placed)
		}
	}
	o.place(leapDay, "", askedPatience)
	if first, _ := o.next(); first.round != leapDay {
		t.Errorf("the first order is for %+v", first.round)
	}
}

// BenchmarkChallengeTable reads the first page of two open challenges of five deals in turn, with 1,000 entrants and with 10,000.
// The clock gains 10 ms a round, as with 100 readers a second, so the means include keeping each table up to date.
func BenchmarkChallengeTable(b *testing.B) {
	storetest.Bench(b, func(b *testing.B, st store.Store) {
		c, now := challengesOn(st)
		sizes := [2]int{1000, 10_000}
		challenges := [2]record{crowded(b, c, 5, sizes[0]), crowded(b, c, 5, sizes[1])}
		var total, slowest [2]time.Duration
		for b.Loop() {
			now.Add(10)
			for i, ch := range challenges {
				began := time.Now()
				view, err := c.Describe(b.Context(), ch.ID, "", 0, 100)
				cost := time.Since(began)
				if total[i], slowest[i] = total[i]+cost, max(slowest[i], cost); err != nil || view.Entrants != sizes[i] {
					b.Fatalf("the table has %d rows: %v", view.Entrants, err)
				}
			}
		}
		b.ReportMetric(total[0].Seconds()*1e6/float64(b.N), "µs/1k")
		b.ReportMetric(total[1].Seconds()*1e6/float64(b.N), "µs/10k")
		b.ReportMetric(total[1].Seconds()/total[0].Seconds(), "ratio")
		b.ReportMetric(slowest[1].Seconds()*1e3, "ms/rebuild-10k")
	})
}
