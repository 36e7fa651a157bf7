package race

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

func TestTheHostsRolePassesOnAfterAGraceAndComesBack(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{}), "ann", "ben", "cat")
	wantHost := func(host string) {
		t.Helper()
		if tb.Host != host {
			t.Fatalf("the host is %q, want %s", tb.Host, host)
		}
	}
	tb.disconnect("ann", "ben")
	tb.wait(9 * time.Second)
	wantHost("ann")
	tb.wait(time.Second)
	wantHost("cat")
	tb.join("ann", "ben")
	wantHost("ann")

	tb.must(act("ann", protocol.HandOver{Player: "ben"}))
	tb.join("ann")
	wantHost("ben")
	tb.must(act("ben", protocol.Leave{}))
	wantHost("ann")
	tb.checkLog()
}

func TestSeatsLocksAndRemovalsKeepPeopleOut(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{Seats: new(2)}), "ann", "ben")
	tb.refuses(joining("cat"), protocol.RoomFull)
	tb.refuses(act("ann", protocol.Configure{Choices: protocol.Choices{Seats: new(1)}}), protocol.BadRequest)
	tb.must(act("ben", protocol.Sit{Watching: true}), joining("cat"))
	tb.refuses(act("ben", protocol.Sit{}), protocol.RoomFull)

	tb.must(act("ann", protocol.Remove{Player: "cat"}))
	tb.refuses(joining("cat"), protocol.Forbidden)
	tb.must(act("ann", protocol.Configure{Choices: protocol.Choices{Locked: new(true)}}), joining("ben"))
	tb.refuses(joining("dan"), protocol.RoomLocked)

	tb.must(act("ann", protocol.Sit{Watching: true}))
	tb.refuses(act("ann", protocol.Start{}), protocol.WrongPhase)
	tb.checkLog()
}

func TestARacerKeepsTheSeatUntilTheFinishWhateverElseHappens(t *testing.T) {
	tb := racing(t, protocol.Choices{Seats: new(2)}, "ann", "ben")
	tb.must(act("ben", protocol.Sit{Watching: true}))
	tb.refuses(joining("cat"), protocol.RoomFull)
	for watching := false; !tb.crowded(); watching = !watching {
		tb.must(act("ben", protocol.Sit{Watching: watching}))
	}
	tb.refuses(act("ben", protocol.Rename{Name: "B"}), protocol.TooLarge)
	tb.join("ann")
	tb.play("ann", "draw")
}

func TestAHundredSeatsFillAndEqualNamesAreToldApart(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{}), "Sam (2)")
	for i := range 99 {
		tb.must(Join{Person: Person{ID: fmt.Sprint(i), Name: []string{"Sam", "sam", "Ｓam"}[i%3]}, Conn: "c"})
	}
	tb.refuses(joining("late"), protocol.RoomFull)
	players := tb.view().Players
	if players[1].Label != "Sam" || players[2].Label != "sam (3)" || players[3].Label != "Ｓam (4)" || players[2].Name != "sam" {
		t.Errorf("the first players are %+v", players[:4])
	}
}

func TestRematchesAtOnceGiveOneRaceWithTheSeriesScore(t *testing.T) {
	players := strings.Fields("a b c d e f g h i j")
	tb := racing(t, protocol.Choices{}, players...)
	tb.play("j", "t2-f")
	tb.play("a", "t2-f")
	tb.must(act("a", protocol.End{}))
	tb.seed = 7
	for i, p := range players {
		tb.must(act(p, protocol.Rematch{SameDeal: i > 0}))
	}
	tb.must(act("c", protocol.Rematch{}))

	room := tb.view()
	if room.Race != 2 || room.Phase != protocol.Racing || room.Host != "a" || len(room.Players) != 10 || room.Known {
		t.Fatalf("the room is %+v", room)
	}
	if winner, second := room.Players[9], room.Players[0]; winner.Wins != 1 || winner.Points != 9 || second.Points != 8 || winner.Home != 0 {
		t.Errorf("the players are %+v", room.Players)
	}

	tb.must(act("a", protocol.End{}), act("b", protocol.Rematch{SameDeal: true}))
	if room = tb.view(); room.Phase != protocol.Lobby || !room.Known || room.Seed != "7" {
		t.Errorf("a rematch on the same deal is %+v", room)
	}
}

func TestARematchDoesNotWaitForThoseWhoWentAway(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat")
	tb.must(act("ann", protocol.End{}))
	tb.disconnect("cat")
	tb.wait(time.Second)
	tb.must(act("ann", protocol.Rematch{}))
	tb.wantPhase(protocol.Lobby)
	tb.must(act("ben", protocol.Rematch{}))
	if room := tb.view(); len(room.Players) != 2 || !room.Watchers[0].Waiting {
		t.Fatalf("the room is %+v", room)
	}
	tb.join("cat")
	tb.play("cat", "draw")
	tb.checkLog()
}

