package archive

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// namesWith returns every stored name that holds a player's id.
func namesWith(t *testing.T, a Archive, player string) (names []string) {
	t.Helper()
	for _, kind := range []store.Kind{store.KindValue, store.KindIndex, store.KindRanks} {
		check(t, a.Store.Scan(t.Context(), kind, "", func(item store.Item) error {
			if strings.Contains(item.Name, player) {
				names = append(names, item.Name)
			}
			return nil
		}))
	}
	return names
}

// failingRemoval fails the first removal that it is asked for.
type failingRemoval struct {
	store.Store
	failed bool
}

func (f *failingRemoval) Remove(ctx context.Context, index string, entries ...string) error {
	if !f.failed {
		f.failed = true
		return store.ErrFull
	}
	return f.Store.Remove(ctx, index, entries...)
}

// annAndBen have raced once. Ann has also won alone, and has more old losses than are moved at once.
func annAndBen(t *testing.T, a Archive) {
	shared, own := raceOf("A", racer("ben", 9, 100), racer("ann", 3, 50)), raceOf("B", racer("ann", 104, 700))
	put(t, a, shared, 0)
	put(t, a, own, 0)
	var old []Score
	for i := range movePage + 1 {
		old = append(old, Score{Code: fmt.Sprint(i), Race: 1, Home: 2})
	}
	check(t, a.Count(t.Context(), "ann", own.Variant.ID, old...))
	summaryOf(t, a, "ann", Filter{}, time.UTC)
	summaryOf(t, a, "ben", Filter{}, time.UTC)
}

func TestMovingGivesEveryGameToTheOtherPlayerThoughItIsCutShortOrRepeated(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		annAndBen(t, a)
		if err := (Archive{Store: &failingRemoval{Store: a.Store}}).Move(t.Context(), "ann", "ben"); !errors.Is(err, store.ErrFull) {
			t.Fatalf("got %v", err)
		}
		for _, from := range []string{"ann", "ann", "ben"} {
			check(t, a.Move(t.Context(), from, "ben"))
			games, stats := gamesOf(t, a, "ben", "", 9).Games, statisticsOf(t, a, "ben")
			if len(games) != 3 || stats[0].Played != movePage+4 || stats[0].BestMs != 700 || namesWith(t, a, "ann") != nil {
				t.Errorf("Ben has %+v and %+v, and Ann still has %v", games, stats, namesWith(t, a, "ann"))
			}
			if recent, err := a.Recent(t.Context(), protocol.Guest{ID: "ben"}, day); err != nil || len(recent.Races) != 3 {
				t.Errorf("Ben's recent races are %+v (%v)", recent, err)
			}
			if s := summaryOf(t, a, "ben", Filter{}, time.UTC); s.Total.Played != movePage+4 || s.Undated != movePage+1 {
				t.Errorf("Ben has the summary %+v", s)
			}
		}
	})
}

func TestForgettingLeavesNothingUnderThePlayersIDAndSparesRivals(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		annAndBen(t, a)
		for range 2 {
			check(t, a.Forget(t.Context(), "ann"))
			if left, games := namesWith(t, a, "ann"), gamesOf(t, a, "ben", "", 9).Games; left != nil || len(games) != 1 || games[0].Expired {
				t.Errorf("Ann still has %v, and Ben has %+v", left, games)
			}
		}
	})
}
