package lobby

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// retention is short, as every heartbeat of the fake time is run.
const retention = 10 * time.Minute

var ann = race.Person{ID: "ann", Name: "Ann"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// rig is a Lobby with a real hub and an embedded store, on a fake clock.
type rig struct {
	*Lobby
	ctx context.Context
	// archiveDown keeps results from the archive.
	archiveDown atomic.Bool
}

func inBubble(t *testing.T, test func(*testing.T, *rig)) {
	t.Parallel()
	synctest.Test(t, func(t *testing.T) {
		st := storetest.Bolt(t)()
		storeTime := must(clock.New(t.Context(), st, time.Now))
		g := &rig{ctx: t.Context(), Lobby: &Lobby{Directory: Directory{st, retention}, Archive: archive.Archive{Store: st, Now: storeTime.Now}}}
		g.Hub = must(hub.New(t.Context(), hub.Config{
			Store: st, Clock: storeTime, Log: slog.New(slog.DiscardHandler), Metrics: metrics.New(), Cores: fair.NewCores(),
			Register: g.Register, Retention: retention,
			Deal: func(context.Context, race.Order) (race.Deal, []engine.Move) {
				return race.Deal{Seed: 1, Salt: "salt"}, nil
			},
			Finish: func(ctx context.Context, r *result.Result) error {
				if g.archiveDown.Load() {
					return errors.New("the archive is down")
				}
				_, err := g.Archive.Put(ctx, r, 0)
				return err
			},
		}))
		defer g.Hub.Close()
		test(t, g)
	})
}

// opening is for a race that Ann has begun alone, in a room with seats for others.
func opening(code string) race.Open {
	setup := must(race.NewSetup(protocol.Choices{CountdownSeconds: new(0)}))
	return race.Open{Code: code, Setup: setup, Deal: &race.Deal{Seed: 1}, Host: ann, Start: true}
}

func (g *rig) finish(s *race.State) {
	must(g.Hub.Do(g.ctx, s.Code, race.Act{Player: ann.ID, Message: protocol.Resign{}}))
	synctest.Wait()
}

func wantError[T any](t *testing.T, want error) func(T, error) {
	return func(_ T, err error) {
		t.Helper()
		if !errors.Is(err, want) {
			t.Errorf("got the error %v, want %v", err, want)
		}
	}
}

func TestARaceIsAStateWhileItRunsAndThenAResultThatNeedsNoHub(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		s := must(g.Create(g.ctx, opening("")))
		codes := map[string]bool{s.Code: false, strings.ToLower(s.WatchCode): true}
		for code, byWatchCode := range codes {
			if r := must(g.Race(g.ctx, code, 1, archive.NoGames)); r.State == nil || r.Result != nil || r.ByWatchCode != byWatchCode || !r.Includes(ann.ID) {
				t.Errorf("while it runs, %s gives %+v", code, r)
			}
		}
		g.finish(s)
		noHub := &Lobby{Directory: g.Directory, Archive: g.Archive}
		for code, byWatchCode := range codes {
			if r := must(noHub.Race(g.ctx, code, 1, archive.NoGames)); r.Result.ID != s.ID() || r.ByWatchCode != byWatchCode || !r.Includes(ann.ID) || r.Includes("ben") {
				t.Errorf("once it is over, %s gives %+v", code, r)
			}
		}
	})
}

func TestAFinishedRaceCanBeReadBeforeTheArchiveHasIt(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		g.archiveDown.Store(true)
		s := must(g.Create(g.ctx, opening("")))
		g.finish(s)
		for _, code := range []string{s.Code, s.WatchCode} {
			if r := must(g.Race(g.ctx, code, 1, archive.AllGames)); r.Result.Racer(ann.ID).Outcome != protocol.Resigned || must(g.Archive.Has(g.ctx, s.ID())) {
				t.Errorf("%s gives %+v", code, r)
			}
		}
	})
}

func TestAMissingRaceIsToldFromAMissingRoom(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		s := must(g.Create(g.ctx, opening("")))
		for _, number := range []int{-1, 0, 2} {
			wantError[Race](t, archive.ErrNoResult)(g.Race(g.ctx, s.Code, number, archive.NoGames))
		}
		for _, code := range []string{"", "not a code", "222222", "2222222222"} {
			wantError[Race](t, race.ErrNoRoom)(g.Race(g.ctx, code, 1, archive.NoGames))
		}
	})
}

func TestARoomThatGetsAnExpiredRoomsShortCodeGetsNothingElseOfIt(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		old := must(g.Create(g.ctx, opening("")))
		g.finish(old)
		time.Sleep(retention + time.Minute) // The watch code's entry lasts twice as long.
		wantError[Room](t, race.ErrNoRoom)(g.Room(g.ctx, old.Code))

		s := must(g.Ensure(g.ctx, opening(old.Code)))
		wantError[Room](t, race.ErrNoRoom)(g.Room(g.ctx, old.WatchCode))
		if r := must(g.Race(g.ctx, s.Code, 1, archive.NoGames)); r.Result != nil {
			t.Errorf("the short code gives the result of %s", r.Result.ID)
		}
		g.finish(s)
		for code, want := range map[string]result.ID{s.Code: s.ID(), old.WatchCode: old.ID()} {
			if got := must(g.Race(g.ctx, code, 1, archive.NoGames)).Result.ID; got != want || s.ID() == old.ID() {
				t.Errorf("%s gives %s, want %s", code, got, want)
			}
		}
	})
}

func TestAllWhoEnsureARoomAtOnceGetTheSameOne(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		var callers sync.WaitGroup
		rooms := make([]*race.State, 8)
		for i := range rooms {
			callers.Go(func() { rooms[i] = must(g.Ensure(g.ctx, opening("BCDFGH"))) })
		}
		callers.Wait()
		for _, s := range rooms {
			if s.WatchCode != rooms[0].WatchCode || must(g.Room(g.ctx, s.WatchCode)).Code != "BCDFGH" {
				t.Errorf("one has the watch code %s, and another %s", s.WatchCode, rooms[0].WatchCode)
			}
		}
	})
}

func TestMatchingKeepsVariantsApartAndAPlayerInOneRoom(t *testing.T) {
	inBubble(t, func(t *testing.T, g *rig) {
		variants := engine.Variants()
		first := must(g.Match(g.ctx, race.PublicSetup(variants[0]), race.Hold{Person: ann}))
		must(g.Match(g.ctx, race.PublicSetup(variants[0]), race.Hold{Person: race.Person{ID: "ben", Name: "Ben"}}))
		if again := must(g.Match(g.ctx, race.PublicSetup(variants[0]), race.Hold{Person: ann})); again.Code != first.Code || len(again.Members) != 2 {
			t.Errorf("asking again gives the room %s with %d members, after %s", again.Code, len(again.Members), first.Code)
		}
		if other := must(g.Match(g.ctx, race.PublicSetup(variants[1]), race.Hold{Person: ann})); other.Code == first.Code || other.Variant != variants[1] {
			t.Errorf("another variant gives the room %s of %s", other.Code, other.Variant.ID)
		}
	})
}
