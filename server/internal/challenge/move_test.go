package challenge

import (
	"fmt"
	"sync"
	"testing"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
)

// attemptAt returns an attempt that was begun some milliseconds into a day.
func attemptAt(d Day, player string, beganMs int64, home int) *result.Result {
	return &result.Result{
		ID:   result.ID{WatchCode: fmt.Sprintf("%s-%s", player, d.date), Race: 1},
		Kind: result.Daily, Variant: result.VariantOf(d.variant),
		Attempt: &result.Attempt{Player: player, Date: d.date.String(), BeganAt: d.date.start() + beganMs},
		Members: []result.Member{{ID: player, Place: 1, Best: home}},
	}
}

func withDaily(t *testing.T, test func(*testing.T, *Daily)) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		c := dailyOn(open())
		c.Archive = archive.Archive{Store: c.Store, Now: c.Now}
		test(t, c)
	})
}

func wantBoard(t *testing.T, c *Daily, d Day, want string) {
	t.Helper()
	entries, err := c.page(t.Context(), d, 0, 10)
	check(t, err)
	got := ""
	for _, e := range entries {
		got += fmt.Sprintf("%s %d;", e.Player, e.Home)
	}
	if got != want {
		t.Errorf("the board of %s is %q, want %q", d.date, got, want)
	}
}

func TestMovingKeepsTheAttemptBegunFirstAndEveryStrike(t *testing.T) {
	withDaily(t, func(t *testing.T, c *Daily) {
		ctx := t.Context()
		post := func(player string, beganMs int64, home int) func(Day) {
			return func(d Day) { check(t, c.Post(ctx, attemptAt(d, player, beganMs, home))) }
		}
		strike := func(player string) func(Day) { return func(d Day) { check(t, c.markStruck(ctx, d, player)) } }
		// An upgraded store may have an entry and nothing more.
		bare := func(player string, beganMs int64, home int) func(Day) {
			return func(d Day) {
				check(t, c.rank(ctx, d, player, scoreOf(d, home, 0, d.date.start()+beganMs)))
				check(t, c.notePlayed(ctx, d, player))
			}
		}
		days := []struct {
			before []func(Day)
			want   string
		}{
			{[]func(Day){post("old", 0, 5)}, "new 5;"},
			{[]func(Day){post("new", 0, 6)}, "new 6;"},
			{[]func(Day){post("old", 100, 5), post("new", 101, 50), post("rival", 0, 7)}, "rival 7;new 5;"},
			{[]func(Day){post("old", 101, 50), post("new", 100, 6)}, "new 6;"},
			{[]func(Day){post("old", 9, 5), strike("old"), post("new", 0, 6)}, ""},
			{[]func(Day){post("old", 0, 5), post("new", 9, 6), strike("new")}, ""},
			{[]func(Day){bare("old", 1000, 5), post("new", 2000, 50)}, "new 5;"},
			{[]func(Day){post("old", 2000, 50), bare("new", 1000, 6)}, "new 6;"},
		}
		day := func(i int) Day { return leapDay.on(leapDay.date - date(i)) }
		for i, each := range days {
			for _, do := range each.before {
				do(day(i))
			}
		}
		var moves sync.WaitGroup
		for range 2 {
			moves.Go(func() {
				if err := c.Move(ctx, "old", "new"); err != nil {
					t.Error(err)
				}
			})
		}
		moves.Wait()
		for i, each := range days {
			wantBoard(t, c, day(i), each.want)
		}
		for player, want := range map[string]int{"old": 0, "new": len(days)} {
			if played, streak, err := c.Played(ctx, player); played != want || streak != want || err != nil {
				t.Errorf("%s played %d days with a streak of %d (%v), want %d", player, played, streak, err, want)
			}
		}
	})
}

func TestAttemptsThatEndAfterAMergeCountInTheOrderOfTheirBeginning(t *testing.T) {
	withDaily(t, func(t *testing.T, c *Daily) {
		check(t, c.Store.Put(t.Context(), "player/old", []byte(`{"mergedInto":"new"}`), 0))
		for i, order := range [][2]string{{"old", "new"}, {"new", "old"}} {
			d := leapDay.on(leapDay.date - date(i))
			first, second := attemptAt(d, order[0], 1, 5), attemptAt(d, order[1], 2, 50)
			check(t, c.Post(t.Context(), second))
			wantBoard(t, c, d, "new 50;")
			for _, r := range []*result.Result{first, second, first} {
				check(t, c.Post(t.Context(), r))
				wantBoard(t, c, d, "new 5;")
			}
			if id, err := c.runID(t.Context(), d, "new"); id != first.ID {
				t.Errorf("the run is %s (%v), want %s", id, err, first.ID)
			}
		}
	})
}
