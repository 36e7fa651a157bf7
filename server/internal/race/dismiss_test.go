package race

import (
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestADismissedRacerPlaysOutTheirRoundAndNoMore(t *testing.T) {
	tb := &table{State: &State{}, t: t, now: 1_700_000_000_000, seed: aces}
	open := must(OpenNight(protocol.NewNight{Name: "Friday", StartsAt: tb.now + time.Hour.Milliseconds(), Rounds: 3, Group: "club", MembersOnly: true}, tb.now))
	open.Code, open.WatchCode, open.Host = "CODE", "WATCH", person("host")
	tb.must(open)
	tb.join("ann", "ben", "cat", "dan")
	if tb.must(Dismiss{[]string{"nobody", "dan"}}); tb.Member("dan") != nil || tb.Banned("dan") {
		t.Fatalf("dismissed before the night, Dan is %+v", tb.Member("dan"))
	}

	tb.nextRound(time.Hour)
	tb.must(Dismiss{[]string{"ben"}}, Dismiss{[]string{"cat"}}, joining("ben"))
	if tb.score("ben", 3); !tb.Member("ben").Left {
		t.Error("Ben has finished, and keeps his seat")
	}
	tb.score("ann", 2)
	tb.play("cat", "t2-f")
	tb.must(act("cat", protocol.Resign{}))
	tb.wantScores("ben 100, ann 50, cat 0")
	if tb.nextRound(aBreak); tb.Member("ben") != nil || tb.Member("cat") != nil {
		t.Errorf("the next round has %+v", tb.view().Players)
	}
	tb.checkLog()
}
