package race

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

var wonVariants = []string{"forty-and-eight", "forty-and-eight-one-pass", "lower-48", "forty-thieves", "forty-nine"}

// handicappedRace starts a race of the racers, with these head starts along a record's moves.
func handicappedRace(t *testing.T, won engine.Record, c protocol.Choices, homes []int) *table {
	c.Variant = &won.Variant.ID
	tb := lobbyWithLine(t, c, racers...)
	tb.seed, tb.drawnLine = won.Seed, lineOf(won)
	for i, player := range racers {
		tb.must(gives(player, homes[i]))
	}
	tb.must(starts)
	tb.wantPhase(protocol.Racing)
	return tb
}

// upTo cuts a record short at so many cards home.
func upTo(won engine.Record, home int) engine.Record {
	won.Moves, _ = opening(won, home)
	return won
}

func TestWithHeadStartsReorderingUndrawnCardsChangesNothingThatIsSent(t *testing.T) {
	compared := 0
	for seed := range 20 {
		r := rand.New(rand.NewPCG(uint64(seed), 3))
		homes, preset := []int{0, r.IntN(6), 1 + r.IntN(12)}, []protocol.Preset{protocol.Friendly, protocol.Strict}[seed%2]
		won := upTo(wonGame(wonVariants[seed%len(wonVariants)]), slices.Max(homes))
		var sent [2][]string
		note := func(world int, tb *table) {
			sent[world] = append(sent[world], asJSON(t, []any{everything(tb.State, tb.now), tb.replies[len(tb.replies)-1]}))
		}
		tb, drawn := handicappedRace(t, won, protocol.Choices{Preset: &preset}, homes), 0
		commands := randomRace(tb, r, 25, func() { note(0, tb) })
		for _, m := range tb.Members {
			drawn = max(drawn, m.game.Seen())
		}
		tb.checkLog()
		withStockShuffledFrom(drawn, r, func() {
			other := handicappedRace(t, won, protocol.Choices{Preset: &preset}, homes)
			if other.dealt.Position() != tb.dealt.Position() {
				compared++
			}
			for _, c := range commands {
				_ = other.try(c)
				note(1, other)
			}
		})
		if !slices.Equal(sent[0], sent[1]) {
			t.Fatalf("seed %d: what is sent depends on a card past the %d drawn", seed, drawn)
		}
	}
	if compared < 15 {
		t.Errorf("only %d pairs of worlds had different stocks, which proves little", compared)
	}
}

// The rest of the line, and the moves that a rival was given, differ between the two worlds.
func TestWhatARacerIsSentDependsOnNoMoveOfTheLineBeyondTheirOwn(t *testing.T) {
	for seed := range 20 {
		r := rand.New(rand.NewPCG(uint64(seed), 4))
		won, preset := wonGame(wonVariants[seed%len(wonVariants)]), []protocol.Preset{protocol.Friendly, protocol.Strict}[seed%2]
		homes := []int{r.IntN(20), 20 + r.IntN(40), 60 + r.IntN(44)}
		own, _ := opening(won, homes[0])
		longer := won
		longer.Moves = slices.Concat(own, []engine.Move{won.Moves[len(own)], engine.Undo}, won.Moves[len(own):])
		var sent [2]string
		for world, line := range []engine.Record{won, longer} {
			tb := handicappedRace(t, line, protocol.Choices{Preset: &preset}, homes)
			sent[world] = asJSON(t, []any{tb.Welcome(Viewer{Player: "ann"}, tb.now), tb.Dealt("ann"), tb.Counts(0), forSpectators(tb.State, tb.now)})
			if tb.MayWatch(Viewer{Player: "ann"}, tb.now) == nil || tb.MaySolve(won.Seed) == nil {
				t.Fatalf("seed %d: a racer can see another board, or ask the solver", seed)
			}
		}
		if sent[0] != sent[1] {
			t.Fatalf("seed %d: a racer or a spectator is sent\n%s\nor\n%s", seed, sent[0], sent[1])
		}
	}
}

func TestAFairBoardShowsOnlyTheDealUntilEveryRacerHasDrawnAsFarAsItsOpening(t *testing.T) {
	hidden, shown := 0, 0
	for seed := range 60 {
		r := rand.New(rand.NewPCG(uint64(seed), 5))
		won, homes := wonGame(wonVariants[seed%len(wonVariants)]), []int{0, 1 + r.IntN(10), 1 + r.IntN(103)}
		tb := handicappedRace(t, won, withFairBoards(seed, protocol.Choices{}), homes)
		check := func() {
			fair := 1000
			for _, m := range tb.Members {
				if m.Outcome == "" {
					fair = min(fair, m.game.Seen())
				}
			}
			for i, m := range tb.Members[1:] {
				_, opened := opening(won, homes[i+1])
				w := tb.Watched(m)
				atDeal := reflect.DeepEqual(w.Board, tb.dealt.Board())
				drawn := tb.dealt.Board().Stock - w.Board.Stock
				var behind []string
				for _, other := range tb.Members {
					if w.Held && other.Outcome == "" && other.game.Seen() < max(fair+1, opened.Seen()) {
						behind = append(behind, other.ID)
					}
				}
				if !slices.Equal(w.HeldBy, behind) || w.Held != (len(behind) > 0) {
					t.Fatalf("seed %d: a board is held by %v, want %v", seed, w.HeldBy, behind)
				}
				switch {
				case fair < opened.Seen() && w.Held && atDeal:
					hidden++
				case fair >= opened.Seen() && !atDeal && (w.Board.Pass > 1 || opened.Seen() <= drawn && drawn <= fair):
					shown++
				default:
					t.Fatalf("seed %d: with %d cards fair and %d in its opening, a spectator sees %+v", seed, fair, opened.Seen(), w)
				}
			}
		}
		check()
		randomRace(tb, r, 150, check)
	}
	if hidden < 500 || shown < 500 {
		t.Errorf("%d boards were hidden and %d shown, which proves little", hidden, shown)
	}
}
