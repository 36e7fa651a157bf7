package group

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
)

var merged = player.Person{ID: "new", Aliases: []string{"old"}}

func TestAMergedPersonHasTheirEarliestPlaceUnlessTheyWereRemoved(t *testing.T) {
	for before, want := range map[string]string{
		"old ann/":         "new ann/",
		"ann old ben/":     "ann new ben/",
		"old ann new/":     "new ann/",
		"ann new ben old/": "ann new ben/",
		"ann new/ben old":  "ann/ben new",
		"ann old/new":      "ann/new",
		"ann/old new":      "ann/new",
		"new ann/old":      "new ann/",
		"ann/ben":          "ann/ben",
	} {
		members, removed, _ := strings.Cut(before, "/")
		g := group{Members: strings.Fields(members), Removed: strings.Fields(removed)}
		g.unite(merged)
		if got := strings.Join(g.Members, " ") + "/" + strings.Join(g.Removed, " "); got != want {
			t.Errorf("%q became %q, want %q", before, got, want)
		}
	}
}

func TestTwoGuestsGroupsAllFitButNoMore(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		ctx, groups := t.Context(), Groups{Store: open(), Now: time.Now().UnixMilli}
		for founder, count := range map[string]int{"old": maxGroups, "new": maxGroups, "third": 1} {
			for i := range count {
				if _, err := groups.Found(ctx, fmt.Sprint("Club ", i), founder); err != nil {
					t.Fatal(err)
				}
			}
		}
		for _, err := range []error{groups.MayMerge(ctx, "old", "new"), groups.Move(ctx, merged), groups.Move(ctx, merged)} {
			if err != nil {
				t.Fatal(err)
			}
		}
		for member, want := range map[string]int{"old": 0, "new": maxMergedGroups} {
			if list, err := groups.List(ctx, member); len(list.Groups) != want {
				t.Errorf("%s is in %d groups (%v), want %d", member, len(list.Groups), err, want)
			}
		}
		if _, err := groups.Found(ctx, "One more", "new"); err == nil {
			t.Error("one group too many was founded")
		}
		if groups.MayMerge(ctx, "third", "new") == nil {
			t.Error("one group too many may be merged")
		}
	})
}
