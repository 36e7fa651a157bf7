package archive

import (
	"reflect"
	"testing"

	"fortyrace/server/internal/result"
)

// twoFinishes are of one race. Cat's game is the same in both.
func twoFinishes() (first, second *result.Result) {
	first = raceOf("WATCH", racer("ann", 104, 5_000), racer("bob", 7, 900), racer("cat", 1, 100))
	second = raceOf("WATCH", racer("bob", 9, 2_000), racer("ann", 8, 700), racer("cat", 1, 100))
	return first, second
}

func wantOnly(t *testing.T, a Archive, r *result.Result) {
	t.Helper()
	held, err := a.Read(t.Context(), r.ID, AllGames)
	check(t, err)
	if !reflect.DeepEqual(held.Members, r.Members) {
		t.Errorf("the archive has %+v, want %+v", held.Members, r.Members)
	}
	for _, m := range r.Racers() {
		if games := gamesOf(t, a, m.ID, "", 9).Games; len(games) != 1 || games[0].Place != m.Place || games[0].Home != m.Best {
			t.Errorf("%s has the games %+v", m.ID, games)
		}
		if stats := statisticsOf(t, a, m.ID); len(stats) != 1 || stats[0].Played != 1 || stats[0].BestHome != m.Best {
			t.Errorf("%s has the statistics %+v", m.ID, stats)
		}
	}
}

func TestAnAmendedResultTakesThePlaceOfTheFirstEverywhere(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		first, second := twoFinishes()
		put(t, a, first, 0)
		check(t, a.Index(t.Context(), first))
		for range 2 {
			check(t, a.Amend(t.Context(), second))
			check(t, a.Index(t.Context(), second))
			wantOnly(t, a, second)
		}
	})
}

func TestAResultThatIsEnteredAfterItWasAmendedIsWithdrawn(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		first, second := twoFinishes()
		check(t, a.Amend(t.Context(), second))
		check(t, a.Index(t.Context(), second))
		check(t, a.Index(t.Context(), first))
		for r, wantAmended := range map[*result.Result]bool{first: true, second: false} {
			amended, err := a.WithdrawIfAmended(t.Context(), r)
			if (amended != nil) != wantAmended || err != nil {
				t.Errorf("got %+v, %v", amended, err)
			}
		}
		wantOnly(t, a, second)
	})
}

func TestAmendingPutsBackAnyPartThatWasLost(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		r, _ := twoFinishes()
		put(t, a, r, 0)
		check(t, a.Index(t.Context(), r))
		for _, key := range []string{resultKey(r.ID), namesKey(r.ID), gameKey(r.ID, 2)} {
			check(t, a.Store.Delete(t.Context(), key))
			check(t, a.Amend(t.Context(), r))
			wantOnly(t, a, r)
		}
	})
}
