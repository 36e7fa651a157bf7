package server

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"math/big"
	"math/rand/v2"
	"net/http"
	"regexp"
	"slices"
	"sync"
	"testing"
	"time"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// closings is shared by a site's servers. It counts how often each challenge and season was closed, and kills servers that are at it.
type closings struct {
	mu    sync.Mutex
	count map[string]int
	// writesLeft is how many more are stored before the server dies, without hearing of the last. It is negative if none will.
	writesLeft int
}

var (
	closingWrite = regexp.MustCompile(`^(challenge/\w+$|daily/group/|group/|seasons?/|live/tally/)`)
	closedValue  = regexp.MustCompile(`"(overAt|final)":`)
	errKilled    = errors.New("the server was killed")
)

func (c *closings) write(name string, do func() error) error {
	if !closingWrite.MatchString(name) {
		return do()
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.writesLeft == 0 {
		return errKilled
	}
	err := do()
	if c.writesLeft--; c.writesLeft == 0 {
		return errKilled
	}
	return err
}

// dieAfter also reports whether the last server died.
func (c *closings) dieAfter(writes int) (died bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	died, c.writesLeft = c.writesLeft == 0, writes
	return died
}

type closingStore struct {
	store.Store
	*closings
}

func (s closingStore) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	return s.write(key, func() error { return s.Store.Put(ctx, key, value, keep) })
}

func (s closingStore) Rank(ctx context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	return s.write(set, func() error { return s.Store.Rank(ctx, set, keep, members...) })
}

func (s closingStore) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) (holds []byte, err error) {
	err = s.write(key, func() error {
		closes := closingWrite.MatchString(key) && closedValue.Match(next) && !closedValue.Match(old)
		if closes {
			before, _ := s.Get(ctx, key) // No other write can come between.
			closes = bytes.Equal(before, old)
		}
		if holds, err = s.Store.Swap(ctx, key, old, next, keep); closes && err == nil {
			s.count[key]++
		}
		return err
	})
	return holds, err
}

// league is a group that plays a season, with what the test knows of its results.
type league struct {
	*site
	t        *testing.T
	closings *closings
	nodes    []*node
	members  []visitor
	season   string
	weeks    []plantedChallenge
	// deals has the marks at each week's deals, and events the totals of each event that is over.
	deals  [][]marks
	events []marks
	gone   []string
}

func quiet(c *Config) { c.Logger = slog.New(slog.DiscardHandler) }

func (l *league) restart(servers int) {
	for _, n := range l.nodes {
		n.stop()
	}
	l.nodes = l.startSome(servers, quiet)
}

func (l *league) member(i int) visitor { return l.members[i].at(l.nodes[i%len(l.nodes)]) }

func (l *league) setTime(at time.Time) { l.skew.Store(int64(time.Until(at))) }

// finish ends an attempt with some cards home after some thought. Those with none are level.
func (l *league) finish(b *tab, player string, deal, home int, thought time.Duration) {
	l.advance(thought)
	b.playUntil(l.weeks[0].line, home)
	b.giveUp()
	b.Close()
	l.deals[len(l.deals)-1][deal-1][player] = big.NewRat(max(0, int64(home)*1000-int64(thought.Seconds())), 1)
}

// killAtClosing has one server after another die a little further into what there is to close.
func (l *league) killAtClosing() {
	deaths := 0
	for writes := 1; ; writes += writes / 2 {
		l.restart(1)
		l.closings.dieAfter(writes)
		_ = l.member(0).failing(http.MethodGet, l.season, nil) // It fails if the server dies.
		l.nodes[0].stop()
		if !l.closings.dieAfter(-1) {
			break
		}
		if deaths++; deaths%3 == 0 {
			writes *= 2
		}
	}
	if deaths == 0 {
		l.t.Error("no server died at the closing")
	}
	l.restart(2)
}

