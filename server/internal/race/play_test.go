package race

import (
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestStrictUndoStopsAtAFirstDraw(t *testing.T) {
	tb := racing(t, strict, "ann")
	tb.refuses(tb.move("ann", "undo"), protocol.IllegalMove)
	tb.play("ann", "t2-f undo", "t2-f", "draw", "t2-f", "undo")
	tb.refuses(tb.move("ann", "undo"), protocol.UndoNotAllowed)
	tb.refuses(tb.move("ann", "t2-f undo undo"), protocol.UndoNotAllowed)
	tb.refuses(tb.move("ann", "restart"), protocol.UndoNotAllowed)

	for range 63 {
		tb.play("ann", "draw")
	}
	// In the second pass every card has been seen, so nothing is final.
	tb.play("ann", "redeal draw draw undo undo undo")
	tb.refuses(tb.move("ann", "undo"), protocol.UndoNotAllowed)
}

func TestOnASecretDealOnlyDrawsFollowAFirstDraw(t *testing.T) {
	secret := racing(t, protocol.Choices{}, "ann")
	for _, moves := range []string{"draw undo", "draw t2-f", "draw restart", "t2-f draw draw w-f"} {
		secret.refuses(secret.move("ann", moves), protocol.IllegalMove)
	}
	secret.play("ann", "t2-f draw draw", "restart", "draw draw undo t2-f")

	known := racing(t, protocol.Choices{Seed: new("83")}, "ann")
	known.play("ann", "draw t2-f undo undo")
}

func TestPlacesGoByBestCountThenLogOrderThenJoining(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "idle", "late", "early", "undoer", "also-idle")
	tb.wait(time.Second)
	tb.play("early", "t2-f t2-f")
	tb.play("late", "t2-f t2-f")
	tb.wait(time.Second)
	tb.play("undoer", "t2-f t2-f t2-f restart")
	tb.wait(time.Second)
	tb.play("undoer", "t2-f t2-f t2-f", "undo")
	tb.must(act("late", protocol.Resign{}))
	tb.wait(time.Hour)

	tb.wantOrder("undoer early late idle also-idle")
	room := tb.view()
	if s := room.Standings[0]; s.Home != 3 || s.ElapsedMs != 2000 || s.Outcome != protocol.Timeout || room.Players[3].Home != 2 {
		t.Errorf("the winner has %+v", s)
	}
	if room.Standings[2].Outcome != protocol.Resigned || room.Standings[3].ElapsedMs != 0 || room.EndsAt != room.DealAt+20*60_000 {
		t.Errorf("the room is %+v", room)
	}
	tb.checkLog()
}

func TestAMoveAfterTheLimitIsRefusedThoughNoTimerHasFired(t *testing.T) {
	tb := racing(t, protocol.Choices{LimitSeconds: new(60)}, "ann")
	tb.now += 60_000
	if err := tb.try(tb.move("ann", "t2-f")); err == nil || tb.view().Standings[0].Home != 0 {
		t.Fatalf("got %v and %+v", err, tb.view())
	}
}

func TestAClockThatGoesBackMovesNothingBackwards(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben")
	tb.wait(time.Minute)
	tb.play("ann", "t2-f")
	tb.now -= 3_600_000
	tb.play("ben", "t2-f")
	tb.must(act("ann", protocol.End{}))
	tb.wantOrder("ann ben")
	if elapsed := tb.view().Standings[1].ElapsedMs; elapsed != 60_000 {
		t.Errorf("the second took %d ms", elapsed)
	}
}

func TestFirstToNFinishesAPlayerAtTheTargetAndCallsTheRest(t *testing.T) {
	tb := racing(t, protocol.Choices{Format: new(protocol.FirstTo), Target: new(2), LastCallSeconds: new(30)}, "ann", "ben", "cat")
	tb.must(act("ann", protocol.AddTime{Seconds: 600}))
	tb.play("ben", "t2-f t2-f")
	tb.refuses(tb.move("ben", "t2-f"), protocol.NotRacing)
	tb.play("ann", "t2-f t2-f t2-f")
	if room := tb.view(); !room.LastCall || room.EndsAt != tb.now+30_000 {
		t.Errorf("after a clear the room is %+v", room)
	}
	tb.wait(30 * time.Second)
	tb.wantOrder("ben ann cat")
}

func TestTheLastCallRunsOnlyWhileAllWhoPlayAreOffline(t *testing.T) {
	tb := racing(t, protocol.Choices{LimitSeconds: new(0)}, "ann", "ben", "cat")
	tb.must(act("ann", protocol.Resign{}))
	tb.disconnect("ben")
	tb.wait(time.Hour)
	tb.disconnect("cat")
	tb.wait(89 * time.Second)
	tb.join("ben")
	tb.wait(time.Hour)
	tb.wantPhase(protocol.Racing)
	tb.disconnect("ben")
	tb.wait(90 * time.Second)
	tb.wantPhase(protocol.Finished)
}

func TestTheLastCallIsWholeForASleeperWhoseRivalFinishes(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben")
	tb.disconnect("ben")
	tb.wait(5 * time.Minute)
	tb.must(act("ann", protocol.Resign{}))
	if room := tb.view(); room.Phase != protocol.Racing || room.EndsAt != tb.now+90_000 {
		t.Errorf("the room is %+v", room)
	}
}

func TestOnlyAStrictRaceWithRivalsHasAnIdleLimit(t *testing.T) {
	for _, sleeper := range []*table{racing(t, protocol.Choices{}, "ann", "ben"), racing(t, strict, "ann")} {
		sleeper.disconnect("ann")
		sleeper.wait(19 * time.Minute)
		sleeper.join("ann")
		sleeper.play("ann", "draw")
	}

	tb := racing(t, strict, "ann", "ben")
	tb.wait(150 * time.Second)
	if until := tb.view().Players[0].IdleUntil; until != tb.now+30_000 {
		t.Fatalf("the warning says %d at %d", until, tb.now)
	}
	tb.play("ann", "draw")
	tb.wait(30 * time.Second)
	if p := tb.view().Players; p[0].Outcome != "" || p[0].IdleUntil != 0 || p[1].Outcome != protocol.Timeout {
		t.Errorf("the players are %+v", p)
	}
}

func TestTheHostCanAddTimeToAFriendlyRaceOnly(t *testing.T) {
	tb := racing(t, protocol.Choices{Format: new(protocol.Sprint)}, "ann")
	tb.must(act("ann", protocol.AddTime{Seconds: 60}))
	tb.refuses(act("ann", protocol.AddTime{Seconds: -60}), protocol.BadRequest)
	tb.wait(359 * time.Second)
	tb.wantPhase(protocol.Racing)
	tb.wait(time.Second)
	tb.wantPhase(protocol.Finished)

	tb = racing(t, strict, "ann")
	tb.refuses(act("ann", protocol.AddTime{Seconds: 60}), protocol.Forbidden)
	tb.refuses(act("ann", protocol.End{}), protocol.Forbidden)
}

func TestAGameHasACapOnItsMoves(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	tb.play("ann", "t2-f undo t2-f")
	capped := tb.move("ann", "undo t2-f")
	capped.MaxMoves = 4
	tb.refuses(capped, protocol.TooLarge)
}

func TestAReplacedConnectionCannotAct(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	tb.must(Join{person("ann"), "newer", "another server"})
	tb.refuses(tb.move("ann", "draw"), protocol.Forbidden)
	tb.refuses(act("ann", protocol.Resign{}), protocol.Forbidden)
	if tb.disconnect("ann"); !tb.Member("ann").Online {
		t.Error("the old connection's closing took the player offline")
	}
}
