package server

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func TestEveryServerOfAStoreHasOneProvenDailyDealAndOtherStoresHaveOthers(t *testing.T) {
	var seeds sync.Map
	easySeeds := []engine.Seed{10, 13, 32}
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		// Each server finds a different deal, as it would with random seeds.
		nodes := s.startSome(2, func(c *Config) {
			seed := easySeeds[0]
			c.searchSeed, easySeeds = func() engine.Seed { return seed }, easySeeds[1:]
		})
		const query = "?date=2028-02-28"
		commitments := make([]string, 2*len(nodes))
		var askers sync.WaitGroup
		for i := range commitments {
			askers.Go(func() {
				var day protocol.Daily
				for day.Commitment == "" && nodes[i%len(nodes)].anyone().Call(t.Context(), http.MethodGet, "/api/daily"+query, nil, &day) == nil {
					commitments[i] = day.Commitment
				}
			})
		}
		askers.Wait()

		s.setClock("2028-02-29 00:30:00")
		if day := nodes[0].anyone().daily(query); day.Seed != "" || day.Salt != "" || day.Line != nil {
			t.Fatalf("before 00:31 the day is %+v", day)
		}
		s.advance(time.Minute)
		day := nodes[0].anyone().daily(query)
		record := must(engine.ParseRecord([]byte("variant: forty-and-eight\nseed: " + day.Seed + "\nmoves: \n" + strings.Join(day.Line, " "))))(t)
		if game := must(record.Verify())(t); !game.Won() {
			t.Error("the revealed line doesn't win")
		}
		for _, shown := range commitments {
			if want := (race.Deal{Seed: record.Seed, Salt: day.Salt}).Commitment(); shown != want {
				t.Errorf("a server showed the commitment %q for a deal that has %q", shown, want)
			}
		}
		if _, again := seeds.LoadOrStore(day.Seed, true); again {
			t.Error("two installations have the same deal")
		}
	})
}

func TestAPlayerHasOneAttemptADayHoweverOftenAndWhereverTheyAsk(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		nodes := s.startSome(2)
		nodes[0].plantDaily(t, "2028-02-28")
		ann := nodes[0].guest("Ann")
		rooms := make([]protocol.Room, 8)
		var askers sync.WaitGroup
		for i := range rooms {
			askers.Go(func() {
				if err := ann.at(nodes[i%len(nodes)]).Call(t.Context(), http.MethodPost, "/api/daily/attempts", nil, &rooms[i]); err != nil {
					t.Error(err)
				}
			})
		}
		askers.Wait()
		s.beginAttempt(ann).giveUp()
		for _, r := range append(rooms, ann.attempt()) {
			if r.Code != rooms[0].Code || r.Daily != "2028-02-28" || r.Settings.Preset != protocol.Strict || r.Settings.LimitSeconds != 1800 ||
				r.DealAt != rooms[0].DealAt || r.DealAt == 0 || r.Seed != "" || r.Commitment != ann.daily("").Commitment {
				t.Fatalf("got the attempt %+v after %+v", r, rooms[0])
			}
		}
		wantPlacings(t, ann.daily("").Leaderboard, "1 Ann 0")
	})
}

func TestAnAttemptWhoseCodeAnotherRoomHasGetsANewOne(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	n.plantDaily(t, "2028-02-28")
	ann, other := n.guest("Ann"), n.guest("Ben").create(protocol.Choices{})
	must(n.store.Swap(t.Context(), "daily/2028-02-28/forty-and-eight/attempt/"+ann.Guest.ID, nil, []byte(other.Code), 0))(t)
	if room := ann.attempt(); room.Code == other.Code || room.Host != ann.Guest.ID || ann.attempt().Code != room.Code {
		t.Errorf("the attempt is %+v", room)
	}
}

