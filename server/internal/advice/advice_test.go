package advice

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/fair"
	"fortyrace/server/protocol"
)

var variant = engine.Variants()[0]

func dealt(t *testing.T, seed engine.Seed) engine.Game {
	game, err := engine.NewGame(variant.Rules, engine.Deal(variant.Rules, seed))
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func nothing(searcher) (Finding, error) { return Finding{}, nil }

func as(t *testing.T, guest string) context.Context {
	return fair.For(t.Context(), fair.Caller{Address: "school", Guest: guest})
}

func TestOneGuestsSearchesKeepNoOtherWaiting(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, began := New(nil, fair.NewCores()), time.Now()
		var (
			asking  sync.WaitGroup
			refused atomic.Int32
		)
		for i := range 19 {
			asking.Go(func() {
				err := a.run(as(t, "greedy"), a.searches, func(core *fair.Core) error {
					for core.Pause() && core.Worked() < 2*time.Second {
						time.Sleep(time.Millisecond)
					}
					return nil
				})
				if errors.Is(err, fair.ErrTooMany) && time.Since(began) <= time.Second {
					refused.Add(1)
				} else if err != nil {
					t.Errorf("search %d got %v after %v", i, err, time.Since(began))
				}
			})
		}
		synctest.Wait()
		if _, err := a.search(as(t, "other"), "q", nothing); err != nil || time.Since(began) > 10*time.Millisecond {
			t.Errorf("another guest got %v after %v", err, time.Since(began))
		}
		if asking.Wait(); refused.Load() != 17 {
			t.Errorf("%d of 19 searches were refused, want all but the first two", refused.Load())
		}
	})
}

func TestBotsAndCachedAnswersDoNotWaitForSearches(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, calls := New(nil, fair.NewCores()), 0
		ask := func(question string) error {
			_, err := a.search(as(t, "ann"), question, func(searcher) (Finding, error) { calls++; return Finding{}, nil })
			return err
		}
		if err := ask("known"); err != nil {
			t.Fatal(err)
		}
		for _, queue := range []*fair.Queue{a.searches, a.hints} {
			for guest, err := 0, error(nil); err == nil; guest++ {
				_, err = queue.Acquire(as(t, strconv.Itoa(guest)))
			}
		}
		if known, other := ask("known"), ask("other"); known != nil || !errors.Is(other, fair.ErrBusy) || calls != 1 {
			t.Errorf("with every turn taken, a known question gave %v and another %v, after %d searches", known, other, calls)
		}
		if moves, err := a.Plan(t.Context(), dealt(t, 1), protocol.Easy); len(moves) == 0 || err != nil {
			t.Errorf("a bot got %v, %v", moves, err)
		}
	})
}

func TestWorkThatIsCutShortIsNeitherCachedNorAResignation(t *testing.T) {
	a := New(nil, fair.NewCores())
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := a.search(ctx, "q", func(searcher) (Finding, error) { cancel(); return Finding{}, nil }); err == nil {
		t.Error("a cancelled search has an answer")
	}
	if f, _ := a.search(t.Context(), "q", func(searcher) (Finding, error) { return Finding{Found: true}, nil }); !f.Found {
		t.Error("a cancelled search was cached")
	}
	if _, err := a.Plan(ctx, dealt(t, 1), protocol.Easy); err == nil {
		t.Error("a cancelled plan makes its bot give up")
	}
}

func TestAReviewFindsTheLastWinnablePointThroughUndosAndRestarts(t *testing.T) {
	const d, u, r = engine.Draw, engine.Undo, engine.Restart
	for name, c := range map[string]struct {
		moves []engine.Move
		// The game can be won with up to this many cards drawn.
		drawn, after int
	}{
		"no moves":          {nil, 0, 0},
		"never lost":        {[]engine.Move{d, d}, 5, 2},
		"lost at once":      {[]engine.Move{d, d, d}, 0, 0},
		"lost on the way":   {slices.Repeat([]engine.Move{d}, 60), 17, 17},
		"mended, then lost": {[]engine.Move{d, d, d, u, u, d, d, d, u}, 2, 6},
		"restarted":         {[]engine.Move{d, d, d, r, d, d, d}, 1, 5},
		"mended at the end": {[]engine.Move{d, d, u}, 1, 3},
		"never winnable":    {[]engine.Move{d, d}, -1, 0},
	} {
		path, err := standingPath(engine.Record{Variant: variant, Seed: 1, Moves: c.moves})
		if err != nil {
			t.Fatal(err)
		}
		searches := 0
		got := lastWin(path, searcher{playOut: unlucky, solve: func(pos engine.Position, _ int64) ([]engine.Move, bool) {
			searches++
			return make([]engine.Move, pos.Drawn()), pos.Drawn() <= c.drawn
		}})
		if got.Found != (c.drawn >= 0) || got.After != c.after || len(got.Line) > max(c.drawn, 0) || searches > 8 {
			t.Errorf("%s: got %+v in %d searches, want move %d", name, got, searches, c.after)
		}
	}
}
