package race

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func (tb *table) wantRacers(phase protocol.Phase, players string) {
	tb.t.Helper()
	tb.wantPhase(phase)
	var got []string
	for _, p := range tb.view().Players {
		got = append(got, p.Name)
	}
	if strings.Join(got, " ") != players {
		tb.t.Fatalf("the racers are %v, want %s", got, players)
	}
	tb.checkLog()
}

// matched returns a quick match whose countdown has just begun.
func matched(t *testing.T, players ...string) *table {
	tb := newTable(t, PublicSetup(engine.Variants()[0]), players...)
	tb.wait(5 * time.Second)
	tb.wantPhase(protocol.Countdown)
	return tb
}

func TestARematchWaitsOutAReloadButNoLonger(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat")
	tb.must(act("ann", protocol.End{}), act("ann", protocol.Rematch{}), act("ben", protocol.Rematch{}))
	tb.disconnect("cat")
	if at := tb.view().CountdownAt; at != tb.now+10_000 {
		t.Errorf("the lobby says that it starts in %d ms", at-tb.now)
	}
	tb.wait(9 * time.Second)
	tb.join("cat")
	tb.wait(time.Minute)
	tb.wantRacers(protocol.Lobby, "ann ben cat")

	tb.disconnect("cat")
	tb.wait(10 * time.Second)
	tb.wantRacers(protocol.Racing, "ann ben")
}

func TestARematchStartsNobodyAloneWhoHadARival(t *testing.T) {
	leave, again := act("ben", protocol.Leave{}), act("ann", protocol.Rematch{})
	for name, commands := range map[string][]Command{
		"left before": {leave, again},
		"left after":  {again, leave},
		"watches":     {again, act("ben", protocol.Sit{Watching: true})},
		"is offline":  {Presence{Player: "ben", Conn: "conn-ben"}, again},
	} {
		t.Run("the rival "+name, func(t *testing.T) {
			public := matched(t, "ann", "ben")
			public.wait(3 * time.Second)
			for _, tb := range []*table{public, racing(t, protocol.Choices{}, "ann", "ben")} {
				tb.must(act("ann", protocol.Resign{}), act("ben", protocol.Resign{}))
				tb.must(commands...)
				tb.wait(time.Minute)
				tb.wantPhase(protocol.Lobby)
				tb.must(act("ann", protocol.Start{}))
				tb.wait(3 * time.Second)
				tb.wantPhase(protocol.Racing)
			}
		})
	}
}

func TestAHostWithOnlyBotsCanGoBackToTheLobby(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{CountdownSeconds: new(0)}), "ann")
	lobby := act("ann", protocol.Rematch{Lobby: true})
	tb.must(act("ann", protocol.AddBot{Strength: protocol.Easy}), act("ann", protocol.Start{}), act("ann", protocol.Resign{}), lobby, lobby)
	tb.wait(time.Minute)
	tb.wantRacers(protocol.Lobby, "ann Easy bot")
	tb.must(act("ann", protocol.Ready{Ready: true}), act("ann", protocol.Resign{}), act("ann", protocol.Rematch{}))
	if tb.wantRacers(protocol.Racing, "ann Easy bot"); tb.Race != 3 {
		t.Errorf("this is race %d", tb.Race)
	}
}

func TestAQuickMatchIsCalledOffWhenTheRivalLeavesInTheCountdown(t *testing.T) {
	for name, going := range map[string]Command{
		"by leaving":         act("ben", protocol.Leave{}),
		"by closing the tab": Presence{Player: "ben", Conn: "conn-ben"},
	} {
		t.Run(name, func(t *testing.T) {
			tb := matched(t, "ann", "ben")
			tb.must(going)
			tb.wait(time.Minute)
			if tb.wantRacers(protocol.Lobby, "ann"); tb.view().DealAt != 0 || tb.view().Seed != "" {
				t.Errorf("the lobby is %+v", tb.view())
			}
			tb.must(Hold{Person: person("cat")}, joining("cat"))
			tb.wait(8 * time.Second)
			tb.wantRacers(protocol.Racing, "ann cat")
		})
	}
}

func TestAFormat1CountdownNeedsFormat2ToBeCalledOff(t *testing.T) {
	tb := matched(t, "ann", "ben")
	tb.log = bytes.Replace(tb.log, []byte(`"format":2`), []byte(`"format":1`), 1)
	tb.State = must(fold(tb.log))
	tb.must(act("ben", protocol.Leave{}))
	if upgraded := bytes.Index(tb.log, []byte(" upgraded ")); upgraded < 0 || upgraded > bytes.Index(tb.log, []byte(" called-off ")) {
		t.Errorf("the log is\n%s", tb.log)
	}
}

func TestAQuickMatchGoesOnWithThoseWhoAreThereForTheDeal(t *testing.T) {
	tb := matched(t, "ann", "ben", "cat")
	tb.disconnect("ben", "cat")
	tb.wait(time.Second)
	tb.join("ben")
	tb.wait(2 * time.Second)
	tb.wantRacers(protocol.Racing, "ann ben")
	tb.must(act("ann", protocol.Resign{}), act("ben", protocol.Resign{}))
	tb.wantPhase(protocol.Finished)

	alone := newTable(t, PublicSetup(engine.Variants()[0]), "ann")
	alone.must(act("ann", protocol.Start{}))
	alone.wait(3 * time.Second)
	alone.wantRacers(protocol.Racing, "ann")
}

func TestAFriendWhoGoesInTheCountdownIsLeftOutOnlyIfTheyCanJoinLate(t *testing.T) {
	countdown := func(c protocol.Choices, going ...string) *table {
		tb := newTable(t, choose(t, c), "ann", "ben")
		tb.must(act("ann", protocol.Start{}))
		tb.disconnect(going...)
		tb.wait(3 * time.Second)
		return tb
	}
	tb := countdown(protocol.Choices{}, "ben")
	tb.wantRacers(protocol.Racing, "ann")
	tb.join("ben")
	tb.play("ben", "draw")

	countdown(strict, "ben").wantRacers(protocol.Racing, "ann ben")
	countdown(protocol.Choices{}, "ann", "ben").wantRacers(protocol.Racing, "ann ben")
}