func TestAnAttemptAcrossMidnightBelongsToTheDayItBeganAndEndsBeforeThatCloses(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 23:58:00")
		n := s.start()
		line := n.plantDaily(t, "2028-02-28", "2028-02-29")
		ann := n.guest("Ann")
		b := s.beginAttempt(ann)
		rest := b.playUntil(line, 1)
		day := ann.daily("")
		if b.room.EndsAt-b.room.DealAt != 30*60_000 || day.NextAt+3000+30*60_000 >= day.ClosesAt {
			t.Fatalf("an attempt like %+v could outlast a day that closes at %d", b.room, day.ClosesAt)
		}

		s.setClock("2028-02-29 00:05:00")
		if again, today := ann.attempt(), ann.daily(""); again.Code != b.room.Code || today.Date != "2028-02-29" ||
			*today.Attempt != (protocol.DailyAttempt{Code: again.Code, Date: "2028-02-28", Running: true}) {
			t.Fatalf("past midnight the attempt is %+v, and the page has %+v", again, today.Attempt)
		}
		b.playUntil(rest, 2)
		b.giveUp()
		wantPlacings(t, ann.daily("?date=2028-02-28").Leaderboard, "1 Ann 3")
		wantPlacings(t, ann.daily("").Leaderboard, "")
		if next := ann.attempt(); next.Code == b.room.Code || next.Daily != "2028-02-29" {
			t.Errorf("the next attempt is %+v", next)
		}
	})
}

func TestAServerThatWasDownForThreeDaysEntersWhatWasAbandonedAndFillsItsArchive(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		n := s.start()
		line := n.plantDaily(t, "2028-02-28", "2028-03-02")
		ann := n.guest("Ann")
		s.beginAttempt(ann).playUntil(line, 4)
		n.stop()

		s.advance(72 * time.Hour)
		n = s.start()
		eventually(t, "the abandoned attempt is entered", func() bool {
			return placings(n.anyone().daily("?date=2028-02-28").Leaderboard) == "1 Ann 4"
		})
		ann = ann.at(n)
		if today := ann.attempt(); today.Daily != "2028-03-02" {
			t.Errorf("today's attempt is for %s", today.Daily)
		}
		if c := call[protocol.Calendar](ann, http.MethodGet, "/api/daily/calendar", nil); c.Streak != 1 || c.DaysPlayed != 2 {
			t.Errorf("after the gap the calendar is %+v", c)
		}
		var missed protocol.Daily
		eventually(t, "a missed day has a deal", func() bool {
			missed = ann.daily("?date=2028-02-29")
			return missed.Seed != ""
		})
		room := call[protocol.Room](ann, http.MethodPost, "/api/daily/practice", protocol.DayChoice{Date: "2028-02-29"})
		if missed.Seed != easySeed.String() || room.Seed != missed.Seed || !room.Unranked || room.Phase != protocol.Racing {
			t.Errorf("a missed day plays as %+v", room)
		}
	})
}

func TestAStreakRunsAcrossALeapDayAndAMonthsEndUntilADayIsMissed(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 00:00:01")
		n := s.start()
		line, ann := n.plantDaily(t, "2028-02-28", "2028-02-29", "2028-03-01", "2028-03-03"), n.guest("Ann")
		for _, step := range []struct {
			at                 string
			home, streak, best int
		}{
			{"2028-02-28 00:00:01", 2, 1, 1},
			{"2028-02-29 23:55:00", 1, 2, 2},
			{"2028-03-01 00:00:01", 0, 3, 3},
			{"2028-03-02 23:55:00", -1, 3, 3},
			{"2028-03-03 00:00:01", -1, 0, 3},
			{"2028-03-03 12:00:00", 0, 1, 3},
		} {
			if s.setClock(step.at); step.home >= 0 {
				s.enterDaily(ann, line, step.home)
			}
			if c := call[protocol.Calendar](ann, http.MethodGet, "/api/daily/calendar", nil); c.Streak != step.streak || c.BestStreak != step.best {
				t.Fatalf("at %s the calendar is %+v, want a streak of %d and a best of %d", step.at, c, step.streak, step.best)
			}
		}
		days := call[protocol.Calendar](ann, http.MethodGet, "/api/daily/calendar?month=2028-02", nil).Days
		if len(days) != 2 || days[0].Home != 2 || days[1].Date != "2028-02-29" || days[1].Home != 1 || days[1].Place != 1 {
			t.Errorf("February has %+v", days)
		}
	})
}

