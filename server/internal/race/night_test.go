package race

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

const (
	countdown = nightCountdown * time.Second
	aBreak    = defaultBreak * time.Second
)

// newNight books three rounds for an hour from now, with "host" seated and not connected.
func newNight(t *testing.T, c protocol.Choices, players ...string) *table {
	t.Helper()
	tb := &table{State: &State{}, t: t, now: 1_700_000_000_000, seed: aces}
	open := must(OpenNight(protocol.NewNight{Choices: c, Name: "Friday", StartsAt: tb.now + time.Hour.Milliseconds(), Rounds: 3}, tb.now))
	open.Code, open.WatchCode, open.Host = "CODE", "WATCH", person("host")
	tb.must(open)
	tb.join(players...)
	t.Cleanup(tb.checkLog)
	return tb
}

// nextRound waits until a round is due, and then for its deal.
func (tb *table) nextRound(wait time.Duration) {
	tb.t.Helper()
	tb.wait(wait)
	tb.wantPhase(protocol.Countdown)
	tb.wait(countdown)
	tb.wantPhase(protocol.Racing)
}

// score has a player bring up to three cards home, and finish.
func (tb *table) score(player string, home int) {
	tb.t.Helper()
	for range home {
		tb.play(player, "t2-f")
	}
	tb.must(act(player, protocol.Resign{}))
}

func (tb *table) wantScores(want string) {
	tb.t.Helper()
	var rows []string
	for _, e := range tb.Night.Entrants {
		row := e.Player
		for round := 1; round <= tb.Night.Played; round++ {
			if share, played := e.Rounds[round]; played {
				row += fmt.Sprint(" ", share.Number())
			} else {
				row += " -"
			}
		}
		rows = append(rows, row)
	}
	if got := strings.Join(rows, ", "); got != want {
		tb.t.Fatalf("the scores are %q, want %q", got, want)
	}
}

func (tb *table) wantOver(over bool) {
	tb.t.Helper()
	if got := tb.view().Night.EndedAt != 0; got != over {
		tb.t.Fatalf("over is %t, want %t", got, over)
	}
}

func TestANightRunsItselfFromItsTimeToItsLastRound(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "ann", "ben", "cy")
	tb.wait(time.Hour - time.Millisecond)
	tb.wantPhase(protocol.Lobby)
	tb.nextRound(time.Millisecond)
	if tb.Member("host").Playing {
		t.Error("the host, who never came, was dealt in")
	}
	tb.score("ann", 2)
	tb.join("late")
	tb.refuses(tb.move("late", "draw"), protocol.NotRacing)
	tb.score("ben", 1)
	tb.score("cy", 1)
	tb.wantScores("ann 100, ben 25, cy 25")
	if ann := tb.Member("ann"); ann.wins != 1 || ann.points != 2 || tb.result.Night.Rounds != 3 {
		t.Errorf("the series gives Ann %d wins and %d points, and the result's night is %+v", ann.wins, ann.points, tb.result.Night)
	}
	first := tb.State

	tb.disconnect("cy")
	tb.wait(aBreak - time.Millisecond)
	tb.wantPhase(protocol.Finished)
	tb.nextRound(time.Millisecond)
	tb.score("ben", 1)
	tb.wait(time.Second)
	tb.score("ann", 1)
	tb.score("late", 3)
	tb.wantScores("ann 100 0, ben 25 50, cy 25 -, late - 100")

	tb.must(act("ann", protocol.Leave{}))
	tb.join("cy")
	tb.nextRound(aBreak)
	tb.score("ben", 0)
	tb.score("cy", 0)
	tb.score("late", 0)
	tb.wantScores("ann 100 0 -, ben 25 50 50, cy 25 - 50, late - 100 50")
	tb.wantOver(true)
	tb.refuses(act("ben", protocol.Rematch{}), protocol.WrongPhase)
	if tb.Due(0) != 0 || tb.Booked(tb.now) != 0 || len(first.Night.Entrants[0].Rounds) != 1 {
		t.Errorf("it is due at %d and booked for %s, and after the first round it had %+v", tb.Due(0), tb.Booked(tb.now), first.Night)
	}
}

func TestSomeoneAloneAtTheStartWaitsBrieflyForARival(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "ann")
	tb.wait(time.Hour + time.Minute)
	tb.wantPhase(protocol.Lobby)
	tb.join("ben")
	tb.nextRound(0)

	tb = newNight(t, protocol.Choices{}, "ann")
	tb.nextRound(time.Hour + 2*time.Minute)
	tb.score("ann", 0)
	tb.nextRound(aBreak)
	tb.wantScores("ann 100")
}

