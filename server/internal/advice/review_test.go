package advice

import (
	"context"
	"errors"
	"os"
	"reflect"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/fair"
	"fortyrace/server/protocol"
)

func unlucky(engine.Position, int) ([]engine.Move, bool) { return nil, false }

// recordedWin returns a deal and a win of it from a file, so that no test depends on how the solver plays.
func recordedWin(t *testing.T) (engine.Record, []engine.Move) {
	text, err := os.ReadFile("../../../engine/testdata/won/forty-and-eight.txt")
	record, unreadable := engine.ParseRecord(text)
	if err := errors.Join(err, unreadable); err != nil {
		t.Fatal(err)
	}
	return record, record.Moves
}

// solvingOnly is a solver that misses every win but the one given.
func solvingOnly(from engine.Position, line []engine.Move) solveFunc {
	return func(pos engine.Position, _ int64) ([]engine.Move, bool) { return line, pos == from }
}

func TestAMoveThatTheWinMakesTooIsNeverBlamed(t *testing.T) {
	record, line := recordedWin(t)
	reordered := 0
	for i := range 30 {
		record.Moves = slices.Concat(line[:i], line[i+1:i+2])
		game, err := record.Verify()
		if err != nil || line[i] == line[i+1] || !isWin(game.Position(), slices.Concat(line[i:i+1], line[i+2:])) {
			record.Moves = line[:i+1]
		} else {
			reordered++
		}
		path, _ := standingPath(record)
		if f := lastWin(path, searcher{solvingOnly(path[0].pos, line), unlucky}); f.After != i+1 || f.Moment != nil || !isWin(path[i+1].pos, f.Line) {
			t.Fatalf("the review of %v is %+v with %+v", record.Moves, f, f.Moment)
		}
	}
	if reordered == 0 {
		t.Error("no two moves could change places")
	}
}

// buriedCard returns the path of a game that goes wrong at an index, by drawing over a card that its win plays from the waste.
func buriedCard(t *testing.T) (path []checkpoint, line []engine.Move, at int) {
	record, line := recordedWin(t)
	at = slices.IndexFunc(line, func(m engine.Move) bool { from, _ := m.Piles(); return from == engine.Waste })
	record.Moves = slices.Concat(line[:at], []engine.Move{engine.Draw, engine.Draw, engine.Undo, engine.Undo, engine.Draw})
	path, _ = standingPath(record)
	return path, line, at
}

func TestAMomentIsASlipOnlyIfThePlayerThatDoesNotPeekWinsFromIt(t *testing.T) {
	path, line, at := buriedCard(t)
	for _, cause := range []protocol.Cause{protocol.CauseSlip, protocol.CauseLuck} {
		f := lastWin(path, searcher{solvingOnly(path[0].pos, line), func(pos engine.Position, seen int) ([]engine.Move, bool) {
			if pos != path[at].pos && pos != path[at+1].pos || seen != path[at].pos.Drawn()+2 {
				t.Errorf("the player has seen %d cards, and plays from %+v", seen, pos.Board())
			}
			return line[at:], cause == protocol.CauseSlip && pos == path[at].pos
		}})
		want := protocol.Moment{Played: "draw", Better: line[at].String(), Reason: Reasons(path[at].pos, line[at:])[0], Home: path[at].pos.Home(), Cause: cause}
		if f.After != at+4 || f.Moment == nil || *f.Moment != want {
			t.Errorf("the review is %+v with %+v, want %+v", f, f.Moment, want)
		}
	}
}

func TestAMoveAfterWhichThePlayerStillWinsIsNoSlip(t *testing.T) {
	path, line, at := buriedCard(t)
	f := lastWin(path, searcher{solvingOnly(path[0].pos, line), func(engine.Position, int) ([]engine.Move, bool) { return line[at:], true }})
	if f.After != at+5 || f.Moment != nil {
		t.Errorf("the review is %+v with %+v", f, f.Moment)
	}
}