func TestAPublicRoomStartsShortlyAfterASecondPlayerConnects(t *testing.T) {
	tb := newTable(t, PublicSetup(engine.Variants()[0]), "ann")
	tb.must(Hold{Person: person("ghost")})
	tb.wait(time.Minute)
	if room := tb.view(); room.Phase != protocol.Lobby || len(room.Players) != 1 || room.Host != "ann" {
		t.Fatalf("a minute after a seat was held, the room is %+v", room)
	}
	tb.refuses(act("ann", protocol.Configure{}), protocol.Forbidden)

	tb.must(Hold{Person: person("slow")}, joining("ben"))
	tb.refuses(act("ann", protocol.Remove{Player: "ben"}), protocol.Forbidden)
	tb.wait(5 * time.Second)
	tb.wantPhase(protocol.Countdown)
	tb.refuses(Hold{Person: person("cat")}, protocol.WrongPhase)
	tb.wait(3 * time.Second)
	if room := tb.view(); room.Phase != protocol.Racing || len(room.Players) != 2 {
		t.Errorf("the race began as %+v", room)
	}
	tb.checkLog()
}

func TestSoloRulesChangeAtOnceIfTheMovesStayLegal(t *testing.T) {
	tb := racing(t, protocol.Choices{Seats: new(1), Seed: new("83"), Variant: new("Lower 48")}, "ann")
	change := func(edit func(*engine.Rules)) Act {
		rules := tb.Variant.Rules
		edit(&rules)
		return act("ann", protocol.Configure{Choices: protocol.Choices{Rules: &rules}})
	}
	tb.play("ann", "t2-f t2-f t2-f")
	tb.refuses(change(func(r *engine.Rules) { r.Columns++ }), protocol.WrongPhase)
	tb.refuses(tb.move("ann", "t2-t6"), protocol.IllegalMove)
	tb.must(change(func(r *engine.Rules) { r.Build, r.TakeBack = engine.BySuit, false }))
	tb.play("ann", "t2-t6")
	tb.refuses(change(func(r *engine.Rules) { r.Build = engine.ByAlternate }), protocol.IllegalMove)

	tb.must(act("ann", protocol.Resign{}))
	record, _ := tb.result.Record("ann", tb.now)
	if game, err := record.Verify(); err != nil || game.Home() != 3 || record.Variant.ID != "forty-and-eight" {
		t.Errorf("%v in the record\n%s", err, record)
	}
	tb.checkLog()

	race := racing(t, protocol.Choices{}, "ann")
	race.refuses(change(func(r *engine.Rules) { r.Passes++ }), protocol.WrongPhase)
}

func TestASoloDealIsNotKeptWhenTheRoomGetsMoreSeats(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{Seats: new(1)}), "ann")
	tb.must(act("ann", protocol.Configure{Choices: protocol.Choices{Seats: new(2)}}))
	if tb.deal != nil {
		t.Errorf("the room still has the deal %+v", tb.deal)
	}
}

func TestBadChoicesAreExplained(t *testing.T) {
	for want, c := range map[string]protocol.Choices{
		"forty-thieves": {Variant: new("forty-theives")},
		"The number of seats must be from 1 to 100, not 101.": {Seats: new(101)},
		"The time limit in seconds must be":                   {LimitSeconds: new(-1)},
		"friendly or strict":                                  {Preset: new(protocol.Preset("casual"))},
		"no hints":                                            {Preset: new(protocol.Preset(" STRICT")), Hints: new(true)},
		"needs a time limit":                                  {Format: new(protocol.Sprint), LimitSeconds: new(0)},
		"cards to get home must be from 1 to 104":             {Format: new(protocol.FirstTo), Target: new(105)},
		"first-to":                          {Target: new(10)},
		"easy, medium or hard":              {Difficulty: new("fiendish")},
		"Decks must be from 1 to 4, not 5.": {Rules: &engine.Rules{Decks: 5, Columns: 8, Rows: 5, Passes: 1, Build: engine.BySuit}},
		"12x":                               {Seed: new("12x")},
		"52":                                {Rules: &engine.Rules{Decks: 1, Columns: 16, Rows: 10, Passes: 1, Build: engine.BySuit}},
	} {
		if _, err := NewSetup(c); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a refusal that mentions %q", err, want)
		}
	}
}

func TestABotPlaysItsPlanAtAHumanPaceAndKeepsNoRaceOpen(t *testing.T) {
	tb := newTable(t, choose(t, protocol.Choices{CountdownSeconds: new(0), Preset: new(protocol.Strict)}), "ann")
	tb.must(act("ann", protocol.AddBot{Strength: protocol.Hard}), act("ann", protocol.AddBot{Strength: protocol.Easy}), act("ann", protocol.Start{}))
	tasks := tb.Tasks(tb.now)
	bot, cheat := tasks[0].Bot, tasks[1].Bot
	home, stuck := engine.Transfer(engine.Column(1), engine.Home), engine.Transfer(engine.Column(0), engine.Home)
	tb.must(Plan{bot, 1, 0, []engine.Move{home, home, engine.Draw}}, Plan{cheat, 1, 0, []engine.Move{stuck}})

	if tb.wait(700 * time.Millisecond); tb.Member(bot).Seq != 0 {
		t.Error("the bot moved faster than a person could")
	}
	tb.wait(7 * time.Second)
	if p := tb.view().Players; p[1].Home != 2 || p[1].Bot != protocol.Hard || p[2].Outcome != protocol.Resigned || p[2].Home != 0 {
		t.Errorf("the players are %+v", p)
	}
	if !tb.Watched(tb.Member(bot)).Held {
		t.Error("a bot's board shows a card that the racer hasn't drawn")
	}
	tb.play("ann", "draw draw")
	if tb.Watched(tb.Member("ann")).Held {
		t.Error("a bot holds a fair board back")
	}
	tb.must(act("ann", protocol.Resign{}))
	tb.wantPhase(protocol.Finished)
	tb.checkLog()
}
