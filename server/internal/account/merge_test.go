package account

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/group"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// gated asks before each write that a merge makes, to kill it or to slow it.
type gated struct {
	store.Store
	gate func(context.Context) error
}

func (g gated) then(ctx context.Context, write func() error) error {
	if err := g.gate(ctx); err != nil {
		return err
	}
	return write()
}

func (g gated) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) ([]byte, error) {
	if err := g.gate(ctx); err != nil {
		return nil, err
	}
	return g.Store.Swap(ctx, key, old, next, keep)
}

func (g gated) Rank(ctx context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	return g.then(ctx, func() error { return g.Store.Rank(ctx, set, keep, members...) })
}

func (g gated) Unrank(ctx context.Context, set string, members ...string) error {
	return g.then(ctx, func() error { return g.Store.Unrank(ctx, set, members...) })
}

func (g gated) Insert(ctx context.Context, index string, entries ...string) error {
	return g.then(ctx, func() error { return g.Store.Insert(ctx, index, entries...) })
}

func (g gated) Remove(ctx context.Context, index string, entries ...string) error {
	return g.then(ctx, func() error { return g.Store.Remove(ctx, index, entries...) })
}

// merger is one server's Accounts.
type merger struct {
	*Accounts
	t *testing.T
}

func mergerOn(t *testing.T, st store.Store, ahead time.Duration) merger {
	now, log := func() int64 { return time.Now().Add(ahead).UnixMilli() }, slog.New(slog.DiscardHandler)
	guests, results := player.Guests{Store: st, Now: now}, archive.Archive{Store: st, Now: now}
	groups := group.Groups{Store: st, Now: now}
	daily := challenge.NewDaily(challenge.Config{Store: st, Guests: guests, Archive: results, Now: now})
	return merger{New(Config{
		Store: st, Guests: guests, Archive: results, Groups: groups, Daily: daily, Challenges: challenge.NewChallenges(daily, groups),
		Jobs: job.NewRunner(st, now, log), Log: log, Now: now,
	}), t}
}

func (m merger) check(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m merger) runJobs() {
	var running sync.WaitGroup
	running.Go(func() { m.Jobs.Run(m.t.Context()) })
	m.t.Cleanup(running.Wait)
}

var firstDay = time.Date(1990, 1, 1, 0, 0, 0, 0, time.UTC)

// regular makes a guest with a group, who played the daily on some days, a number of seconds into each.
func (m merger) regular(days, second int) protocol.Guest {
	ctx := m.t.Context()
	guest, err := m.Guests.Create(ctx, "")
	m.check(err)
	_, err = m.Groups.Found(ctx, "Club", guest.ID)
	m.check(err)
	for i := range days {
		began := firstDay.AddDate(0, 0, i).Add(time.Duration(second) * time.Second)
		r := &result.Result{
			ID: result.ID{WatchCode: fmt.Sprint(guest.ID[:8], i), Race: 1}, Kind: result.Daily, Variant: result.VariantOf(engine.Variants()[0]),
			Attempt: &result.Attempt{Player: guest.ID, Date: began.Format(time.DateOnly), BeganAt: began.UnixMilli()}, EndedAt: began.UnixMilli(),
			Members: []result.Member{{ID: guest.ID, Place: 1, Best: second, Moves: 1}},
		}
		m.check(errors.Join(m.Archive.Index(ctx, r), m.Daily.Post(ctx, r)))
	}
	return guest
}

func (m merger) merge(address string, from, into protocol.Guest) (finished bool, err error) {
	return m.Merge(fair.For(m.t.Context(), fair.Caller{Address: address}), player.Session{Guest: into.ID}, protocol.Merge{Token: from.Token})
}

// holdings says what a guest has, and how many cards their entry has home on the first day.
func (m merger) holdings(guest protocol.Guest) string {
	offer := protocol.MergeOffer{Player: guest.ID}
	m.check(m.describe(m.t.Context(), &offer))
	home := "no"
	if _, score, err := m.Store.Place(m.t.Context(), "daily/1990-01-01/forty-and-eight/board", guest.ID); err == nil {
		home = fmt.Sprint(104 - score/1e12)
	}
	return fmt.Sprintf("%d games, %d days, %d groups, %s cards", offer.Games, offer.Days, len(offer.Groups), home)
}

const nothing = "0 games, 0 days, 0 groups, no cards"

