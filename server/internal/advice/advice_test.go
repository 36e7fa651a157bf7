package advice

import (
	"context"
	"errors"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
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

func TestALimiterTurnsAwayThoseItHasNoRoomOrTimeFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l, waited := newLimiter(1, 1, time.Second), make(chan error)
		wait := func() {
			go func() { waited <- l.acquire(t.Context()) }()
			synctest.Wait()
		}
		if err := l.acquire(t.Context()); err != nil {
			t.Fatal(err)
		}
		wait()
		began := time.Now()
		if err := l.acquire(t.Context()); !errors.Is(err, errBusy) || time.Since(began) != 0 {
			t.Errorf("a full limiter gave %v after %v", err, time.Since(began))
		}
		if err := <-waited; !errors.Is(err, errBusy) || time.Since(began) != time.Second {
			t.Errorf("waiting gave %v after %v", err, time.Since(began))
		}
		wait()
		if l.release(); <-waited != nil {
			t.Error("the next in line didn't get its turn")
		}
	})
}

func TestBotsAndCachedAnswersDoNotWaitForSearches(t *testing.T) {
	a, calls := New(nil), 0
	ask := func(question string) error {
		_, err := a.search(t.Context(), question, func(context.Context) Finding { calls++; return Finding{} })
		return err
	}
	if err := ask("known"); err != nil {
		t.Fatal(err)
	}
	for _, l := range []limiter{a.searches, a.hints} {
		for range cap(l.admitted) {
			l.admitted <- struct{}{}
		}
	}
	if known, other := ask("known"), ask("other"); known != nil || !errors.Is(other, errBusy) || calls != 1 {
		t.Errorf("with the limiter full, a known question gave %v and another %v, after %d searches", known, other, calls)
	}
	if moves, err := a.Plan(t.Context(), dealt(t, 1), protocol.Easy); len(moves) == 0 || err != nil {
		t.Errorf("a bot got %v, %v", moves, err)
	}
}

func TestWorkThatIsCutShortIsNeitherCachedNorAResignation(t *testing.T) {
	a := New(nil)
	ctx, cancel := context.WithCancel(t.Context())
	if _, err := a.search(ctx, "q", func(context.Context) Finding { cancel(); return Finding{} }); err == nil {
		t.Error("a cancelled search has an answer")
	}
	if f, _ := a.search(t.Context(), "q", func(context.Context) Finding { return Finding{Found: true} }); !f.Found {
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
		got := lastWin(path, func(pos engine.Position, _ int64) ([]engine.Move, bool) {
			searches++
			return make([]engine.Move, pos.Drawn()), pos.Drawn() <= c.drawn
		})
		if got.Found != (c.drawn >= 0) || got.After != c.after || len(got.Line) > max(c.drawn, 0) || searches > 8 {
			t.Errorf("%s: got %+v in %d searches, want move %d", name, got, searches, c.after)
		}
	}
}
