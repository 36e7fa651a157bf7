package race

import (
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// botRace starts a race of two bots, whose host watches.
func botRace(t *testing.T, preset protocol.Preset) (tb *table, first, second string) {
	tb = newTable(t, choose(t, protocol.Choices{CountdownSeconds: new(0), Preset: &preset}), "ann")
	tb.must(act("ann", protocol.Sit{Watching: true}))
	tb.refuses(starts, protocol.WrongPhase)
	tb.must(act("ann", protocol.AddBot{Strength: protocol.Hard}), act("ann", protocol.AddBot{Strength: protocol.Easy}), starts)
	tb.wantPhase(protocol.Racing)
	return tb, tb.Members[1].ID, tb.Members[2].ID
}

func TestBotsAloneRaceUntilTheLastIsDone(t *testing.T) {
	tb, first, second := botRace(t, protocol.Strict)
	tb.must(Plan{first, 1, 0, []engine.Move{engine.Draw}}, Plan{second, 1, 0, nil})
	tb.disconnect("ann")
	tb.wait(5 * time.Minute)
	tb.wantPhase(protocol.Racing)
	if w := tb.Watched(tb.Member(first)); w.Held || len(w.Board.Waste) != 1 {
		t.Errorf("a spectator sees %+v", w)
	}
	tb.must(Plan{first, 1, 1, nil})
	if room := tb.view(); room.EndReason != protocol.ReasonAllDone || len(room.Standings) != 2 {
		t.Errorf("the room is %+v", room)
	}
	tb.checkLog()
}

func TestAPasserByDoesNotEndARaceOfBots(t *testing.T) {
	tb, _, _ := botRace(t, protocol.Friendly)
	tb.join("ben", "cat")
	tb.must(act("ben", protocol.Resign{}), act("cat", protocol.Resign{}))
	tb.wait(5 * time.Minute)
	tb.wantPhase(protocol.Racing)
}

func TestTheHostCanEndEvenAStrictRaceOfBots(t *testing.T) {
	tb, _, _ := botRace(t, protocol.Strict)
	tb.must(act("ann", protocol.End{}))
	tb.wantPhase(protocol.Finished)
}