func TestAMergeThatIsKilledAtAnyWriteIsFinishedByAnotherServer(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		st := open()
		var pairs [][2]protocol.Guest
		for finished := false; !finished; {
			var writes atomic.Int64
			allowed := int64(len(pairs))
			dying := mergerOn(t, gated{st, func(context.Context) error {
				if writes.Add(1) > allowed {
					return errors.New("killed")
				}
				return nil
			}}, 0)
			healthy := mergerOn(t, st, 0)
			from, into := healthy.regular(2, 5), healthy.regular(1, 9)
			finished, _ = dying.merge("here", from, into)
			pairs = append(pairs, [2]protocol.Guest{from, into})
		}
		if len(pairs) < 20 {
			t.Fatalf("a merge took only %d writes", len(pairs))
		}

		// Each job is run as the sweeper would, once it is past its lingering.
		next := mergerOn(t, open(), time.Minute)
		for _, pair := range pairs {
			records, err := next.Store.Read(t.Context(), "merge/"+pair[0].ID+"/"+pair[1].ID)
			next.check(err)
			next.check(next.doMerge(t.Context(), records[0].Data))
			if from, into := next.holdings(pair[0]), next.holdings(pair[1]); from != nothing || into != "3 games, 2 days, 2 groups, 5 cards" {
				t.Errorf("the guest has %s, and the survivor %s", from, into)
			}
		}
	})
}

func TestALongMergeGoesOnInStepsAndHoldsNobodyElsesUp(t *testing.T) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		st := storetest.Bolt(t)()
		quick := mergerOn(t, st, 0)
		slow := mergerOn(t, gated{st, func(ctx context.Context) error {
			select {
			case <-time.After(100 * time.Millisecond):
				return nil
			case <-ctx.Done():
				return ctx.Err()
			}
		}}, 0)
		var long [3][2]protocol.Guest
		var merges sync.WaitGroup
		for i := range long {
			long[i] = [2]protocol.Guest{quick.regular(100, 5), quick.regular(0, 0)}
		}
		short := func() time.Duration {
			from, into, began := quick.regular(0, 0), quick.regular(0, 0), time.Now()
			if finished, err := slow.merge("another", from, into); !finished || err != nil {
				t.Errorf("a short merge is finished: %t (%v)", finished, err)
			}
			return time.Since(began)
		}
		alone := short()
		slow.runJobs()
		for _, pair := range long {
			merges.Go(func() {
				if finished, err := slow.merge("a busy address", pair[0], pair[1]); finished || err != nil {
					t.Errorf("a long merge is finished at once: %t (%v)", finished, err)
				}
			})
		}
		time.Sleep(time.Second)
		if took := short(); took > alone {
			t.Errorf("a short merge took %s beside the long ones, and %s alone", took, alone)
		}
		merges.Wait()

		time.Sleep(5 * time.Minute)
		for _, pair := range long {
			if from, into := quick.holdings(pair[0]), quick.holdings(pair[1]); from != nothing || into != "100 games, 100 days, 2 groups, 5 cards" {
				t.Errorf("the guest has %s, and the survivor %s", from, into)
			}
		}
		if due, err := st.Claim(t.Context(), time.Now().Add(time.Hour).UnixMilli(), 1, 10); len(due) > 0 || err != nil {
			t.Errorf("the jobs %v are left (%v)", due, err)
		}
	})
}

func TestGuestsMergedIntoEachOtherAtOnceLoseNothing(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		m := mergerOn(t, open(), 0)
		for range 5 {
			pair := [2]protocol.Guest{m.regular(2, 5), m.regular(1, 9)}
			var merges sync.WaitGroup
			for i := range pair {
				merges.Go(func() { _, _ = m.merge(fmt.Sprint(i), pair[i], pair[1-i]) }) // The loser may find their token gone.
			}
			merges.Wait()
			person, err := m.Guests.Person(t.Context(), pair[0].ID)
			if m.check(err); len(person.Aliases) != 1 {
				t.Fatalf("the person is %+v", person)
			}
			if from, into := m.holdings(protocol.Guest{ID: person.Aliases[0]}), m.holdings(protocol.Guest{ID: person.ID}); from != nothing || into != "3 games, 2 days, 2 groups, 5 cards" {
				t.Errorf("the alias has %s, and the survivor %s", from, into)
			}
		}
	})
}