func TestAReviewsWorkIsBoundedHoweverOftenTheMomentMoves(t *testing.T) {
	path, _ := standingPath(engine.Record{Variant: variant, Seed: 1, Moves: slices.Repeat([]engine.Move{engine.Draw}, 60)})
	line, searches, games := []engine.Move{engine.Draw}, 0, 0
	f := lastWin(path, searcher{
		func(pos engine.Position, _ int64) ([]engine.Move, bool) { searches++; return line, pos == path[0].pos },
		func(engine.Position, int) ([]engine.Move, bool) { games++; return line, true },
	})
	if searches > maxProbes || games > 2*maxRounds || f.Moment == nil || f.Moment.Cause != "" {
		t.Errorf("after %d searches and %d games the moment is %+v", searches, games, f.Moment)
	}
}

func TestTheBetterMoveIsThatOfTheCardWhichADrawBuried(t *testing.T) {
	record, line := recordedWin(t)
	// The win is made to begin with another move, which could as well come second.
	for at := range line[1:] {
		first, _ := line[at].Piles()
		second, _ := line[at+1].Piles()
		record.Moves = slices.Concat(line[:at], []engine.Move{engine.Draw})
		path, err := standingPath(record)
		win := slices.Concat(line[at+1:at+2], line[at:at+1], line[at+2:])
		if err != nil || first != engine.Waste || second == 0 || second == engine.Waste || !isWin(path[at].pos, win) {
			continue
		}
		f := lastWin(path[at:], searcher{solvingOnly(path[at].pos, win), unlucky})
		if f.Moment == nil || f.Moment.Better != line[at].String() || !slices.Equal(f.Line, line[at:]) {
			t.Errorf("the review is %+v with %+v, want %v first", f, f.Moment, line[at])
		}
		return
	}
	t.Error("no two moves could change places")
}

func TestAReviewThatRunsOutOfTimeGoesOnWhenAskedAgain(t *testing.T) {
	path, line, at := buriedCard(t)
	solve := solvingOnly(path[0].pos, line)
	playOut := func(pos engine.Position, _ int) ([]engine.Move, bool) { return line[at:], pos == path[at].pos }
	want := lastWin(path, searcher{solve, playOut})

	// Each asking has the time for one step. Any after that finds nothing, as the solver then does.
	var steps findingCache
	for asked := 1; asked < 10; asked++ {
		ctx, cancel := context.WithCancel(t.Context())
		taken := 0
		inTime := func(line []engine.Move, found bool) ([]engine.Move, bool) {
			if taken++; taken > 1 {
				cancel()
			}
			return line, found && taken == 1
		}
		f := lastWin(path, searcher{
			func(pos engine.Position, effort int64) ([]engine.Move, bool) { return inTime(solve(pos, effort)) },
			func(pos engine.Position, seen int) ([]engine.Move, bool) { return inTime(playOut(pos, seen)) },
		}.remembering(ctx, &steps))
		if cancel(); taken <= 1 {
			if asked < 3 || !reflect.DeepEqual(f, want) {
				t.Errorf("asking %d times gives %+v, want %+v", asked, f.Moment, want.Moment)
			}
			return
		}
	}
	t.Error("the review never ends")
}

func TestASearchAnswersBeforeItsRequestEndsAndSaysThatItIsUnfinished(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		a, game := New(nil, fair.NewCores()), dealt(t, 1)
		for _, limit := range []time.Duration{5 * time.Second, time.Hour} {
			ctx, cancel := context.WithTimeout(t.Context(), limit)
			f, err := a.search(ctx, "q", func(s searcher) (Finding, error) {
				time.Sleep(min(limit-answerTime, searchTimeout) + time.Millisecond)
				_, won := s.playOut(game.Position(), 0)
				return Finding{Found: won, Moment: &protocol.Moment{Cause: protocol.CauseLuck}}, nil
			})
			if cancel(); err != nil || !reflect.DeepEqual(f, Finding{Unfinished: true}) {
				t.Errorf("with %v for the request, the answer is %+v, %v", limit, f, err)
			}
		}
	})
}

func TestThePlayerThatDoesNotPeekGivesUpAGameWithoutAWin(t *testing.T) {
	// With the whole stock buried in the waste, four short columns can't win.
	rules := engine.Rules{Decks: 1, Columns: 4, Rows: 5, Passes: 1}
	game, _ := engine.Record{Variant: engine.VariantOf(rules), Seed: 1, Moves: slices.Repeat([]engine.Move{engine.Draw}, 32)}.Verify()
	if line, won := playerWith(t.Context(), func() {})(game.Position(), game.Seen()); won {
		t.Errorf("it wins by %v", line)
	}
}
