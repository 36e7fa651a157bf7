package migrate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/migrate/migratetest"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
)

func TestOnlyRunningRacesAndThoseInTheirLastHourKeepTheirLogsAndTheCopiesGo(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		st := migratetest.Format1(t, migratetest.Backup, empty(t))()
		before := contents(t, st)
		must(0, migration(st).Run(t.Context()))

		running := []string{logOf("running", 1), logOf("running attempt", 1), logOf("running ghost", 1), logOf("running carried on", 1), logOf("series", 3)}
		lastHour := []string{logOf("just finished", 1), logOf("just finished", 2), logOf("sealed attempt", 1), logOf("sealed practice", 1)}
		gone := regexp.MustCompile(`^(race|games|recent|migration)/|^daily/.*/(run|marks)/`)
		after := contents(t, st)
		for name, was := range before {
			switch is, kept := after[name]; {
			case slices.Contains(lastHour, name):
				if is.keep < 40*time.Minute || is.keep > race.LogGrace-9*time.Minute {
					t.Errorf("%s ended ten minutes ago, and is kept for %v", name, is.keep)
				}
			case strings.HasPrefix(name, playedPrefix):
				if is != (thing{content: was.content}) {
					t.Errorf("the streak %s was %+v, and is %+v; want it kept for good", name, was, is)
				}
			case gone.MatchString(name) && !slices.Contains(running, name):
				if kept {
					t.Errorf("%s is still there", name)
				}
			case is.content != was.content || (is.keep-was.keep).Abs() > 10*time.Minute:
				t.Errorf("%s was %+v, and is %+v", name, was, is)
			}
		}
		for name := range after {
			if strings.HasPrefix(name, "migration/") {
				t.Errorf("%s is left over", name)
			}
		}
	})
}

func TestEachStepShowsItsProgressAndTheNextStartHasNothingToDo(t *testing.T) {
	t.Parallel()
	st := migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))()
	m := migration(st)
	log := m.logged()
	must(0, m.Run(t.Context()))
	for _, step := range []string{`races`, `"daily attempts"`, `"daily runs"`, `streaks`, `statistics`, `histories`} {
		begun := regexp.MustCompile(`step=` + step + ` done=0 of=([1-9]\d*)`).FindStringSubmatch(log.String())
		if begun == nil || !strings.Contains(log.String(), fmt.Sprintf("step=%s done=%[2]s of=%[2]s\n", step, begun[1])) {
			t.Errorf("the step %s doesn't show its start and its end in:\n%s", step, log)
		}
	}
	if !strings.Contains(log.String(), "the store is upgraded") || strings.Contains(log.String(), "WARN") {
		t.Errorf("the log is:\n%s", log)
	}

	m = migration(killedAfter(st, 0))
	log = m.logged()
	if err := m.Run(t.Context()); err != nil || log.Len() > 0 {
		t.Errorf("the next start gives %v, and logs:\n%s", err, log)
	}
}

// sampleWrites is set under the race detector.
var sampleWrites bool

// atEveryWrite calls try with ever more writes allowed, until one call has enough.
func atEveryWrite(t *testing.T, try func(t *testing.T, writes int) error) {
	stride := 1
	if testing.Short() || sampleWrites {
		stride = 13
	}
	writes := 0
	for err := errKilled; errors.Is(err, errKilled) && !t.Failed(); writes += stride {
		t.Run(fmt.Sprint(writes), func(t *testing.T) {
			if err = try(t, writes); err != nil && !errors.Is(err, errKilled) {
				t.Error(err)
			}
		})
	}
	if writes < 40 && !t.Failed() {
		t.Errorf("it took only %d writes", writes)
	}
}

func TestAMigrationKilledAtAnyWriteEndsTheSameAtTheNextStart(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		file := smallBackup(t)
		want := upgraded(t, file)
		atEveryWrite(t, func(t *testing.T, writes int) error {
			open := migratetest.Format1(t, file, empty(t))
			err := migration(killedAfter(open(), writes)).Run(t.Context())
			st := open()
			must(0, migration(st).Run(t.Context()))
			wantContents(t, st, want)
			return err
		})
	})
}