func TestANightThatNobodyIsAtWaitsAndThenEnds(t *testing.T) {
	tb := newNight(t, protocol.Choices{})
	tb.wait(time.Hour + 30*time.Minute - time.Millisecond)
	tb.wantOver(false)
	tb.must(NightStored{tb.Race, tb.Version})
	tb.wait(time.Millisecond)
	tb.wantOver(true)
	if tasks := tb.Tasks(tb.now); len(tasks) != 1 || tasks[0].Kind != StoreNight {
		t.Errorf("the tasks are %v, and the end must be stored", tasks)
	}
	tb.join("host", "ann")
	tb.refuses(act("host", protocol.Start{}), protocol.WrongPhase)
	tb.wantPhase(protocol.Lobby)

	tb = newNight(t, protocol.Choices{})
	tb.wait(time.Hour + 29*time.Minute)
	tb.join("ann", "ben")
	tb.nextRound(0)
	tb.score("ann", 1)
	tb.score("ben", 0)
	tb.wait(aBreak)
	tb.disconnect("ann", "ben")
	tb.wantPhase(protocol.Lobby)
	tb.wait(30 * time.Minute)
	tb.wantOver(true)
	tb.wantScores("ann 100, ben 0")
}

func TestAnOutageDoesNotCallANightOff(t *testing.T) {
	tb := newNight(t, protocol.Choices{})
	outage := Outage{tb.now + time.Minute.Milliseconds(), tb.now + (5 * time.Hour).Milliseconds()}
	next, entries := Interrupt(tb.State, outage)
	tb.State, tb.log, tb.now = next, Encode(tb.log, entries), outage.To
	tb.wait(29 * time.Minute)
	tb.join("ann", "ben")
	tb.nextRound(0)
}

func TestAnAbsenteeHoldsNobodyUpAndIsNoOneToBeat(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "ann", "ben", "idle", "reloading")
	tb.wait(time.Hour)
	tb.wait(countdown - time.Second)
	tb.disconnect("reloading")
	tb.wait(time.Second)
	tb.join("reloading")
	tb.score("reloading", 1)
	tb.score("ann", 2)
	tb.score("ben", 0)
	tb.wait(3 * time.Minute)
	tb.wantPhase(protocol.Finished)
	tb.wantScores("ann 100, reloading 50, ben 0")
}

func TestABreakIsCutShortOnlyWhenEveryoneIsReady(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "ann", "ben")
	tb.nextRound(time.Hour)
	tb.score("ann", 1)
	tb.score("ben", 0)
	tb.disconnect("ben")
	tb.must(act("ann", protocol.Rematch{SameDeal: true}))
	tb.wait(20 * time.Second)
	tb.wantPhase(protocol.Finished)
	tb.join("ben", "late")
	tb.must(act("ben", protocol.Ready{Ready: true}))
	tb.wantPhase(protocol.Finished)
	tb.must(act("late", protocol.Ready{Ready: true}))
	if tb.wantPhase(protocol.Countdown); tb.view().Known {
		t.Error("the next round is on a known deal")
	}
}

func TestACommandThatComesAfterABreakIsOverStillCounts(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "ann", "ben")
	tb.nextRound(time.Hour)
	tb.score("ann", 1)
	tb.score("ben", 0)
	tb.now += 2 * aBreak.Milliseconds()
	tb.join("late")
	if tb.Race != 2 || !tb.Member("late").Playing {
		t.Errorf("the room is %+v", tb.view())
	}
}

func TestASavedRoomGoesOnWithItsNight(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "ann", "ben")
	tb.nextRound(time.Hour)
	tb.score("ann", 1)
	tb.score("ben", 0)
	s, entries, err := Restore(tb.SavedForm())
	if err != nil {
		t.Fatal(err)
	}
	tb.State, tb.log = s, Encode(nil, entries)
	tb.join("ann", "ben")
	tb.nextRound(aBreak)
	tb.score("ann", 0)
	tb.score("ben", 1)
	tb.wantScores("ann 100 0, ben 0 100")
}

