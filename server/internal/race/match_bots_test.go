package race

import (
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// matching returns a quick match in which Ann is alone, and has just asked for bots of a level.
func matching(t *testing.T, level protocol.Difficulty) *table {
	tb := newTable(t, PublicSetup(engine.Variants()[0]))
	tb.must(Hold{person("ann"), level}, joining("ann"))
	return tb
}

func (tb *table) wantSeated(phase protocol.Phase, want string) {
	tb.t.Helper()
	var names []string
	for _, p := range tb.view().Players {
		names = append(names, p.Name)
	}
	if got := strings.Join(names, ", "); got != want || tb.Phase != phase {
		tb.t.Fatalf("%q are in the phase %s, want %q in %s", got, tb.Phase, want, phase)
	}
	tb.checkLog()
}

func TestAQuickMatchSeatsTheBotsThatWereAskedForAfterTenSecondsAndStarts(t *testing.T) {
	for level, want := range map[protocol.Difficulty]string{
		protocol.Easy: "ann, Easy bot, Easy bot", protocol.Medium: "ann, Medium bot, Easy bot", protocol.Hard: "ann, Hard bot, Medium bot",
	} {
		tb := matching(t, level)
		if at := tb.now + botsWait; tb.view().BotsAt != at || tb.Due(0) != at {
			t.Fatalf("the bots are due at %d and shown for %d, want %d", tb.Due(0), tb.view().BotsAt, at)
		}
		tb.wait(9 * time.Second)
		tb.must(Hold{person("ann"), level}) // A second tab.
		tb.wantSeated(protocol.Lobby, "ann")
		tb.wait(time.Second)
		tb.wantSeated(protocol.Countdown, want)
		tb.refuses(Hold{Person: person("ben")}, protocol.WrongPhase)
		tb.wait(3 * time.Second)
		tb.wantSeated(protocol.Racing, want)
	}
}

func TestNoBotsComeToSomeoneWhoDidNotAskOrChoseToWait(t *testing.T) {
	waiting := matching(t, protocol.Easy)
	waiting.must(act("ann", protocol.Wait{}), joining("ann"))
	for _, tb := range []*table{matching(t, ""), waiting} {
		tb.wait(time.Hour)
		if tb.wantSeated(protocol.Lobby, "ann"); tb.view().BotsAt != 0 {
			t.Error("bots are promised")
		}
	}
}

func TestSomeoneWhoComesJustBeforeTheBotsIsRacedInstead(t *testing.T) {
	tb := matching(t, protocol.Easy)
	tb.wait(9 * time.Second)
	tb.must(Hold{Person: person("ben")})
	tb.wait(2 * time.Second)
	tb.join("ben")
	tb.wait(publicWait * time.Millisecond)
	tb.wantSeated(protocol.Countdown, "ann, ben")

	tb.must(act("ben", protocol.Leave{}))
	tb.wantSeated(protocol.Countdown, "ann, Easy bot, Easy bot")
}

func TestBotsWaitOnlyBrieflyForSomeoneWhoNeverConnects(t *testing.T) {
	tb := matching(t, protocol.Easy)
	tb.wait(9 * time.Second)
	tb.must(Hold{Person: person("ben")})
	tb.wait(connectWait * time.Millisecond)
	tb.wait(3 * time.Second)
	tb.wantSeated(protocol.Racing, "ann, Easy bot, Easy bot")
}

func TestBotsGiveWayToSomeoneWhoComesWhileTheDealIsBeingDrawn(t *testing.T) {
	tb := matching(t, protocol.Easy)
	tb.now += botsWait
	_ = tb.decide(Tick{})
	tb.wantSeated(protocol.Lobby, "ann, Easy bot, Easy bot")
	tb.must(Hold{Person: person("ben")})
	tb.wantSeated(protocol.Lobby, "ann, ben")
}

func TestBotsWaitOutAReloadAndAreNotLeftBehind(t *testing.T) {
	tb := matching(t, protocol.Easy)
	tb.wait(9 * time.Second)
	tb.disconnect("ann")
	tb.wait(5 * time.Second)
	tb.wantSeated(protocol.Lobby, "ann")
	tb.join("ann")
	tb.wantSeated(protocol.Countdown, "ann, Easy bot, Easy bot")

	tb.disconnect("ann")
	tb.wait(3 * time.Second)
	tb.must(Hold{Person: person("ben")}, joining("ben"))
	tb.wait(time.Hour)
	tb.wantSeated(protocol.Lobby, "ben")
}
