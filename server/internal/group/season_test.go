package group

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/job"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/points"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// fixture is a group of ann, ben and cat, on a clock that stands still, whose events' tables the test writes.
type fixture struct {
	Groups
	t   *testing.T
	id  string
	now atomic.Int64

	mu     sync.Mutex
	events map[string]protocol.Listing
	// fields have each event's players, best first.
	fields        map[string][]string
	looks, shares int
}

func at(text string) int64 {
	moment, _ := time.Parse(time.RFC3339, text) // The tests' times are all well formed.
	return moment.UnixMilli()
}

func newFixture(t *testing.T, st store.Store) *fixture {
	f := &fixture{t: t, events: map[string]protocol.Listing{}, fields: map[string][]string{}}
	f.now.Store(at("2028-03-01T12:00:00Z"))
	f.Groups = Groups{
		Store: st, Now: f.now.Load, Jobs: job.NewRunner(st, f.now.Load, slog.New(slog.DiscardHandler)),
		Sources: map[protocol.EventKind]Source{protocol.ChallengeEvent: f, protocol.NightEvent: f},
	}
	g, err := f.Found(t.Context(), "Club", "ann")
	f.check(err)
	f.id = g.ID
	f.join("ben", "cat")
	return f
}

func (f *fixture) check(err error) {
	f.t.Helper()
	if err != nil {
		f.t.Fatal(err)
	}
}

func (f *fixture) join(players ...string) {
	for _, id := range players {
		_, err := f.Join(f.t.Context(), f.id, Visitor{Player: id})
		f.check(err)
	}
}

func (f *fixture) Event(_ context.Context, id string) (protocol.Listing, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.looks++
	e := f.events[id]
	e.Over, e.Entrants = e.ClosesAt != 0 && f.Now() >= e.ClosesAt, len(f.fields[id])
	return e, nil
}

func (f *fixture) Shares(_ context.Context, id string, players []string) (map[string]points.Points, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.shares += len(players)
	shares, field := map[string]points.Points{}, f.fields[id]
	for i, each := range field {
		if slices.Contains(players, each) {
			shares[each] = points.Share(len(field)-1-i, 0, len(field)-1)
		}
	}
	return shares, nil
}

func (f *fixture) add(e protocol.Listing, field string) {
	f.t.Helper()
	f.events[e.ID], f.fields[e.ID] = e, strings.Fields(field)
	f.check(f.AddEvent(f.t.Context(), f.id, e))
}

func (f *fixture) challenge(id, closesAt, field string) {
	f.t.Helper()
	f.add(protocol.Listing{Kind: protocol.ChallengeEvent, ID: id, ClosesAt: at(closesAt)}, field)
}

// march starts a season that ends at 22:00 UTC on the 31st, the clocks having gone forward.
func (f *fixture) march(best int) string {
	s, err := f.StartSeason(f.t.Context(), f.id, protocol.SeasonTerms{Name: "Ann’s cup", From: "2028-03-01", To: "2028-03-31", TimeZone: "Europe/Paris", Best: &best}, "ann")
	f.check(err)
	return s.ID
}

// wantTable takes a table like "1 ann 100, 2 ben 50".
func (f *fixture) wantTable(id, want string, finished bool) protocol.SeasonTable {
	f.t.Helper()
	s, err := f.Season(f.t.Context(), id, Visitor{})
	f.check(err)
	var rows []string
	for _, r := range s.Table {
		rows = append(rows, fmt.Sprint(r.Place, " ", r.Player, " ", r.Points))
	}
	if got := strings.Join(rows, ", "); got != want || s.Finished != finished {
		f.t.Errorf("the table is %q, finished %v; want %q, %v", got, s.Finished, want, finished)
	}
	return s
}

func TestASeasonTakesTheEventsOfItsOwnDaysAndWaitsForTheLast(t *testing.T) {
	f := newFixture(t, storetest.Bolt(t)())
	f.challenge("before", "2028-02-29T23:00:00Z", "cat ann")
	f.challenge("first", "2028-02-29T23:00:01Z", "ann guest ben")
	season := f.march(2)
	f.challenge("last", "2028-03-31T22:00:00Z", "ben ann")
	f.challenge("after", "2028-03-31T22:00:01Z", "cat ann")
	f.add(protocol.Listing{Kind: protocol.NightEvent, ID: "late", OpensAt: at("2028-03-31T21:59:00Z"), ClosesAt: at("2028-03-31T23:00:00Z")}, "cat ann ben")
	f.wantTable(season, "1 ann 100, 2 ben 0", false)
	f.now.Store(at("2028-03-31T22:30:00Z"))
	f.wantTable(season, "1 ann 100, 1 ben 100", false)
	f.now.Store(at("2028-03-31T23:00:00Z"))
	final := f.wantTable(season, "1 ann 150, 2 ben 100, 2 cat 100", true)
	if got := fmt.Sprint(final.Table[0].Results); got != "[{0 100 false} {1 50 false} {2 0 true}]" {
		t.Errorf("the champion's results are %s", got)
	}
}

