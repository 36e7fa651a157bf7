package race

import (
	"testing"

	"fortyrace/server/protocol"
)

func TestAProgramKeepsItsLabelAndIsAPersonInEveryRule(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{CountdownSeconds: new(0)}), "ann")
	tb.must(Join{Person{"pam", "pam", true}, "conn-pam", "server"}, act("pam", protocol.Rename{Name: "Pam"}), act("ann", protocol.Start{}))
	tb.play("pam", "t2-f")
	tb.must(act("ann", protocol.Resign{}))
	tb.wantPhase(protocol.Racing) // A bot would keep no race open.
	tb.must(act("pam", protocol.Resign{}))
	restored, _, err := Restore(tb.SavedForm())
	if err != nil {
		t.Fatal(err)
	}
	finished := []protocol.Room{tb.view(), tb.result.View(false, tb.now), restored.View(Viewer{}, tb.now)}
	for _, room := range finished {
		if first := room.Standings[0]; !first.Program || first.Bot != "" || room.Standings[1].Program {
			t.Errorf("the standings are %+v", room.Standings)
		}
	}
	tb.must(act("ann", protocol.Rematch{}))
	for _, room := range append(finished, tb.view()) {
		if room.Players[0].Program || !room.Players[1].Program {
			t.Errorf("the players are %+v", room.Players)
		}
	}
}
