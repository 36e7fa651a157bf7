package advice

import (
	"context"
	"slices"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func unlucky(engine.Position, int) ([]engine.Move, protocol.Cause) { return nil, protocol.CauseLuck }

// easyWin returns a deal that the player that doesn't peek wins quickly, and that win.
func easyWin(t *testing.T) (engine.Record, []engine.Move) {
	rules := engine.Rules{Decks: 1, Columns: 13, Rows: 3, Passes: 1}
	pos, _ := engine.NewPosition(rules, engine.Deal(rules, 1))
	line, cause := playerWith(t.Context(), func() {})(pos, 0)
	if cause != protocol.CauseSlip || !isWin(pos, line) {
		t.Fatalf("the player gives %q with %v", cause, line)
	}
	return engine.Record{Variant: engine.VariantOf(rules), Seed: 1}, line
}

func TestAMoveThatTheWinMakesTooIsNeverBlamed(t *testing.T) {
	record, line := easyWin(t)
	// This solver misses every win but that from the deal.
	onlyAtDeal := func(path []checkpoint) searcher {
		return searcher{playOut: unlucky, solve: func(pos engine.Position, _ int64) ([]engine.Move, bool) { return line, pos == path[0].pos }}
	}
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
		if f := lastWin(path, onlyAtDeal(path)); f.After != i+1 || f.Moment != nil || !isWin(path[i+1].pos, f.Line) {
			t.Fatalf("the review of %v is %+v with %+v", record.Moves, f, f.Moment)
		}
	}
	if reordered == 0 {
		t.Error("no two moves could change places")
	}
}

func TestAMomentIsASlipOnlyIfThePlayerThatDoesNotPeekWinsFromIt(t *testing.T) {
	record, line := easyWin(t)
	// The game goes wrong by drawing over a card that the win plays from the waste.
	at := slices.IndexFunc(line, func(m engine.Move) bool { from, _ := m.Piles(); return from == engine.Waste })
	record.Moves = slices.Concat(line[:at], []engine.Move{engine.Draw, engine.Draw, engine.Undo, engine.Undo, engine.Draw})
	path, _ := standingPath(record)
	for _, cause := range []protocol.Cause{protocol.CauseSlip, protocol.CauseLuck, ""} {
		f := lastWin(path, searcher{
			solve: func(pos engine.Position, _ int64) ([]engine.Move, bool) { return line, pos == path[0].pos },
			playOut: func(pos engine.Position, seen int) ([]engine.Move, protocol.Cause) {
				if pos != path[at].pos || seen != pos.Drawn()+2 {
					t.Errorf("the player has seen %d cards, and plays from %+v", seen, pos.Board())
				}
				return line[at:], cause
			},
		})
		want := protocol.Moment{Played: "draw", Better: line[at].String(), Reason: Reasons(path[at].pos, line[at:])[0], Home: path[at].pos.Home(), Cause: cause}
		if f.After != at+4 || f.Moment == nil || *f.Moment != want {
			t.Errorf("the review is %+v with %+v, want %+v", f, f.Moment, want)
		}
	}
}

func TestAPlayerThatGivesUpMeansBadLuckUnlessItWasCutShort(t *testing.T) {
	// With the whole stock buried in the waste, four short columns can't win.
	rules := engine.Rules{Decks: 1, Columns: 4, Rows: 5, Passes: 1}
	game, _ := engine.Record{Variant: engine.VariantOf(rules), Seed: 1, Moves: slices.Repeat([]engine.Move{engine.Draw}, 32)}.Verify()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	for _, want := range []protocol.Cause{protocol.CauseLuck, ""} {
		if _, cause := playerWith(ctx, func() {})(game.Position(), game.Seen()); cause != want {
			t.Errorf("the cause is %q, want %q", cause, want)
		}
		cancel()
	}
}