// check compares the tables of every challenge that is over, and the season's, with the model's, on every server.
func (l *league) check(weeksOver int, finished bool) (season protocol.SeasonTable) {
	l.t.Helper()
	same := func(what string, got placed, want marks) {
		l.t.Helper()
		if got.String() != want.table().String() {
			l.t.Fatalf("the table of %s is\n%v\nwant\n%v", what, got, want.table())
		}
	}
	for _, n := range l.nodes {
		v := l.members[0].at(n)
		for week, c := range l.weeks[:weeksOver] {
			var rows placed
			seen := c.seenBy(v)
			for _, row := range seen.Table {
				rows.add(row.Place, row.Player, fmt.Sprintf("%.2f", row.Points))
			}
			if same(seen.Name, rows, bestOf(2, l.deals[week])); !seen.Over {
				l.t.Errorf("%s isn't over", seen.Name)
			}
		}
		var rows placed
		season = call[protocol.SeasonTable](v, http.MethodGet, l.season, nil)
		for _, row := range season.Table {
			rows.add(row.Place, row.Player, fmt.Sprintf("%.2f", row.Points))
		}
		if same("the season", rows, bestOf(3, l.events).without(l.gone...)); season.Finished != finished || len(season.Events) != len(l.events) {
			l.t.Fatalf("the season has counted %d events of %d, and finished is %v", len(season.Events), len(l.events), season.Finished)
		}
	}
	return season
}