// dying is the store of a server that gets no further than a write to a name with some part.
type dying struct {
	store.Store
	part    string
	reached *atomic.Bool
}

func (d dying) dies(name string) error {
	if !strings.Contains(name, d.part) {
		return nil
	}
	d.reached.Store(true)
	return errors.New("the server dies here")
}

func (d dying) Rank(ctx context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	if err := d.dies(set); err != nil {
		return err
	}
	return d.Store.Rank(ctx, set, keep, members...)
}

func (d dying) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	if err := d.dies(key); err != nil {
		return err
	}
	return d.Store.Put(ctx, key, value, keep)
}

// jobDone is the part to die at in order to do a job, but never get to note that it is done.
const jobDone = "the end of a job"

func (d dying) Append(ctx context.Context, batch []store.Append) []store.Result {
	if a := batch[0]; strings.HasPrefix(a.Log, dailyJob+"/") && a.Due == store.Never {
		if err := d.dies(jobDone); err != nil {
			return []store.Result{{Err: err}}
		}
	}
	return d.Store.Append(ctx, batch)
}

// names lists the stored things of a kind that begin with a prefix.
func (n *node) names(kind store.Kind, prefix string) (names []string) {
	must(0, n.store.Scan(n.t.Context(), kind, prefix, func(item store.Item) error {
		names = append(names, item.Name)
		return nil
	}))(n.t)
	return names
}

func (n *node) pendingJobs() int {
	return len(n.names(store.KindLog, dailyJob+"/")) + len(n.names(store.KindLog, historyJob+"/"))
}

func (s *site) startDyingAt(part string, changes ...func(*Config)) (*node, *atomic.Bool) {
	open, reached := s.open, new(atomic.Bool)
	s.open = func() store.Store { return dying{open(), part, reached} }
	defer func() { s.open = open }()
	return s.start(changes...), reached
}

func TestAnEntryAppearsExactlyOnceThoughServersDieBeforeAndAfterWritingIt(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		n, died := s.startDyingAt("/board")
		line, ann := n.plantDaily(t, "2028-02-28"), n.guest("Ann")
		b := s.beginAttempt(ann)
		b.playUntil(line, 3)
		result := b.giveUp().Standings[0]
		eventually(t, "the first server has died", died.Load)
		wantPlacings(t, n.anyone().daily("").Leaderboard, "")
		n.stop()

		s.advance(time.Minute)
		n, died = s.startDyingAt(jobDone)
		eventually(t, "the second server has died", died.Load)
		n.stop()

		s.advance(time.Minute)
		n = s.start()
		eventually(t, "the third has done it all again", func() bool { return n.pendingJobs() == 0 })
		day := n.anyone().daily("")
		if wantPlacings(t, day.Leaderboard, "1 Ann 3"); day.Entries != 1 || day.Leaderboard[0].ElapsedMs != result.ElapsedMs {
			t.Errorf("the day is %+v after the result %+v", day, result)
		}
	})
}

func TestBadQuestionsAboutTheDailyAreRefusedWithTheirCause(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	ann := s.start().guest("Ann")
	for path, code := range map[string]protocol.Code{
		"?date=2028-02-29": protocol.NotFound, "?date=2028-02-27": protocol.NotFound, "?date=0001-01-01": protocol.NotFound,
		"?date=2027-02-29": protocol.BadRequest, "?date=today": protocol.BadRequest,
		"?variant=custom": protocol.BadRequest, "?variant=klondike": protocol.BadRequest,
		"?limit=101": protocol.BadRequest, "?offset=-1": protocol.BadRequest,
		"/calendar?month=2028-13": protocol.BadRequest, "/groups/nosuchgroupatall": protocol.NotFound,
	} {
		t.Run(path, func(t *testing.T) { wantRefusal(t, ann.failing(http.MethodGet, "/api/daily"+path, nil), code) })
	}
}
