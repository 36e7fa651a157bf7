package player_test

import (
	"context"
	"errors"
	"slices"
	"sync"
	"testing"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

func withGuests(t *testing.T, test func(t *testing.T, g player.Guests, create func(name string) protocol.Guest)) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		g := player.Guests{Store: open(), Now: func() int64 { return time.Now().UnixMilli() }}
		test(t, g, func(name string) protocol.Guest {
			guest, err := g.Create(t.Context(), name)
			if err != nil {
				t.Fatal(err)
			}
			return guest
		})
	})
}

func mustMerge(t *testing.T, g player.Guests, from, into protocol.Guest) {
	t.Helper()
	if err := g.Merge(t.Context(), from.ID, into.ID); err != nil {
		t.Fatal(err)
	}
}

// onePerson checks that some guests are one person, of whom only the survivor's token works.
func onePerson(t *testing.T, g player.Guests, guests ...protocol.Guest) (survivor string) {
	t.Helper()
	var ids []string
	for _, guest := range guests {
		ids = append(ids, guest.ID)
	}
	slices.Sort(ids)
	for _, guest := range guests {
		p, err := g.Person(t.Context(), guest.ID)
		if err != nil || !slices.Equal(slices.Sorted(slices.Values(p.IDs())), ids) || survivor != "" && p.ID != survivor {
			t.Fatalf("%s is %+v (%v), want one person with the ids %v", guest.Name, p, err, ids)
		}
		survivor = p.ID
		if _, err := g.Identify(t.Context(), guest.Token); (err == nil) != (guest.ID == survivor) {
			t.Fatalf("the token of %s gives %v, and the survivor is %s", guest.ID, err, survivor)
		}
	}
	return survivor
}

func TestEveryIDOfAChainOfMergesLeadsToItsEnd(t *testing.T) {
	withGuests(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		a, b, c, other := create("A"), create("B"), create("C"), create("Other")
		mustMerge(t, g, a, b)
		mustMerge(t, g, a, b)
		mustMerge(t, g, b, c)
		if survivor := onePerson(t, g, a, b, c); survivor != c.ID {
			t.Errorf("the survivor is %s, want %s", survivor, c.ID)
		}
		present, err := g.Resolve(t.Context(), a.ID, other.ID, "a bot")
		if want := []string{c.ID, other.ID, "a bot"}; err != nil || !slices.Equal(present, want) {
			t.Errorf("resolved to %v (%v), want %v", present, err, want)
		}
		names, err := g.Names(t.Context(), []string{a.ID, c.ID})
		if err != nil || names[a.ID] != (protocol.Named{Player: a.ID, Name: "C", Label: "C"}) || names[c.ID].Label != "C" {
			t.Errorf("the names are %v (%v), want C for both", names, err)
		}
		for _, pair := range [][2]string{{a.ID, other.ID}, {other.ID, a.ID}} {
			if err := g.Merge(t.Context(), pair[0], pair[1]); !errors.Is(err, player.ErrGone) {
				t.Errorf("merging with an alias of someone else gave %v", err)
			}
		}
		onePerson(t, g, other)
	})
}

func TestMergesInARingLeaveASurvivor(t *testing.T) {
	withGuests(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		for round := range 10 {
			ring := []protocol.Guest{create("A"), create("B"), create("C")}[:2+round%2]
			var merges sync.WaitGroup
			for i := range ring {
				merges.Go(func() {
					if err := g.Merge(t.Context(), ring[i].ID, ring[(i+1)%len(ring)].ID); err != nil && !errors.Is(err, player.ErrGone) {
						t.Error(err)
					}
				})
			}
			merges.Wait()
			people := map[string][]protocol.Guest{}
			for _, guest := range ring {
				p, _ := g.Person(t.Context(), guest.ID)
				people[p.ID] = append(people[p.ID], guest)
			}
			if len(people) == len(ring) {
				t.Fatal("no merge went through")
			}
			for _, guests := range people {
				onePerson(t, g, guests...)
			}
		}
	})
}

// dyingValues fails every swap after some.
type dyingValues struct {
	store.Store
	left int
}

func (d *dyingValues) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	if d.left--; d.left < 0 {
		return nil, errors.New("killed")
	}
	return d.Store.Swap(ctx, key, old, next, keep)
}

func TestAMergeThatWasCutShortHoldsNoOtherUp(t *testing.T) {
	withGuests(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		for writes, finished := 0, false; !finished; writes++ {
			a, b, dying := create("A"), create("B"), g
			dying.Store = &dyingValues{g.Store.(store.Store), writes}
			finished = dying.Merge(t.Context(), a.ID, b.ID) == nil
			mustMerge(t, g, b, a)
			c := create("C")
			mustMerge(t, g, protocol.Guest{ID: onePerson(t, g, a, b)}, c)
			onePerson(t, g, a, b, c)
		}
	})
}

func TestAPersonHasABoundedNumberOfAliases(t *testing.T) {
	withGuests(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		full, extra := create("Full"), create("Extra")
		for range player.MaxAliases {
			mustMerge(t, g, create("Alias"), full)
		}
		for _, pair := range [][2]string{{extra.ID, full.ID}, {full.ID, extra.ID}} {
			if err := g.Merge(t.Context(), pair[0], pair[1]); !errors.Is(err, player.ErrTooManyAliases) {
				t.Errorf("one merge too many gave %v", err)
			}
		}
		onePerson(t, g, extra)
	})
}

func TestAStruckNameIsNotShedByMerging(t *testing.T) {
	withGuests(t, func(t *testing.T, g player.Guests, create func(string) protocol.Guest) {
		now := g.Now()
		g.Now = func() int64 { return now }
		older, struck := create("Older"), create("Rude")
		now += time.Hour.Milliseconds()
		given, err := g.StrikeName(t.Context(), struck.ID)
		if err != nil {
			t.Fatal(err)
		}
		newer, err := g.Create(t.Context(), "Rude")
		if err != nil {
			t.Fatal(err)
		}
		for _, step := range []struct {
			from, into protocol.Guest
			name       string
		}{{struck, newer, given.Name}, {newer, older, "Older"}} {
			mustMerge(t, g, step.from, step.into)
			if guest, err := g.Rename(t.Context(), step.into.ID, "Ruder"); err == nil || guest.Name != step.name {
				t.Errorf("renaming gave %q (%v), want a refusal and %q", guest.Name, err, step.name)
			}
		}
	})
}
