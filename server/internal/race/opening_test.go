package race

import (
	"bytes"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

var earlierTurns = []string{"t2-f", "draw draw", "t2-f t2-f undo", "draw"}

// carriedOn returns a room that carries on a game of earlierTurns.
func carriedOn(t testing.TB) *table {
	first := racing(t, protocol.Choices{}, "ann")
	first.wait(time.Minute)
	first.play("ann", earlierTurns...)
	first.must(act("ann", protocol.Resign{}))
	open := must(CarryOn(first.result, "ann", first.now))
	open.Code, open.WatchCode, open.Host = "CODE", "WATCH", person("ann")
	tb := &table{State: &State{}, t: t, now: first.now}
	tb.must(open, joining("ann"))
	return tb
}

func TestAGameThatOpensFromMovesIsOneWhoseMovesCameAtTheDeal(t *testing.T) {
	opened := carriedOn(t)
	played := &table{State: &State{}, t: t, now: opened.now}
	played.must(Open{Code: "CODE", WatchCode: "WATCH", Setup: opened.Setup, Deal: opened.deal, Host: person("ann"), Start: true}, joining("ann"))
	played.play("ann", earlierTurns...)
	if entries := bytes.Count(opened.log, []byte("\n")); entries != bytes.Count(played.log, []byte("\n"))-len(earlierTurns)+1 {
		t.Errorf("the opening should be one entry in\n%s", opened.log)
	}

	resend := Play{"ann", "conn-ann", protocol.Move{Seq: 2, Moves: []string{"draw", "draw"}}, 100}
	for _, step := range []func(*table){
		func(tb *table) { tb.must(resend) },
		func(tb *table) { tb.wait(time.Second); tb.play("ann", "undo", "t2-f") },
		func(tb *table) { tb.play("ann", "restart") },
		func(tb *table) { _ = tb.decide(act("ann", protocol.Resign{})) },
	} {
		step(opened)
		step(played)
		opened.checkLog()
		if got, want := asJSON(t, everything(opened.State, opened.now)), asJSON(t, everything(played.State, played.now)); got != want {
			t.Fatalf("opened from moves, the room is\n%s\nbut played, it is\n%s", got, want)
		}
	}
	if r, _ := opened.Result(); r.Members[0].Opening != len(earlierTurns) || r.Kind != result.Practice {
		t.Errorf("the result is %+v", r)
	}
}

func TestAnOpeningWithAnIllegalMoveIsRefused(t *testing.T) {
	turns := []result.Turn{{Moves: []engine.Move{engine.Draw, engine.Transfer(engine.Column(0), engine.Home)}}}
	if _, err := NewOpening(SoloSetup(engine.Variants()[0], nil), aces, turns, 0); err == nil {
		t.Error("it was accepted")
	}
}