func TestACalledOffNightTakesNoPlaceInASeason(t *testing.T) {
	f := newFixture(t, storetest.Bolt(t)())
	season := f.march(0)
	f.add(protocol.Listing{Kind: protocol.NightEvent, ID: "off", OpensAt: at("2028-03-01T10:00:00Z"), ClosesAt: at("2028-03-01T09:00:00Z")}, "")
	for i := range maxSeasonEvents {
		f.challenge(fmt.Sprint("held", i), "2028-03-01T11:00:00Z", "ann")
	}
	for _, finished := range []bool{false, true} {
		if s := f.wantTable(season, fmt.Sprint("1 ann ", 100*maxSeasonEvents), finished); s.Events[0].ID == "off" {
			t.Errorf("the season begins with %+v", s.Events[0])
		}
		f.now.Store(at("2028-04-01T00:00:00Z"))
	}
}

func TestARunningSeasonFollowsItsGroupAndAFinishedOneDoesNot(t *testing.T) {
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		f, ctx := newFixture(t, open()), t.Context()
		season := f.march(0)
		f.challenge("one", "2028-03-01T11:00:00Z", "eve dan ann ben cat")
		f.wantTable(season, "1 ann 50, 2 ben 25, 3 cat 0", false)
		f.join("dan")
		f.check(f.Remove(ctx, f.id, "ben", "ann"))
		f.wantTable(season, "1 dan 75, 2 ann 50, 3 cat 0", false)
		f.fields["one"] = strings.Fields("eve ann ben cat")
		f.wantTable(season, "1 ann 66.67, 2 cat 0", false)

		// A merge gives an outsider's entry to a member, and leaves the number of entrants as it was.
		f.fields["one"][0] = "dan"
		f.check(f.Recount(ctx, "dan"))
		f.challenge("two", "2028-03-01T11:30:00Z", "cat")
		f.wantTable(season, "1 cat 100, 1 dan 100, 3 ann 66.67", false)
		f.check(f.RemoveEvent(ctx, f.id, protocol.ChallengeEvent, "two", "ann"))

		const final = "1 dan 100, 2 ann 66.67, 3 cat 0"
		f.now.Store(at("2028-03-31T22:00:00Z"))
		f.wantTable(season, final, true)
		_, err := f.CancelSeason(ctx, season, "ann")
		if !errors.Is(err, errSeasonEnded) {
			t.Errorf("calling off a finished season: %v", err)
		}
		own, err := f.ExportSeasons(ctx, player.Person{ID: "new", Aliases: []string{"dan"}})
		if err != nil || len(own) != 1 || own[0].Place != 1 {
			t.Errorf("the champion's export has %v, %v", own, err)
		}
		april, err := f.StartSeason(ctx, f.id, protocol.SeasonTerms{Name: "April", From: "2028-04-01", To: "2028-04-30"}, "ann")
		f.fields["one"] = nil
		f.check(errors.Join(err, f.Erase(ctx, "ann", "Ann"), f.Remove(ctx, f.id, "cat", "cat"), f.Remove(ctx, f.id, "dan", "dan")))
		if name := f.wantTable(season, final, true).Name; name != "A former player’s cup" {
			t.Errorf("the season is called %q", name)
		}
		if _, err := f.Season(ctx, april.ID, Visitor{}); !refusal.Is(err, protocol.NotFound) {
			t.Errorf("the running season of a group that has ended: %v", err)
		}
	})
}

