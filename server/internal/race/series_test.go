package race

import (
	"bytes"
	"fmt"
	"testing"

	"fortyrace/server/protocol"
)

// wonByBen returns a finished race that has given ben a win and two points.
func wonByBen(t *testing.T) *table {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat")
	tb.play("ben", "t2-f")
	tb.must(act("ann", protocol.End{}))
	return tb
}

func TestTheSeriesScoreWaitsForSomeoneWhoLeaves(t *testing.T) {
	leave, again := act("ben", protocol.Leave{}), act("ann", protocol.Rematch{})
	start, end := act("ann", protocol.Start{}), act("ann", protocol.End{})
	for name, commands := range map[string][]Command{
		"at the finish":       {leave},
		"before a rematch":    {leave, again},
		"in the lobby":        {again, leave},
		"twice":               {again, leave, joining("ben"), leave},
		"for a whole race":    {again, leave, start, end, again},
		"while only watching": {again, act("ben", protocol.Sit{Watching: true}), start, leave},
	} {
		tb := wonByBen(t)
		tb.must(append(commands, joining("ben"))...)
		if m := tb.Member("ben"); m.wins != 1 || m.points != 2 || len(tb.departed) != 0 {
			t.Errorf("after leaving %s, ben has %d wins and %d points, and the room keeps %v", name, m.wins, m.points, tb.departed)
		}
		tb.checkLog()
	}

	tb := wonByBen(t)
	tb.must(again, leave, start, end)
	back := tb.restored()
	if back.join("ben"); back.Member("ben").points != 2 {
		t.Errorf("a restored room gives ben %d points", back.Member("ben").points)
	}
}

func TestAReturnThatWasStoredWithoutAScoreStillFoldsToNone(t *testing.T) {
	tb := wonByBen(t)
	tb.must(act("ann", protocol.Rematch{}), act("ben", protocol.Leave{}), joining("ben"))
	old := bytes.Replace(tb.log, []byte(`"plays":true,"wins":1,"points":2`), []byte(`"plays":true`), 1)
	if s := must(fold(old)); s.Member("ben").points != 0 || len(s.departed) != 0 {
		t.Errorf("ben has %d points, and the room keeps %v", s.Member("ben").points, s.departed)
	}
}

func TestARoomKeepsOnlySoManyScoresAndNoneOfSomeoneRemoved(t *testing.T) {
	tb := wonByBen(t)
	if tb.must(act("ann", protocol.Remove{Player: "ben"}), act("ann", protocol.Rematch{})); len(tb.departed) != 0 {
		t.Errorf("the room keeps %v", tb.departed)
	}
	var kept keptScores
	for i := range maxMembers + 1 {
		kept = tb.keepScore(kept, &Member{ID: fmt.Sprint(i), points: 1})
	}
	if len(kept) != maxMembers || kept.of("0").Points != 0 || kept.of("1").Points != 1 {
		t.Errorf("%d scores are kept, from %v", len(kept), kept[0])
	}
}
