package race

import (
	"testing"
	"time"

	"fortyrace/server/protocol"
)

// restored returns the room as it comes back once its log has expired.
func (tb *table) restored() *table {
	s, entries, err := Restore(tb.SavedForm())
	if err != nil {
		tb.t.Fatal(err)
	}
	return &table{State: s, t: tb.t, now: tb.now, log: Encode(nil, entries), seed: tb.seed}
}

func TestARestoredRoomGoesOnAsTheRoomWouldHave(t *testing.T) {
	for seed := range 14 {
		tb := finishedAtRandom(t, seed)
		tb.must(joining("eve"), act("ann", protocol.Remove{Player: "eve"}), act("cat", protocol.Leave{}), act("ann", protocol.HandOver{Player: "ben"}))
		tb.disconnect("ann", "ben", "dan")
		back := tb.restored()
		for i, step := range []func(*table){
			func(tb *table) { tb.wait(7 * 24 * time.Hour) },
			func(tb *table) { tb.refuses(joining("eve"), protocol.Forbidden) },
			func(tb *table) { tb.join("ann"); tb.wait(time.Minute) },
			func(tb *table) { tb.refuses(tb.move("ann", "draw"), protocol.NotRacing) },
			func(tb *table) { tb.join("ben", "fay") },
			func(tb *table) { tb.must(act("ann", protocol.Rematch{SameDeal: seed%2 == 0})) },
			func(tb *table) { tb.must(act("ben", protocol.Start{})) },
		} {
			var seen [2][]any
			for world, tb := range []*table{tb, back} {
				step(tb)
				seen[world] = append(seen[world], tb.view())
				for _, m := range tb.Members {
					if _, dealt := tb.Shown(m); dealt {
						seen[world] = append(seen[world], tb.Watched(m))
					}
				}
			}
			if got, want := asJSON(t, seen[1]), asJSON(t, seen[0]); got != want {
				t.Fatalf("seed %d, step %d: restored, the room is\n%s\nbut it would have been\n%s", seed, i, got, want)
			}
			back.checkLog()
		}
		back.wantPhase(protocol.Racing)
	}
}

func TestAFinishedRoomIsSavedAgainAfterEachChangeThatMatters(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben")
	tb.must(act("ann", protocol.End{}))
	if _ = tb.decide(Presence{Player: "ben", Conn: "conn-ben"}); !tb.Saved() {
		t.Error("going offline is not worth saving")
	}
	_ = tb.decide(act("ann", protocol.Rename{Name: "Anna"}))
	renamed := tb.Version
	_ = tb.decide(act("ann", protocol.Remove{Player: "ben"}))
	if _ = tb.decide(Saved{1, renamed}); tb.Saved() || len(tb.Tasks(tb.now)) != 1 {
		t.Error("a change that came during a save counts as saved")
	}
	if _, again := tb.Result(); again {
		t.Error("the result would be archived again")
	}
	if tb.must(Tick{}); !tb.Saved() || tb.Due(0) != 0 {
		t.Errorf("the room is still due at %d", tb.Due(0))
	}
}

func TestARematchWaitsUntilTheResultIsSafe(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	_ = tb.decide(act("ann", protocol.Resign{}))
	if _ = tb.decide(act("ann", protocol.Rematch{})); tb.Closed {
		t.Fatal("the log closed with its result unsaved")
	}
	if tb.must(Tick{}); tb.Race != 2 || tb.result == nil {
		t.Errorf("after saving, this is race %d", tb.Race)
	}
}