func TestASeasonsJobThatComesEarlyComesAgain(t *testing.T) {
	f := newFixture(t, storetest.Bolt(t)())
	// Every job is due at once, as after an import.
	f.Jobs = job.NewRunner(f.Store, func() int64 { return at("2030-01-01T00:00:00Z") }, slog.New(slog.DiscardHandler))
	f.HandleJobs()
	season := f.march(0)
	jobs := func() (names []string) {
		f.check(f.Store.Scan(t.Context(), store.KindLog, finishJob, func(item store.Item) error {
			names = append(names, item.Name)
			return nil
		}))
		return names
	}
	first := jobs()[0]
	ctx, stop := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { f.Jobs.Run(ctx) })
	for slices.Contains(jobs(), first) {
		<-time.After(10 * time.Millisecond)
	}
	stop()
	running.Wait()
	if len(jobs()) == 0 {
		t.Error("no job is left to finish the season")
	}
	f.wantTable(season, "", false)
}

func TestReadingCostsNoMoreForALongPast(t *testing.T) {
	f := newFixture(t, storetest.Bolt(t)())
	season := f.march(0)
	const past = maxSeasonEvents + 5
	for i := range past {
		f.challenge(fmt.Sprint(1000+i), "2028-03-01T11:00:00Z", "ann")
	}
	f.wantTable(season, fmt.Sprint("1 ann ", 100*maxSeasonEvents), false)
	f.looks, f.shares = 0, 0
	f.wantTable(season, fmt.Sprint("1 ann ", 100*maxSeasonEvents), false)
	club, err := f.Club(t.Context(), f.id, Visitor{})
	if err != nil || f.looks != maxSeasonEvents+pageSize || f.shares != 0 {
		t.Errorf("a season and the page looked at %d events and %d shares: %v", f.looks, f.shares, err)
	}
	next := 1000 + past - 1
	for page := club.Past; ; {
		for _, e := range page.Events {
			if e.ID != fmt.Sprint(next) {
				t.Fatalf("event %s comes in the place of %d", e.ID, next)
			}
			next--
		}
		if page.Next == 0 {
			break
		}
		page, err = f.Past(t.Context(), f.id, Visitor{}, page.Next)
		f.check(err)
	}
	if next != 999 {
		t.Errorf("the pages stop before event %d", next)
	}
}

func TestUnfinishedEventsAndSeasonsAreBounded(t *testing.T) {
	f := newFixture(t, storetest.Bolt(t)())
	for i := range maxUnfinished {
		f.challenge(fmt.Sprint(i), fmt.Sprintf("2028-03-02T%02d:00:00Z", maxUnfinished-i), "")
	}
	f.check(f.AddEvent(t.Context(), f.id, f.events["0"]))
	if err := f.AddEvent(t.Context(), f.id, protocol.Listing{Kind: protocol.NightEvent, ID: "more"}); err == nil {
		t.Error("one event too many was taken")
	}
	f.now.Store(at("2028-03-02T18:00:00Z"))
	if upcoming, err := f.Upcoming(t.Context(), "ben"); err != nil || len(upcoming) != 2 || upcoming[0].ID != "1" {
		t.Errorf("what is upcoming is %v, %v", upcoming, err)
	}
	for range maxSeasons {
		f.march(0)
	}
	if _, err := f.StartSeason(t.Context(), f.id, protocol.SeasonTerms{Name: "More", From: "2028-04-01", To: "2028-04-01"}, "ann"); err == nil {
		t.Error("one season too many was taken")
	}
}

func TestASeasonsTermsAreChecked(t *testing.T) {
	now := at("2028-03-01T12:00:00Z")
	good := terms{Name: "Year", From: "2028-01-01", To: "2028-12-31"}
	for want, change := range map[string]protocol.SeasonTerms{
		"dates":    {To: "31/12/2028"},
		"before":   {To: "2027-12-31"},
		"366 days": {To: "2029-01-01"},
		"past":     {To: "2028-03-01", TimeZone: "Pacific/Auckland"},
		"a year":   {From: "2029-03-02", To: "2029-03-02"},
		"IANA":     {TimeZone: "Local"},
		"best":     {Best: new(-1)},
	} {
		if _, err := good.with(change, now); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: %v, want a word about %q", change, err, want)
		}
	}
	// Havana's clocks go from 23:59 on the 11th to 01:00 on the 12th.
	got, err := good.with(protocol.SeasonTerms{From: "2028-03-12", TimeZone: "America/Havana"}, now)
	if err != nil || got.StartsAt != at("2028-03-12T05:00:00Z") {
		t.Errorf("a day without a midnight starts at %v, %v", time.UnixMilli(got.StartsAt).UTC(), err)
	}
}
