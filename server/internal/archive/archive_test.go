package archive

import (
	"context"
	"errors"
	"reflect"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

const day = 24 * time.Hour

// noon is when the tests' clocks start, in Unix milliseconds.
var noon = time.Date(2028, 2, 29, 12, 0, 0, 0, time.UTC).UnixMilli()

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func eachArchive(t *testing.T, test func(*testing.T, Archive)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, open func() store.Store) {
		test(t, Archive{Store: open(), Now: func() int64 { return noon }})
	})
}

// expiringArchive is on an embedded store, whose clock stands still until it is put forward.
func expiringArchive(t *testing.T, keep time.Duration) (a Archive, advance func(time.Duration)) {
	now := new(atomic.Int64)
	now.Store(noon)
	st := storetest.BoltIn(t, t.TempDir(), func() time.Time { return time.UnixMilli(now.Load()) })()
	return Archive{Store: st, Now: now.Load, Keep: keep}, func(d time.Duration) { now.Add(d.Milliseconds()) }
}

// racer has made one move, whatever the count of cards home.
func racer(id string, home int, elapsedMs int64) result.Member {
	game := result.Pack([]result.Turn{{Ms: elapsedMs, Moves: []engine.Move{engine.Draw}, Home: home, Best: home}})
	return result.Member{ID: id, Name: strings.ToUpper(id), Outcome: protocol.Resigned, Home: home, Best: home, ElapsedMs: elapsedMs, Moves: 1, Game: game}
}

// raceOf returns a race that ended at noon, with its racers placed in the order given.
func raceOf(watchCode string, racers ...result.Member) *result.Result {
	for i := range racers {
		racers[i].Place = i + 1
	}
	return &result.Result{
		ID: result.ID{WatchCode: watchCode, Race: 1}, Code: "short" + watchCode, Kind: result.Race,
		Variant: result.VariantOf(engine.Variants()[0]), DealAt: noon - 60_000, EndedAt: noon, Members: racers,
	}
}

func put(t *testing.T, a Archive, r *result.Result, atLeast time.Duration) {
	t.Helper()
	_, err := a.Put(t.Context(), r, atLeast)
	check(t, errors.Join(err, a.Index(t.Context(), r)))
}

func wantKept(t *testing.T, a Archive, r *result.Result, want bool) {
	t.Helper()
	_, err := a.Read(t.Context(), r.ID, AllGames)
	if has, _ := a.Has(t.Context(), r.ID); has != want || want && err != nil || !want && !errors.Is(err, ErrNoResult) {
		t.Errorf("%s is held: %v, and reading it gives %v; want it held: %v", r.ID, has, err, want)
	}
}

func TestAResultIsReadAsItWasPutWithTheGamesAskedFor(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		r := raceOf("A", racer("ann", 9, 100), racer("ben", 3, 50), result.Member{ID: "idle", Name: "Idle"})
		r.Members = append(r.Members, result.Member{ID: "watcher", Name: "Watcher"})
		r.Ghosts = []result.Ghost{{Player: "cat", Name: "Cat", Marks: result.Marks{5, 7}}}
		wantKept(t, a, r, false)
		put(t, a, r, 0)
		for i, wanted := range []Games{AllGames, GameOf("ben"), NoGames} {
			if got, err := a.Read(t.Context(), r.ID, wanted); err != nil || !reflect.DeepEqual(got, r) {
				t.Errorf("reading %d gives %+v (%v), want %+v", i, got, err, r)
			}
			r.Members[i].Game = nil
		}
	})
}

func TestTheFirstResultOfARaceStands(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		first := raceOf("A", racer("ann", 9, 100))
		put(t, a, first, 0)
		held, err := a.Put(t.Context(), raceOf("A", racer("ben", 50, 7)), 0)
		check(t, err)
		if got, _ := a.Read(t.Context(), first.ID, AllGames); string(held) != string(first.Encode()) || !reflect.DeepEqual(got, first) {
			t.Errorf("the archive has %+v", got)
		}
	})
}

// refusing fails to put one key.
type refusing struct {
	store.Store
	key string
}

func (r refusing) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	if key == r.key {
		return store.ErrFull
	}
	return r.Store.Put(ctx, key, value, keep)
}

func TestAResultIsNotFoundUntilItIsWhole(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		r := raceOf("A", racer("ann", 9, 100), racer("ben", 3, 50))
		for _, key := range []string{namesKey(r.ID), gameKey(r.ID, 2)} {
			if _, err := (Archive{Store: refusing{a.Store, key}}).Put(t.Context(), r, 0); !errors.Is(err, store.ErrFull) {
				t.Errorf("without %s, putting gives %v", key, err)
			}
			wantKept(t, a, r, false)
		}
		put(t, a, r, 0)
		wantKept(t, a, r, true)
	})
}

func TestAResultOfANewerFormatOrADamagedOneSaysWhich(t *testing.T) {
	eachArchive(t, func(t *testing.T, a Archive) {
		r := raceOf("A", racer("ann", 9, 100))
		put(t, a, r, 0)
		for want, value := range map[error][]byte{result.ErrNewer: {result.Format + 1, 0}, result.ErrDamaged: r.Encode()[:20]} {
			check(t, a.Store.Put(t.Context(), resultKey(r.ID), value, 0))
			if _, err := a.Read(t.Context(), r.ID, NoGames); !errors.Is(err, want) {
				t.Errorf("got %v, want %v", err, want)
			}
		}
	})
}

func TestHowLongAResultIsKept(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		keep, atLeast, age, sealedFor time.Duration
		kind                          result.Kind
		want                          time.Duration
	}{
		"from its end":                            {keep: 3 * day, age: day, want: 2 * day},
		"from the end of its seal":                {keep: time.Minute, sealedFor: day, want: day + time.Minute},
		"a late one for the least asked":          {keep: 3 * day, age: 9 * day, atLeast: time.Hour, want: time.Hour},
		"but no longer than any other":            {keep: time.Minute, age: 9 * day, atLeast: time.Hour, want: time.Minute},
		"a late attempt long enough to be pinned": {keep: time.Second, age: 9 * day, kind: result.Daily, want: time.Hour},
	} {
		t.Run(name, func(t *testing.T) {
			a, advance := expiringArchive(t, c.keep)
			r := raceOf("A", racer("ann", 9, 100))
			r.Kind, r.EndedAt = max(c.kind, result.Race), noon-c.age.Milliseconds()
			if c.sealedFor > 0 {
				r.SealedUntil = noon + c.sealedFor.Milliseconds()
			}
			put(t, a, r, c.atLeast)
			advance(c.want - time.Millisecond)
			wantKept(t, a, r, true)
			advance(2 * time.Millisecond)
			wantKept(t, a, r, false)
		})
	}
}

func TestAPinnedResultLastsUntilItIsLetGo(t *testing.T) {
	t.Parallel()
	a, advance := expiringArchive(t, 3*day)
	pinned, released, gone := raceOf("A", racer("ann", 9, 100)), raceOf("B", racer("ann", 8, 100)), raceOf("C")
	for _, r := range []*result.Result{pinned, released} {
		put(t, a, r, 0)
		check(t, a.Pin(t.Context(), r.ID, true))
	}
	check(t, a.Pin(t.Context(), gone.ID, true))
	wantKept(t, a, gone, false)

	advance(day)
	check(t, a.Pin(t.Context(), released.ID, false))
	advance(2*day - time.Second)
	wantKept(t, a, released, true)
	advance(2 * time.Second)
	wantKept(t, a, released, false)
	advance(3650 * day)
	wantKept(t, a, pinned, true)
}