func TestOnlyANightsOwnHostStartsOrEndsIt(t *testing.T) {
	start, endNight := protocol.Start{}, protocol.End{Night: true}
	tb := newNight(t, protocol.Choices{}, "ann")
	tb.wait(time.Minute)
	tb.refuses(act("ann", start), protocol.NotHost)
	tb.join("host")
	tb.must(act("host", protocol.Leave{}))
	tb.join("ben")
	tb.refuses(act("ann", endNight), protocol.NotHost)
	tb.refuses(act("ben", endNight), protocol.NotHost)

	tb.join("host")
	tb.refuses(act("host", protocol.AddBot{Strength: protocol.Easy}), protocol.Forbidden)
	tb.refuses(act("host", protocol.Configure{Choices: protocol.Choices{LimitSeconds: new(0)}}), protocol.BadRequest)
	tb.must(act("host", start))
	tb.nextRound(0)
	if at := tb.view().Night.StartsAt; at != tb.now {
		t.Errorf("it is said to start in %d ms", at-tb.now)
	}
	tb.refuses(act("host", endNight), protocol.WrongPhase)
	tb.score("ann", 1)
	tb.must(act("host", protocol.End{}))
	tb.refuses(act("host", protocol.End{}), protocol.WrongPhase)
	tb.must(act("host", endNight), act("host", endNight))
	tb.wait(time.Hour)
	tb.wantOver(true)
	tb.wantScores("ann 100")
}

func TestAHostMovesANightUntilItBegins(t *testing.T) {
	tb := newNight(t, protocol.Choices{}, "host", "ann")
	in := func(wait time.Duration) protocol.Reschedule {
		return protocol.Reschedule{StartsAt: tb.now + wait.Milliseconds()}
	}
	tb.refuses(act("ann", in(time.Minute)), protocol.NotHost)
	tb.refuses(act("host", in(-time.Hour)), protocol.BadRequest)
	tb.refuses(act("host", in(91*24*time.Hour)), protocol.BadRequest)
	tb.must(act("host", in(3*time.Hour)))
	tb.wait(2 * time.Hour)
	tb.wantPhase(protocol.Lobby)
	for i := range maxNightMoves - 1 {
		tb.must(act("host", in(time.Duration(maxNightMoves-1-i)*time.Minute)))
	}
	tb.must(act("host", in(time.Minute)))
	tb.refuses(act("host", in(time.Hour)), protocol.TooLarge)
	tb.nextRound(time.Minute)
	tb.refuses(act("host", in(time.Hour)), protocol.WrongPhase)
}

func TestANightWithNoWinToStartFromTriesAgainAndThenEnds(t *testing.T) {
	tb := newNight(t, protocol.Choices{StartHome: new(52)}, "ann", "ben")
	tb.wait(time.Hour)
	for range maxDealsTried {
		tb.must(Solved{Query: tb.LineQuery()})
	}
	if at := tb.view().CountdownAt; at != tb.now+lineRetry {
		t.Errorf("it tries again after %d ms", at-tb.now)
	}
	tb.wait(30 * time.Minute)
	tb.wantOver(true)
}

func TestANightsTableHasALimit(t *testing.T) {
	tb := newNight(t, protocol.Choices{CountdownSeconds: new(0)}, "host")
	tb.must(act("host", protocol.Start{}))
	tb.score("host", 0)
	for round := range 2 {
		var players []string
		for i := range maxSeats - 1 {
			players = append(players, fmt.Sprint(round, "-", i))
		}
		tb.join(players...)
		tb.wait(aBreak)
		for _, p := range players {
			tb.must(tb.move(p, "draw"), act(p, protocol.Leave{}))
		}
		tb.score("host", 0)
	}
	tb.join("last")
	tb.refuses(joining("one too many"), protocol.RoomFull)
	tb.join("0-0")
}

func TestABadNightIsRefusedWithItsCause(t *testing.T) {
	const now, day = 1_700_000_000_000, 86_400_000
	for cause, asked := range map[string]protocol.NewNight{
		"has passed":   {StartsAt: now - day},
		"90 days":      {StartsAt: now + 90*day + 1},
		"rounds must":  {Rounds: 21},
		"break":        {BreakSeconds: 4},
		"a group":      {MembersOnly: true},
		"two seats":    {Choices: protocol.Choices{Seats: new(1)}},
		"be chosen":    {Choices: protocol.Choices{Seed: new("1")}},
		"a time limit": {Choices: protocol.Choices{LimitSeconds: new(3601)}},
	} {
		asked.StartsAt, asked.Rounds = cmp.Or(asked.StartsAt, now+90*day), cmp.Or(asked.Rounds, 20)
		_, err := OpenNight(asked, now)
		if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code != protocol.BadRequest || !strings.Contains(refusal.Message, cause) {
			t.Errorf("got %v, want a refusal about %q", err, cause)
		}
	}
}