func TestABackupMadePartWayThroughEndsTheSame(t *testing.T) {
	t.Parallel()
	want := upgraded(t, migratetest.Backup)
	for _, writes := range []int{1, 100, 600} {
		from := migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))()
		if err := migration(killedAfter(from, writes)).Run(t.Context()); !errors.Is(err, errKilled) {
			t.Fatalf("after %d writes the migration gives %v", writes, err)
		}
		to := storetest.Bolt(t)()
		must(restore(t.Context(), migration(to), export(t, from), false))
		wantContents(t, to, withoutLogsOfResults(want, contents(t, to)))
	}
}

func TestSeveralServersMigrateAtOnce(t *testing.T) {
	t.Parallel()
	want := upgraded(t, migratetest.Backup)
	open := migratetest.Format1(t, migratetest.Backup, storetest.Redis(t, redis.Options{URL: redistest.Start(t).URL}))
	var servers errgroup.Group
	for _, st := range []store.Store{open(), open(), killedAfter(open(), 200)} {
		m := migration(st)
		m.Shared = true
		servers.Go(func() error {
			if err := m.Run(t.Context()); !errors.Is(err, errKilled) {
				return err
			}
			return nil
		})
	}
	must(0, servers.Wait())
	wantContents(t, open(), want)
}

func TestAMigrationWaitsUntilTheLeaseOfEveryOldServerHasEnded(t *testing.T) {
	t.Parallel()
	st := migratetest.Format1(t, smallBackup(t), storetest.Redis(t, redis.Options{URL: redistest.Start(t).URL}))()
	now, looks := new(atomic.Int64), new(atomic.Int64)
	now.Store(release.Written.UnixMilli())
	// This is the lease that a server of format 1 renews every two seconds.
	must(0, st.Rank(t.Context(), "live/servers", time.Hour, store.Ranked{Member: "old", Score: now.Load() + 10_000}))
	before := contents(t, st)

	m := migration(st)
	m.Shared, m.Now = true, func() int64 { looks.Add(1); return now.Load() }
	log := m.logged()
	ctx, stop := context.WithCancel(t.Context())
	done := make(chan error, 1)
	go func() { done <- m.Run(ctx) }()
	now.Add(9_000) // A server that stalls for this long still takes itself to be running.
	redistest.Await(t, "three looks at the leases", func() bool { return looks.Load() >= 3 })
	stop()
	if err := <-done; !errors.Is(err, context.Canceled) || must(st.Format(t.Context())) != 1 || !strings.Contains(log.String(), "waiting for servers") {
		t.Fatalf("stopped while it should wait, the migration gives %v, and logs:\n%s", err, log)
	}
	wantContents(t, st, before)

	go func() { done <- m.Run(t.Context()) }()
	now.Add(1_001)
	if err := <-done; err != nil || must(st.Format(t.Context())) != store.Format {
		t.Errorf("once the lease has ended, the migration gives %v", err)
	}
}

func TestAnAttemptThatTheOldServerNeverPostedIsEnteredAndCounted(t *testing.T) {
	t.Parallel()
	ctx, ann := t.Context(), release.Guests["Ann"].ID
	const board = "daily/2028-02-28/forty-and-eight/board"
	whole := migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))()
	_, want, err := whole.Place(ctx, board, ann)
	must(0, err)

	m := migration(migratetest.Format1(t, export(t, only{whole, []string{logOf("attempt", 1)}}), storetest.Bolt(t))())
	must(0, m.Run(ctx))
	if _, score, err := m.Store.Place(ctx, board, ann); score != want || len(must(m.Archive.Statistics(ctx, ann)).Variants) != 1 {
		t.Errorf("her score is %d (%v), want %d, and her statistics are %+v", score, err, want, must(m.Archive.Statistics(ctx, ann)))
	}
}

func TestStatisticsOfManyPagesCarryOver(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		st := migratetest.Format1(t, smallBackup(t), empty(t))()
		games := []store.Ranked{{Member: "104/234567/1", Score: 90_000}}
		for i := range 2 * gamesPage {
			games = append(games, store.Ranked{Member: fmt.Sprintf("%d/BCDFGH/%d", i%100, i), Score: 1<<41 - int64(i%100)})
		}
		must(0, st.Rank(t.Context(), "games/keen/forty-and-eight", 0, games...))
		m := migration(st)
		must(0, m.Run(t.Context()))
		if got := must(m.Archive.Statistics(t.Context(), "keen")).Variants; got[0].Played != len(games) || got[0].Won != 1 || got[0].BestMs != 90_000 {
			t.Errorf("the statistics are %+v", got)
		}
	})
}

