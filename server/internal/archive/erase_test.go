package archive

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"testing"
	"time"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func storedNames(t *testing.T, a Archive, r *result.Result) []byte {
	t.Helper()
	names, err := a.Store.Get(t.Context(), namesKey(r.ID))
	check(t, err)
	return names
}

func TestDeletedPlayersAreHiddenAtOnceAndThenErasedFromASharedResult(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		r := raceOf("W", racer("ann", 9, 100), racer("ben", 5, 100), racer("cat", 2, 100))
		r.Members = append(r.Members, result.Member{ID: "dan", Name: "DAN"})
		r.Ghosts = []result.Ghost{{Player: "eve", Name: "EVE"}, {Player: "ann", Name: "ANN"}}
		put(t, a, r, 0)
		for player, want := range map[string][]result.ID{"ann": nil, "dan": {r.ID}, "eve": {r.ID}} {
			if got, err := a.Mentions(t.Context(), player, result.ID{}, 10); err != nil || !slices.Equal(got, want) {
				t.Errorf("%s is mentioned in %v (%v), want %v", player, got, err, want)
			}
		}

		check(t, erased.Mark(t.Context(), a.Store, "ann", "cat", "dan", "eve"))
		read, err := a.Read(t.Context(), r.ID, AllGames)
		check(t, err)
		view := read.View(true, noon)
		shown := []string{view.Standings[0].Label, view.Standings[1].Label, view.Standings[2].Label, view.Watchers[0].Label, view.Ghosts[0].Name, view.Ghosts[1].Name}
		if want := []string{"A former player", "BEN", "A former player (2)", "A former player (3)", "A former player", "A former player (2)"}; !slices.Equal(shown, want) {
			t.Errorf("the names are %q, want %q", shown, want)
		}
		check(t, a.Erase(t.Context(), r.ID))
		if names := storedNames(t, a, r); !bytes.Equal(names, read.EncodeNames()) {
			t.Errorf("the stored names are %q", names)
		}
		wantKept(t, a, r, true)
	})
}

func TestAResultThatWasADeletedPlayersAloneGoesWhole(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		bot := racer("bot", 3, 100)
		bot.Bot = protocol.Easy
		r := raceOf("W", racer("ann", 9, 100), bot)
		r.Ghosts = []result.Ghost{{Player: "ben", Name: "BEN"}}
		put(t, a, r, 0)
		check(t, erased.Mark(t.Context(), a.Store, "ann"))
		if _, err := a.Read(t.Context(), r.ID, NoGames); !errors.Is(err, ErrNoResult) {
			t.Errorf("reading it gives %v", err)
		}
		check(t, errors.Join(a.Erase(t.Context(), r.ID), a.Erase(t.Context(), r.ID)))
		for kind, prefix := range map[store.Kind]string{store.KindValue: "result/", store.KindIndex: "mentions/"} {
			check(t, a.Store.Scan(t.Context(), kind, prefix, func(item store.Item) error { return errors.New(item.Name + " is left") }))
		}
	})
}

// beforeSwap runs something before its first Swap.
type beforeSwap struct {
	store.Store
	run func()
}

func (b *beforeSwap) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	if run := b.run; run != nil {
		b.run = nil
		run()
	}
	return b.Store.Swap(ctx, key, old, next, keep)
}

func TestErasingANameChangesNoExpiryThoughItCrossesAPin(t *testing.T) {
	a, advance := expiringArchive(t, day)
	brief, pinned, crossed := raceOf("A", racer("ben", 1, 1)), raceOf("B", racer("ben", 1, 1)), raceOf("C", racer("ben", 1, 1))
	for _, r := range []*result.Result{brief, pinned, crossed} {
		r.Ghosts = []result.Ghost{{Player: "ann", Name: "ANN"}}
		put(t, a, r, 0)
	}
	check(t, errors.Join(a.Pin(t.Context(), pinned.ID, true), erased.Mark(t.Context(), a.Store, "ann")))
	advance(day / 2)
	check(t, errors.Join(a.Erase(t.Context(), brief.ID), a.Erase(t.Context(), pinned.ID)))
	pinner := a
	pinner.Store = &beforeSwap{a.Store, func() { check(t, a.Erase(t.Context(), crossed.ID)) }}
	check(t, pinner.Pin(t.Context(), crossed.ID, true))

	advance(day/2 + time.Minute)
	if _, err := a.Store.Get(t.Context(), namesKey(brief.ID)); !errors.Is(err, store.ErrNotFound) {
		t.Errorf("the names outlast their result: %v", err)
	}
	for _, r := range []*result.Result{pinned, crossed} {
		if wantKept(t, a, r, true); bytes.Contains(storedNames(t, a, r), []byte("ANN")) {
			t.Errorf("%s has the name", r.ID)
		}
	}
}
