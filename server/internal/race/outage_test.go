package race

import (
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// outage lets time pass in which nobody could reach the room. It ends at the moment of the server's return.
func (tb *table) outage(d time.Duration) {
	o := Outage{tb.now, tb.now + d.Milliseconds()}
	tb.interrupt(o)
	tb.now = o.To
	tb.must(Tick{})
}

func (tb *table) interrupt(o Outage) {
	next, entries := Interrupt(tb.State, o)
	tb.State, tb.log = next, Encode(tb.log, entries)
}

func TestAnOutageIsNotIdleness(t *testing.T) {
	tb := racing(t, strict, "ann", "bob")
	tb.wait(160 * time.Second)
	tb.outage(185 * time.Second)
	if left := tb.view().Players[1].IdleUntil - tb.now; left != 20_000+reconnectTime {
		t.Errorf("bob is told that he has %d ms left", left)
	}
	tb.play("ann", "t2-f", "draw")
	tb.wait((20_000 + reconnectTime) * time.Millisecond)
	if ann, bob := tb.Member("ann").Outcome, tb.Member("bob").Outcome; ann != "" || bob != protocol.Timeout {
		t.Errorf("ann, who moved, is %q, and bob, who didn't, is %q", ann, bob)
	}
	tb.checkLog()
}

func TestAnOutageThatBeganInTheCountdownIsNotIdleness(t *testing.T) {
	tb := newTable(t, choose(t, strict), "ann", "bob")
	tb.must(act("ann", protocol.Start{}))
	tb.wantPhase(protocol.Countdown)
	tb.outage(10 * time.Minute)
	tb.wantPhase(protocol.Racing)
	if got := tb.Due(0) - tb.now; got != reconnectTime+idleWarning {
		t.Errorf("the warning is due after %d ms", got)
	}
	tb.checkLog()
}

func TestEveryGracePeriodGoesOnAfterAnOutageFromWhereItStood(t *testing.T) {
	for name, c := range map[string]struct {
		begin  func(t *testing.T) *table
		length int64
		over   func(*table) bool
	}{
		"idling": {
			func(t *testing.T) *table { return racing(t, strict, "ann", "bob") },
			idleLimit, func(tb *table) bool { return tb.Member("bob").Outcome != "" },
		},
		"everyone offline": {
			func(t *testing.T) *table {
				tb := racing(t, protocol.Choices{}, "ann", "bob")
				tb.disconnect("ann", "bob")
				return tb
			},
			offlineCall, func(tb *table) bool { return tb.Phase == protocol.Finished },
		},
		"the host offline": {
			func(t *testing.T) *table {
				tb := newTable(t, choose(t, protocol.Choices{}), "ann", "bob")
				tb.disconnect("ann")
				return tb
			},
			reloadGrace, func(tb *table) bool { return tb.Host == "bob" },
		},
		"a reload before a rematch": {
			func(t *testing.T) *table {
				tb := racing(t, protocol.Choices{}, "ann", "bob", "cat")
				tb.must(act("ann", protocol.End{}), act("ann", protocol.Rematch{}), act("bob", protocol.Rematch{}))
				tb.disconnect("cat")
				return tb
			},
			reloadGrace, func(tb *table) bool { return tb.Phase != protocol.Lobby },
		},
		"a seat held in a public room": {
			func(t *testing.T) *table {
				tb := newTable(t, PublicSetup(engine.Variants()[0]), "ann")
				tb.must(Hold{Person: person("bob")})
				return tb
			},
			seatHold, func(tb *table) bool { return tb.Member("bob") == nil },
		},
	} {
		t.Run(name, func(t *testing.T) {
			tb := c.begin(t)
			for range 2 {
				tb.wait(time.Second)
				tb.outage(185 * time.Second)
				tb.wait(reconnectTime * time.Millisecond)
			}
			if tb.wait(time.Duration(c.length-2001) * time.Millisecond); c.over(tb) {
				t.Fatal("it ran out early")
			}
			if tb.wait(time.Millisecond); !c.over(tb) {
				t.Error("it didn't run out")
			}
			tb.checkLog()
		})
	}
}

func TestAnOutageCountsOnceHoweverManyServersReportIt(t *testing.T) {
	tb := racing(t, strict, "ann", "bob")
	from := tb.now
	for _, to := range []int64{185_000, 185_000, 186_000, 200_000} {
		tb.interrupt(Outage{from, from + to})
	}
	if got := tb.Due(0) - from; got != 200_000+reconnectTime+idleWarning {
		t.Errorf("the warning is due after %d ms, in\n%s", got, tb.log)
	}
	tb.checkLog()
}

func TestAnOutageGivesNothingForTimeInWhichTheRoomWasReached(t *testing.T) {
	tb := racing(t, strict, "ann", "bob")
	from := tb.now
	tb.wait(100 * time.Second)
	tb.play("ann", "draw")
	tb.interrupt(Outage{from, from + 90_000})
	tb.interrupt(Outage{from, from + 110_000})
	if got := tb.Due(0) - from; got != 10_000+reconnectTime+idleWarning {
		t.Errorf("bob's warning is due after %d ms", got)
	}
}

func TestAGracePeriodThatRanOutBeforeAnOutageStaysRunOut(t *testing.T) {
	tb := racing(t, strict, "ann", "bob")
	tb.now += idleLimit + 1
	tb.outage(time.Minute)
	tb.wantPhase(protocol.Finished)
}

func TestTheTimeLimitRunsOnThroughAnOutage(t *testing.T) {
	tb := racing(t, protocol.Choices{Preset: strict.Preset, LimitSeconds: new(300)}, "ann", "bob")
	tb.outage(time.Hour)
	if tb.wantPhase(protocol.Finished); tb.EndedAt-tb.DealAt != 300_000 {
		t.Errorf("the race took %d ms", tb.EndedAt-tb.DealAt)
	}
}

func TestAnOutageIsNotLoggedWhereNoGracePeriodIsRunning(t *testing.T) {
	for _, tb := range []*table{racing(t, protocol.Choices{}, "ann", "bob"), racing(t, strict, "ann"), {State: &State{}}} {
		if _, entries := Interrupt(tb.State, Outage{tb.now, tb.now + 60_000}); len(entries) > 0 {
			t.Errorf("it logged %s", Encode(nil, entries))
		}
	}
}
