package race

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

var friendlyAndFair = protocol.Choices{Boards: new(protocol.FairBoards)}

func TestBoardsFollowThePresetUntilTheyAreChosen(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{}), "ann", "ben")
	for _, step := range []struct {
		choices protocol.Choices
		want    protocol.Boards
	}{
		{protocol.Choices{}, "live"},
		{strict, "fair"},
		{protocol.Choices{Boards: new(protocol.Boards(" Live"))}, "live"},
		{protocol.Choices{Boards: new(protocol.FairBoards)}, "fair"},
		{protocol.Choices{Preset: new(protocol.Friendly)}, "fair"},
		{protocol.Choices{Boards: new(protocol.Boards(""))}, "live"},
	} {
		tb.must(act("ann", protocol.Configure{Choices: step.choices}))
		if got := tb.view().Settings.Boards; got != step.want {
			t.Fatalf("after %s the boards are %q, want %q", asJSON(t, step.choices), got, step.want)
		}
	}
	tb.refuses(act("ann", protocol.Configure{Choices: protocol.Choices{Boards: new(protocol.Boards("late"))}}), protocol.BadRequest)
	tb.refuses(act("ben", protocol.Configure{Choices: friendlyAndFair}), protocol.NotHost)
	tb.checkLog()
}

func TestPublicRoomsAndSealedDealsHaveFairBoards(t *testing.T) {
	sealed := SoloSetup(engine.Variants()[0], nil)
	sealed.SealedUntil = time.Hour.Milliseconds()
	for _, setup := range []Setup{PublicSetup(engine.Variants()[0]), sealed} {
		tb := newTable(t, setup, "ann")
		tb.refuses(act("ann", protocol.Configure{Choices: protocol.Choices{Boards: new(protocol.LiveBoards)}}), protocol.Forbidden)
		if got := tb.view().Settings.Boards; got != protocol.FairBoards {
			t.Errorf("the boards of %+v are %q", setup, got)
		}
	}
}

func TestAStrictRaceMayHaveLiveBoards(t *testing.T) {
	tb := racing(t, protocol.Choices{Preset: new(protocol.Strict), Boards: new(protocol.LiveBoards)}, "ann", "ben")
	tb.play("ann", "draw")
	if w := tb.Watched(tb.Member("ann")); w.Held || w.HeldBy != nil || len(w.Board.Waste) != 1 {
		t.Errorf("a spectator sees %+v", w)
	}
	tb.refuses(tb.move("ann", "undo"), protocol.UndoNotAllowed)
}

func TestFairBoardsLastTheRaceAndKeepLatecomersOutOfIt(t *testing.T) {
	tb := racing(t, friendlyAndFair, "ann", "ben")
	tb.refuses(act("ann", protocol.Configure{Choices: protocol.Choices{Boards: new(protocol.LiveBoards)}}), protocol.WrongPhase)
	if tb.join("cat"); tb.Member("cat").Playing {
		t.Error("someone who could have watched the boards has joined the race")
	}
	tb.must(act("ann", protocol.End{}))
	if got := tb.result.View(false, tb.now).Settings.Boards; got != protocol.FairBoards {
		t.Errorf("the result's boards are %q", got)
	}
}

func TestAHeldBoardNamesThoseWhoHaveNotDrawnItsNextCard(t *testing.T) {
	tb := racing(t, friendlyAndFair, "ann", "ben", "cat")
	want := func(ids ...string) {
		t.Helper()
		if w := tb.Watched(tb.Member("ann")); !slices.Equal(w.HeldBy, ids) || w.Held != (ids != nil) {
			t.Fatalf("the board is held by %v, want %v", w.HeldBy, ids)
		}
	}
	tb.play("ann", "draw draw")
	want("ben", "cat")
	tb.play("ben", "draw", "undo")
	want("cat")
	tb.play("cat", "draw draw")
	want("ben")
	tb.must(act("ben", protocol.Resign{}))
	want()
}

func TestAFriendlyRaceWaitsForAnAbsenteeUntilItsHostRemovesThem(t *testing.T) {
	tb := racing(t, friendlyAndFair, "ann", "ben")
	tb.play("ann", "draw")
	tb.disconnect("ben")
	if tb.wait(2 * idleLimit * time.Millisecond); !tb.Watched(tb.Member("ann")).Held {
		t.Fatal("going offline would show Ben the coming cards")
	}
	if tb.must(act("ann", protocol.Remove{Player: "ben"})); tb.Watched(tb.Member("ann")).Held {
		t.Error("Ben still holds the board")
	}
	tb.wantPhase(protocol.Racing)
}

// The hub sends a board again only when its Shown changes.
func TestAWatchedBoardChangesOnlyWithItsShown(t *testing.T) {
	for seed := range 20 {
		r := rand.New(rand.NewPCG(uint64(seed), 6))
		tb := handicappedRace(t, wonGame(wonVariants[0]), withFairBoards(seed, protocol.Choices{}), []int{0, 0, seed / 2})
		type key struct {
			player string
			Shown
		}
		sent := map[key]string{}
		randomRace(tb, r, 60, func() {
			for _, m := range tb.Members {
				shown, _ := tb.Shown(m)
				frame := asJSON(t, tb.Watched(m))
				if before, ok := sent[key{m.ID, shown}]; ok && before != frame {
					t.Fatalf("seed %d: %+v stands for both\n%s\nand\n%s", seed, shown, before, frame)
				}
				sent[key{m.ID, shown}] = frame
			}
		})
	}
}

func TestABoardThatManyHoldIsSentAgainOnlyAsTheLastOfThemDraw(t *testing.T) {
	names := make([]string, 30)
	for i := range names {
		names[i] = fmt.Sprint("racer", i)
	}
	tb, seen := racing(t, strict, names...), map[Shown]bool{}
	for _, name := range names[:len(names)-1] {
		tb.play(name, "draw")
		shown, _ := tb.Shown(tb.Member(names[0]))
		seen[shown] = true
	}
	if len(seen) != protocol.MaxHeldByFollowed+1 {
		t.Errorf("the board was sent %d times", len(seen))
	}
}
