package challenge

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

var leapDay = Day{dateAt(time.Date(2028, 2, 29, 0, 0, 0, 0, time.UTC).UnixMilli()), engine.Variants()[0]}

func dailyOn(st store.Store) *Daily { return dailyWithClock(st, leapDay.date.start) }

func dailyWithClock(st store.Store, now func() int64) *Daily {
	return NewDaily(Config{Store: st, Guests: player.Guests{Store: st, Now: now}, Now: now, Cores: fair.NewCores()})
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheLeaderboardHasOneOrderOnEveryPage(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		c, start := dailyOn(open()), leapDay.date.start()
		results := []struct {
			player          string
			home            int
			elapsed, second int64
		}{
			{"quick clear", 104, 300_000, 86_399},
			{"slow clear", 104, 1_800_000, 0},
			{"nearly", 103, 1, 0},
			{"tied, began first", 13, 5_000, 10},
			{"tied a", 13, 5_000, 11},
			{"tied b", 13, 5_000, 11},
			{"a moment later", 13, 5_001, 0},
			{"twelve", 12, 0, 0},
			{"nothing", 0, 0, 0},
		}
		for _, i := range append(rand.New(rand.NewPCG(1, 1)).Perm(len(results)), 4, 3) {
			r := results[i]
			check(t, c.Store.Rank(t.Context(), leapDay.key("board"), 0, store.Ranked{Member: r.player, Score: scoreOf(leapDay, r.home, r.elapsed, start+1000*r.second)}))
		}

		var view protocol.Daily
		var all []protocol.DailyEntry
		for offset := 0; offset < 16; offset += 4 {
			check(t, c.addBoard(t.Context(), &view, leapDay, "twelve", offset, 4))
			all = append(all, view.Leaderboard...)
		}
		if len(all) != len(results) || view.Entries != len(results) {
			t.Fatalf("the pages have %+v", all)
		}
		for i, r := range results {
			if e := all[i]; e.Place != i+1 || e.Player != r.player || e.Home != r.home || e.ElapsedMs != r.elapsed {
				t.Errorf("place %d is %+v, want %+v", i+1, e, r)
			}
		}
		if *view.You != all[7] || !slices.Equal(view.Neighbours, all[5:]) {
			t.Errorf("the viewer is %+v among %+v", view.You, view.Neighbours)
		}
		const want = "[{0 12 2} {13 25 4} {26 38 0} {39 51 0} {52 64 0} {65 77 0} {78 90 0} {91 103 1} {104 104 2}]"
		if got := fmt.Sprint(view.Histogram); got != want {
			t.Errorf("the histogram is %s", got)
		}
	})
}

func TestEveryVariantsWorstResultFitsInAScore(t *testing.T) {
	for _, v := range engine.Variants() {
		d := Day{leapDay.date, v}
		score := scoreOf(d, 0, limitSeconds*1000, d.date.closesAt())
		if e := entryOf(d, 0, store.Ranked{Score: score}); score >= store.MaxScore || e.Home != 0 || e.ElapsedMs != limitSeconds*1000 {
			t.Errorf("%s has the score %d, which reads as %+v", v.ID, score, e)
		}
	}
}

// BenchmarkLeaderboard reads the first page, the histogram and a random player's
// place with neighbours. It takes turns between a day of 10,000 and one of 100,000.
func BenchmarkLeaderboard(b *testing.B) {
	storetest.Bench(b, func(b *testing.B, st store.Store) {
		c, random := dailyOn(st), rand.New(rand.NewPCG(1, 1))
		sizes, days := [2]int{10_000, 100_000}, [2]Day{leapDay, leapDay.on(leapDay.date + 1)}
		id := func(i int) string { return fmt.Sprintf("%036d", i) }
		for i, d := range days {
			entries := make([]store.Ranked, sizes[i])
			for j := range entries {
				entries[j] = store.Ranked{Member: id(j), Score: scoreOf(d, random.IntN(105), random.Int64N(1_800_000), 0)}
			}
			for batch := range slices.Chunk(entries, 1000) {
				check(b, c.Store.Rank(b.Context(), d.key("board"), 0, batch...))
			}
		}
		var costs [2][]time.Duration
		for b.Loop() {
			for i, d := range days {
				var view protocol.Daily
				began := time.Now()
				check(b, c.addBoard(b.Context(), &view, d, id(random.IntN(sizes[i])), 0, 10))
				costs[i] = append(costs[i], time.Since(began))
				if view.You == nil || view.Entries != sizes[i] {
					b.Fatalf("the day is %+v", view)
				}
			}
		}
		median := func(d []time.Duration) float64 { return slices.Sorted(slices.Values(d))[len(d)/2].Seconds() * 1e6 }
		small, large := median(costs[0]), median(costs[1])
		b.ReportMetric(small, "µs/10k")
		b.ReportMetric(large, "µs/100k")
		b.ReportMetric(large/small, "ratio")
	})
}
