package race

import (
	"bytes"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// ending is why a race ended, and how for each racer in joining order.
func ending(room protocol.Room) string {
	parts := []string{string(room.EndReason)}
	for _, p := range room.Players {
		if s := room.Standings[p.Place-1]; s.Player != p.ID || s.Reason != p.Reason {
			return fmt.Sprintf("%+v in the standings is %+v", p, s)
		}
		parts = append(parts, strings.TrimSpace(fmt.Sprint(p.Outcome, " ", p.Reason)))
	}
	return strings.Join(parts, ", ")
}

func scores(room protocol.Room) string {
	var parts []string
	for _, p := range room.Players {
		parts = append(parts, fmt.Sprintf("%s %d/%d", p.ID, p.Wins, p.Points))
	}
	return strings.Join(parts, ", ")
}

func TestEveryViewOfARaceSaysWhyItEnded(t *testing.T) {
	firstToOne := protocol.Choices{Format: new(protocol.FirstTo), Target: new(1), LastCallSeconds: new(120)}
	for want, c := range map[string]struct {
		choices protocol.Choices
		happen  func(tb *table, bot string)
	}{
		"time-limit, resigned, timeout time-limit, timeout time-limit": {happen: func(tb *table, _ string) {
			tb.must(act("ann", protocol.Resign{}))
		}},
		"host-ended, timeout host-ended, resigned left, timeout host-ended": {happen: func(tb *table, _ string) {
			tb.must(act("ben", protocol.Leave{}), act("ann", protocol.End{}))
		}},
		"last-call, cleared, timeout last-call, timeout last-call": {firstToOne, func(tb *table, _ string) {
			tb.play("ann", "t2-f")
		}},
		"all-offline, cleared, timeout all-offline, timeout all-offline": {firstToOne, func(tb *table, _ string) {
			tb.play("ann", "t2-f")
			tb.disconnect("ben")
		}},
		"all-done, resigned, resigned, timeout all-done": {happen: func(tb *table, _ string) {
			tb.must(act("ben", protocol.Resign{}), act("ann", protocol.Remove{Player: "ben"}), act("ann", protocol.Resign{}))
		}},
		"all-done, resigned, resigned removed, resigned removed": {happen: func(tb *table, bot string) {
			tb.must(act("ann", protocol.Remove{Player: "ben"}), act("ann", protocol.Remove{Player: bot}), act("ann", protocol.Resign{}))
		}},
		"all-done, resigned, timeout idle, timeout all-done": {strict, func(tb *table, _ string) {
			tb.must(act("ann", protocol.Resign{}))
		}},
	} {
		c.choices.CountdownSeconds = new(0)
		tb := newTable(t, choose(t, c.choices), "ann", "ben")
		tb.must(act("ann", protocol.AddBot{Strength: protocol.Easy}), act("ann", protocol.Start{}))
		c.happen(tb, tb.Members[2].ID)
		tb.wait(time.Hour)
		for name, room := range map[string]protocol.Room{"room": tb.view(), "result": stored(tb.result).View(false, tb.now), "restored room": tb.restored().view()} {
			if got := ending(room); got != want {
				t.Errorf("the %s says %q, want %q", name, got, want)
			}
		}
		tb.checkLog()
	}
}

func TestARacerWhoIsOutOfTheRoomIsNotMerelyOffline(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat", "dan", "eve")
	tb.must(act("ben", protocol.Resign{}), act("ann", protocol.Remove{Player: "ben"}), act("cat", protocol.Leave{}), act("dan", protocol.Leave{}), joining("dan"))
	tb.disconnect("eve")
	for i, want := range []protocol.Reason{"", protocol.ReasonRemoved, protocol.ReasonLeft, "", ""} {
		if p := tb.view().Players[i]; p.Gone != want {
			t.Errorf("%s is gone as %q, want %q", p.ID, p.Gone, want)
		}
	}
}

func TestSomeoneWithNothingHomeBeatsNobody(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat")
	tb.play("ben", "draw")
	tb.must(act("ann", protocol.Resign{}), act("ann", protocol.End{}))
	if tb.wantOrder("ann ben cat"); scores(tb.view()) != "ann 0/0, ben 0/0, cat 0/0" {
		t.Errorf("with nothing home the series is %s", scores(tb.view()))
	}

	tb = racing(t, protocol.Choices{}, "ann", "ben", "cat")
	tb.play("cat", "t2-f undo")
	if tb.must(act("ann", protocol.End{})); scores(tb.view()) != "ann 0/0, ben 0/0, cat 1/2" {
		t.Errorf("after one card the series is %s", scores(tb.view()))
	}
}

func TestCardsThatAGameOpenedWithWinNothing(t *testing.T) {
	for moves, want := range map[string]string{"draw": "ann 0/0, ben 0/0", "t2-f": "ann 1/1, ben 0/0"} {
		setup := choose(t, protocol.Choices{CountdownSeconds: new(0)})
		opening := must(NewOpening(setup, aces, []result.Turn{{Moves: []engine.Move{engine.Transfer(engine.Column(1), engine.Home)}}}, 0))
		tb := &table{State: &State{}, t: t, now: 1_700_000_000_000}
		tb.must(Open{Code: "CODE", Setup: setup, Deal: &Deal{Seed: aces}, Host: person("ann"), Start: true, Opening: opening})
		tb.join("ann", "ben")
		tb.play("ann", moves)
		if tb.must(act("ann", protocol.End{})); scores(tb.view()) != want {
			t.Errorf("after %s the series is %s, want %s", moves, scores(tb.view()), want)
		}
		tb.checkLog()
	}
}

func TestARaceThatEndedBeforeReasonsWereKeptFoldsAsItDid(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat")
	tb.must(act("ann", protocol.Remove{Player: "ben"}), act("ann", protocol.End{}))
	tb.State = must(fold(regexp.MustCompile(`ended \{.*\}`).ReplaceAll(tb.log, []byte("ended {}"))))
	if room := tb.view(); scores(room) != "ann 1/2, ben 0/1, cat 0/0" || ending(room) != ", timeout, resigned, timeout" {
		t.Errorf("the series is %s, and the ending %q", scores(room), ending(room))
	}
}

func TestAFormat1LogIsUpgradedBeforeItGivesAReason(t *testing.T) {
	for _, c := range []Command{act("ann", protocol.End{}), act("ann", protocol.Resign{}), Tick{}} {
		tb := racing(t, protocol.Choices{}, "ann")
		tb.log = bytes.Replace(tb.log, []byte(`"format":2`), []byte(`"format":1`), 1)
		tb.State = must(fold(tb.log))
		tb.must(c)
		tb.wait(time.Hour)
		if !regexp.MustCompile(`(?s) upgraded .* ended \{"reason"`).Match(tb.log) {
			t.Errorf("the log is\n%s", tb.log)
		}
	}
}