func TestASeasonOfFourWeeksEqualsItsModelThoughServersDieAtTheClosings(t *testing.T) {
	if testing.Short() {
		t.Skip("it plays some 200 games")
	}
	eachStore(t, func(t *testing.T, s *site) {
		const removed, deleted, late = 4, 9, 23
		var zones []*time.Location
		for _, name := range []string{"Pacific/Auckland", "Europe/Paris", "America/Los_Angeles"} {
			zones = append(zones, must(time.LoadLocation(name))(t))
		}
		// March 6 is a Monday. The clocks of all three zones change during the season, each on another day.
		march := func(day, hour int, zone *time.Location) time.Time {
			return time.Date(2028, time.March, day, hour, 0, 0, 0, zone)
		}
		l, open, paris := &league{site: s, t: t, closings: &closings{count: map[string]int{}, writesLeft: -1}}, s.open, zones[1]
		s.open = func() store.Store { return closingStore{open(), l.closings} }
		l.setTime(march(6, 9, paris))
		l.restart(2)
		for i := range 24 {
			l.members = append(l.members, l.nodes[0].guest(fmt.Sprint("Member ", i)))
		}
		id := l.members[0].foundClub("League", l.members[1:]...)
		remove := func(i int) {
			call[protocol.GroupList](l.member(0), http.MethodDelete, "/api/daily/groups/"+id+"/members/"+l.members[i].Guest.ID, nil)
		}
		l.season = "/api/seasons/" + call[protocol.Season](l.member(0), http.MethodPost, "/api/groups/"+id+"/seasons", protocol.SeasonTerms{
			Name: "Spring", From: "2028-03-06", To: "2028-04-02", TimeZone: paris.String(), Best: new(3),
		}).ID

		random := rand.New(rand.NewPCG(18, 4))
		for week := range 4 {
			monday := 6 + 7*week
			closesAt := march(monday+7, 0, paris)
			made := protocol.Challenge{Deals: 3}
			if week == 0 {
				made = call[protocol.Challenge](l.member(0), http.MethodPost, "/api/challenges", protocol.NewChallenge{
					Name: "Week 1", Deals: 3, Best: 2, ClosesAt: closesAt.UnixMilli(), Group: id, MembersOnly: true,
				})
			} else {
				made = call[protocol.Challenge](l.member(0), http.MethodPost, l.weeks[week-1].path+"/again?timeZone=Europe/Paris", nil)
			}
			if made.Name != fmt.Sprint("Week ", week+1) || made.ClosesAt != closesAt.UnixMilli() {
				t.Fatalf("week %d is %q, and closes at %v", week+1, made.Name, time.UnixMilli(made.ClosesAt).In(paris))
			}
			c := s.plantChallenge(l.nodes[0], made)
			l.weeks, l.deals = append(l.weeks, c), append(l.deals, []marks{{}, {}, {}})

			// Each zone has its own evening. No two think equally long about a deal.
			thoughts := random.Perm(24)
			for z, zone := range zones {
				l.setTime(march(monday+1+2*z, 19, zone))
				for i := 8 * z; i < 8*z+8; i++ {
					v, absent := l.member(i), random.IntN(5) == 0 && i != removed && i != deleted
					for deal := 1; deal <= 3 && !absent && i != late && !slices.Contains(l.gone, v.Guest.ID); deal++ {
						if deal == 1 || random.IntN(3) > 0 {
							l.finish(c.begin(v, deal), v.Guest.ID, deal, max(0, random.IntN(5)-1), time.Duration((thoughts[i]+7*deal)%24)*7*time.Second)
						}
					}
				}
			}
			switch week {
			case 0:
				l.events = append(l.events, l.drawnNight(id, 1, 2, 17))
			case 1:
				remove(removed)
				l.gone = append(l.gone, l.members[removed].Guest.ID)
			case 2:
				wantRefusal(t, l.member(removed).failing(http.MethodPost, c.attempts(1), nil), protocol.Forbidden)
				call[protocol.Deleted](l.member(deleted), http.MethodDelete, "/api/me", nil)
				l.gone = append(l.gone, l.members[deleted].Guest.ID)
			}

			// It is Sunday afternoon in Los Angeles, where one attempt runs across the closing time, and across a restart.
			l.setTime(closesAt.Add(-time.Minute))
			code := c.begin(l.member(late), 1).room.Code
			s.advance(2 * time.Minute)
			l.restart(2)
			wantRefusal(t, l.member(late).failing(http.MethodPost, c.attempts(2), nil), protocol.WrongPhase)
			l.check(week, false)
			l.finish(l.member(late).join(code), l.members[late].Guest.ID, 1, 4, 0)
			l.events = append(l.events, bestOf(2, l.deals[week]))
			l.killAtClosing()
			l.check(week+1, week == 3)
		}

		// Nothing that happens now changes the season.
		remove(late)
		call[protocol.Deleted](l.member(1), http.MethodDelete, "/api/me", nil)
		final := l.check(4, true)
		if row := final.Table[slices.IndexFunc(final.Table, func(r protocol.SeasonRow) bool { return r.Player == l.members[1].Guest.ID })]; row.Name != result.FormerName {
			t.Errorf("a deleted player is called %q", row.Name)
		}
		club := l.member(0).club(id)
		if len(club.Past.Events) != 5 || len(club.Unfinished) != 0 || !slices.Equal(club.Seasons.Seasons[0].Champions, final.Champions) || len(final.Champions) == 0 {
			t.Errorf("the group's page is %+v", club)
		}
		if counts := slices.Collect(maps.Values(l.closings.count)); !slices.Equal(counts, []int{1, 1, 1, 1, 1}) {
			t.Errorf("the four weeks and the season were closed like this: %v", l.closings.count)
		}
		if !l.deals[0][0].hasTie() || !slices.ContainsFunc(l.events[1:], marks.hasTie) || len(l.events[1]) == 24 {
			t.Error("the season had no tie or no absence to test")
		}
	})
}

// drawnNight has some members play a night of the group's, in which all are level.
func (l *league) drawnNight(group string, members ...int) marks {
	booked := l.book(l.member(0), time.Minute, protocol.NewNight{Rounds: 1, Group: group, MembersOnly: true})
	level, tabs := marks{}, []*tab{}
	for _, i := range members {
		level[l.members[i].Guest.ID], tabs = new(big.Rat), append(tabs, l.member(i).join(booked.Code))
	}
	l.advance(time.Minute)
	drawRound(1, tabs...)
	eventually(l.t, "the night is over", func() bool { return len(l.member(0).club(group).Past.Events) == 1 })
	return level
}
