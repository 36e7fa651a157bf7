package race

import (
	"testing"

	"fortyrace/server/protocol"
)

// hint asks for a hint in a player's position, as the API does.
func (tb *table) hint(player string) Hint {
	_, hint, _ := tb.MayHint(player)
	return hint
}

func (tb *table) wantHints(player string, want int) {
	tb.t.Helper()
	if got := tb.view().Players[tb.index(player)].Hints; got != want {
		tb.t.Fatalf("%s has taken %d hints, want %d", player, got, want)
	}
}

func TestEachPlayerHasTheirOwnHintsAndPaysOnceForAPosition(t *testing.T) {
	tb := racing(t, protocol.Choices{HintsEach: new(2)}, "ann", "ben")
	before := tb.RoomVersion
	tb.must(tb.hint("ann"), tb.hint("ann"))
	if tb.wantHints("ann", 1); tb.RoomVersion == before {
		t.Error("nobody is told of the hint")
	}
	tb.play("ann", "t2-f")
	tb.must(tb.hint("ann"))
	tb.play("ann", "t2-f")
	tb.refuses(tb.hint("ann"), protocol.Forbidden)

	for _, back := range []string{"undo", "restart", "t2-f"} {
		tb.play("ann", back)
		tb.join("ann")
		tb.must(tb.hint("ann"))
	}
	tb.must(tb.hint("ben"))
	tb.wantHints("ann", 2)
	tb.wantHints("ben", 1)
	tb.checkLog()

	late := tb.hint("ben")
	tb.must(act("ann", protocol.End{}))
	if shown := tb.result.View(false, tb.now); shown.Standings[0].Hints != 2 || shown.Players[0].Hints != 2 || shown.Settings.HintsEach != 2 {
		t.Errorf("the result is %+v", shown)
	}
	tb.must(act("ann", protocol.Rematch{SameDeal: true}), act("ben", protocol.Rematch{}))
	tb.refuses(late, protocol.NotRacing)
	tb.must(tb.hint("ann"))
	tb.wantHints("ann", 1)
}

func TestOfTwoHintsAskedAtOnceOnlyOneGetsTheLast(t *testing.T) {
	tb := racing(t, protocol.Choices{HintsEach: new(1)}, "ann")
	first := tb.hint("ann")
	tb.play("ann", "draw")
	second := tb.hint("ann")
	tb.must(first)
	tb.refuses(second, protocol.Forbidden)
}

func TestTheChoicesAboutHints(t *testing.T) {
	three := choose(t, protocol.Choices{HintsEach: new(3)})
	for name, c := range map[string]struct {
		choices protocol.Choices
		hints   bool
		each    int
		refused bool
	}{
		"nothing":            {hints: true, each: 3},
		"none each":          {choices: protocol.Choices{HintsEach: new(0)}},
		"unlimited":          {choices: protocol.Choices{UnlimitedHints: true}, hints: true},
		"off":                {choices: protocol.Choices{Hints: new(false)}, each: 3},
		"strict":             {choices: strict, each: 3},
		"strict with none":   {choices: protocol.Choices{Preset: strict.Preset, HintsEach: new(0)}},
		"strict with some":   {choices: protocol.Choices{Preset: strict.Preset, HintsEach: new(1)}, refused: true},
		"on with none":       {choices: protocol.Choices{Hints: new(true), HintsEach: new(0)}, refused: true},
		"limited, unlimited": {choices: protocol.Choices{HintsEach: new(1), UnlimitedHints: true}, refused: true},
		"negative":           {choices: protocol.Choices{HintsEach: new(-1)}, refused: true},
		"too many":           {choices: protocol.Choices{HintsEach: new(protocol.MaxHintsEach + 1)}, refused: true},
	} {
		got, err := three.with(c.choices)
		if (err != nil) != c.refused || err == nil && (got.Settings.Hints != c.hints || got.Settings.HintsEach != c.each) {
			t.Errorf("%s gives %+v, %v", name, got.Settings, err)
		}
	}
}

func TestARaceWithLimitedHintsKeepsItsLimitAndClosesItsDealToTheSolver(t *testing.T) {
	tb := racing(t, protocol.Choices{HintsEach: new(3)}, "ann", "ben")
	tb.refuses(act("ann", protocol.Configure{Choices: protocol.Choices{UnlimitedHints: true}}), protocol.WrongPhase)
	if tb.MaySolve(aces) == nil || tb.MaySolve(aces+1) != nil || racing(t, protocol.Choices{}, "ann").MaySolve(aces) != nil {
		t.Error("the solver is closed to the wrong deals")
	}
}
