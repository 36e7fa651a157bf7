package race

import (
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// lateChange is a solo game with a move that is legal only when building by suit, and a change of its rules.
func lateChange(t *testing.T, edit func(*engine.Rules)) (*table, func() Configure) {
	tb := racing(t, protocol.Choices{Seats: new(1), Seed: new("83")}, "ann")
	tb.play("ann", "t2-f t2-f t2-f")
	rules := tb.Variant.Rules
	edit(&rules)
	choices := protocol.Choices{Rules: &rules}
	return tb, func() Configure {
		return Configure{act("ann", protocol.Configure{Choices: choices}), tb.ReplayFor(choices)}
	}
}

func TestAChangeOfRulesUsesTheReplayThatCameWithIt(t *testing.T) {
	tb, prepare := lateChange(t, func(r *engine.Rules) { r.Passes++ })
	change := prepare()
	if tb.must(change); tb.dealt != change.Replay.dealt {
		t.Error("the game was replayed again")
	}
	tb.checkLog()
}

func TestAReplayIsMadeAgainIfTheGameHasMovedOn(t *testing.T) {
	tb, prepare := lateChange(t, func(r *engine.Rules) { r.Passes++ })
	change := prepare()
	tb.play("ann", "t2-t6")
	tb.must(change)
	tb.play("ann", "undo", "t2-t6")
	tb.checkLog()

	tb, prepare = lateChange(t, func(r *engine.Rules) { r.Build = engine.ByAlternate })
	if change = prepare(); change.Replay.err != nil {
		t.Fatal(change.Replay.err)
	}
	tb.play("ann", "t2-t6")
	tb.refuses(change, protocol.IllegalMove)
}
