package archive

import (
	"context"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// metered counts the entries that are read and the calls that write, and can run something before a checkpoint is stored.
type metered struct {
	store.Store
	entries, writes atomic.Int64
	beforeSwap      func()
}

func (m *metered) Entries(ctx context.Context, index, after string, count int) ([]string, error) {
	entries, err := m.Store.Entries(ctx, index, after, count)
	m.entries.Add(int64(len(entries)))
	return entries, err
}

func (m *metered) Insert(ctx context.Context, index string, entries ...string) error {
	m.writes.Add(1)
	return m.Store.Insert(ctx, index, entries...)
}

func (m *metered) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	m.writes.Add(1)
	return m.Store.Put(ctx, key, value, keep)
}

func (m *metered) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	if m.beforeSwap != nil && strings.HasPrefix(key, "live/") {
		m.beforeSwap()
	}
	return m.Store.Swap(ctx, key, old, next, keep)
}

// listLosses lists so many lost solo games for Ann, which ended a minute apart until noon.
func listLosses(t *testing.T, a Archive, games int) {
	entries := make([]string, games)
	for i := range entries {
		l := line{WatchCode: fmt.Sprint(i), Race: 1, Variant: variants[0].ID, Kind: result.Solo, Home: 9, Place: 1, Players: 1}
		entries[i] = l.entry(noon - int64(i)*60_000)
	}
	check(t, a.Store.Insert(t.Context(), historyIndex("ann"), entries...))
}

func TestAfterTheFirstReadOnlyTheNewestGamesAreRead(t *testing.T) {
	t.Parallel()
	const games = 2*scanPage + 50
	a, _ := expiringArchive(t, 0)
	listLosses(t, a, games)
	summaryOf(t, a, "ann", Filter{}, time.UTC)
	rivalsOf(t, a, "ann")
	meter := &metered{Store: a.Store}
	a.Store = meter
	for i := range 3 * margin / 2 {
		r := raceOf(fmt.Sprint("N", i), racer("ann", 104, 100))
		r.EndedAt += int64(i-i%2*5) * 1000 // Every other one is a little late.
		check(t, a.Index(t.Context(), r))
		meter.entries.Store(0)
		rivalsOf(t, a, "ann")
		if s := summaryOf(t, a, "ann", Filter{}, time.UTC); s.Total.Played != games+i+1 || meter.entries.Load() > 2*(2*margin+1) {
			t.Fatalf("%d entries were read for %+v", meter.entries.Load(), s.Total)
		}
	}
}

func TestAReadThatAnAmendmentOvertakesLeavesNoCheckpoint(t *testing.T) {
	t.Parallel()
	a, _ := expiringArchive(t, 0)
	listLosses(t, a, 3*margin)
	first, second := raceOf("A", racer("ann", 104, 100)), raceOf("A", racer("ann", 1, 100))
	first.EndedAt, second.EndedAt = noon-day.Milliseconds(), noon-day.Milliseconds()
	put(t, a, first, 0)
	overtaken := a
	overtaken.Store = &metered{Store: a.Store, beforeSwap: func() {
		check(t, a.Amend(t.Context(), second))
		check(t, a.Index(t.Context(), second))
	}}
	before, after := summaryOf(t, overtaken, "ann", Filter{}, time.UTC), summaryOf(t, a, "ann", Filter{}, time.UTC)
	if before.Total.Won != 1 || after.Total.Won != 0 {
		t.Errorf("there were %d wins, and are %d", before.Total.Won, after.Total.Won)
	}
}

func TestAFilteredPageLooksThroughABoundedNumberOfGames(t *testing.T) {
	t.Parallel()
	a, _ := expiringArchive(t, 0)
	listLosses(t, a, maxSearched+scanPage)
	old := raceOf("A", racer("ann", 1, 1))
	old.EndedAt -= (99 * day).Milliseconds()
	put(t, a, old, 0)
	races := Filter{Kind: result.Race}
	page, err := a.FilteredGames(t.Context(), "ann", races, "", 20, AtOnce)
	if all := listAll(t, a, "ann", races, 20); err != nil || len(page.Games) != 0 || page.Next == "" || len(all) != 1 {
		t.Errorf("the first page is %+v (%v), of %+v", page, err, all)
	}
}