func appendTo(t *testing.T, st store.Store, log string, data []byte) {
	head := store.Head{}.After(must(st.Read(t.Context(), log))...)
	must(0, st.Append(t.Context(), []store.Append{{Log: log, Head: head, Record: store.Record{ID: 1, Data: data}}})[0].Err)
}

// unreadable has one log that the store itself can't read, and one that a bug is met in.
type unreadable struct {
	store.Store
	damaged, fatal string
}

func (u unreadable) Read(ctx context.Context, log string) ([]store.Record, error) {
	switch log {
	case u.damaged:
		return nil, store.ErrDamaged
	case u.fatal:
		panic("a bug")
	}
	return u.Store.Read(ctx, log)
}

func TestWhatIsDamagedIsNamedAndLeftAndTheRestIsConverted(t *testing.T) {
	eachKind(t, func(t *testing.T, empty emptyStores) {
		ctx, st := t.Context(), migratetest.Format1(t, migratetest.Backup, empty(t))()
		ann := release.Guests["Ann"].ID
		run := "daily/2028-01-21/forty-and-eight/run/" + ann
		appendTo(t, st, logOf("attempt", 1), []byte("garbled"))
		must(0, st.Put(ctx, run, bytes.ReplaceAll(must(st.Get(ctx, run)), []byte("-f"), []byte("-t1")), 0))
		must(0, st.Put(ctx, "result/"+release.Rooms["ghost"].WatchCode+"/1", []byte{result.Format, 0xff}, 0))
		must(0, st.Rank(ctx, "games/"+ann+"/forty-and-eight", 0, store.Ranked{Member: "garbled", Score: 5}))
		before := contents(t, st)

		m := migration(unreadable{st, logOf("win", 1), logOf("custom", 1)})
		log := m.logged()
		if err := m.Run(ctx); err != nil {
			t.Fatal(err)
		}
		after := contents(t, st)
		for _, name := range []string{logOf("attempt", 1), logOf("win", 1), logOf("custom", 1), logOf("ghost", 1), run} {
			if after[name].content != before[name].content || !strings.Contains(log.String(), name) {
				t.Errorf("%s has changed, or isn't named in:\n%s", name, log)
			}
		}
		// The copies make up for a damaged log where they can.
		attempt := must(m.Archive.Read(ctx, result.ID{WatchCode: release.Rooms["attempt"].WatchCode, Race: 1}, archive.AllGames))
		figures := must(m.Archive.Statistics(ctx, ann)).Variants[0]
		if _, left := after[logOf("series", 1)]; left || attempt.Members[0].Best != 13 || figures.Won != 4 {
			t.Errorf("a sound log is left: %v; the attempt is %+v, and the figures are %+v", left, attempt, figures)
		}
	})
}

func TestALogThatLacksAnyOneEntryDoesNotStopIt(t *testing.T) {
	t.Parallel()
	st := migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))()
	var batch []store.Append
	for _, room := range []string{"finished series", "attempt", "left attempt", "custom", "ghost"} {
		var lines [][]byte
		for _, record := range must(st.Read(t.Context(), logOf(room, 1))) {
			lines = slices.AppendSeq(lines, bytes.Lines(record.Data))
		}
		for i := range lines {
			data := slices.Concat(slices.Concat(lines[:i], lines[i+1:])...)
			batch = append(batch, store.Append{Log: fmt.Sprintf("race/%s without %d/1", room, i), Record: store.Record{ID: 1, Data: data}})
		}
	}
	st.Append(t.Context(), batch)
	m := migration(st)
	log := m.logged()
	if err := m.Run(t.Context()); err != nil || strings.Contains(log.String(), "panic") || !strings.Contains(log.String(), "can't be read") {
		t.Errorf("the migration gives %v, and logs:\n%s", err, log)
	}
}
