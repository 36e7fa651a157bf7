package race

import (
	"bytes"
	"fmt"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// wonGame returns the stored win of a variant. That of Forty and Eight is on the deal aces.
func wonGame(variant string) engine.Record {
	return must(engine.ParseRecord(must(os.ReadFile("../../../engine/testdata/won/" + variant + ".txt"))))
}

// opening returns the beginning of a record, up to the move that brings so many cards home, and the game there.
func opening(won engine.Record, home int) ([]engine.Move, engine.Game) {
	game, played := must(newGame(won.Variant.Rules, won.Seed)), 0
	for ; game.Home() < home; played++ {
		_ = game.Play(won.Moves[played])
	}
	return won.Moves[:played], *game
}

func lineOf(won engine.Record) *Line { return NewLine(won.Variant.Rules, won.Seed, won.Moves) }

// lobbyWithLine returns a lobby without a countdown, whose drawn deals come with a line.
func lobbyWithLine(t testing.TB, c protocol.Choices, players ...string) *table {
	t.Helper()
	c.CountdownSeconds = new(0)
	tb := newTable(t, choose(t, c), players...)
	tb.drawnLine = lineOf(wonGame("forty-and-eight"))
	return tb
}

func gives(player string, home int) Act {
	return act("ann", protocol.Handicap{Player: player, StartHome: &home})
}

func sets(c protocol.Choices) Act { return act("ann", protocol.Configure{Choices: c}) }

var starts = act("ann", protocol.Start{})

// wantStarts takes the players' head starts, in joining order.
func (tb *table) wantStarts(want ...int) {
	tb.t.Helper()
	var got []int
	for _, p := range tb.view().Players {
		got = append(got, p.StartHome)
	}
	if !slices.Equal(got, want) {
		tb.t.Fatalf("the head starts are %v, want %v", got, want)
	}
}

// follow plays a racer's part of the line, up to so many cards home.
func (tb *table) follow(player string, home int) {
	tb.t.Helper()
	moves, _ := opening(wonGame("forty-and-eight"), home)
	tb.play(player, result.Texts(moves[tb.Member(player).game.Standing():])...)
}

func TestAHeadStartOpensTheGameOnTheLineAndBeginsItsRecord(t *testing.T) {
	won := wonGame("forty-and-eight")
	tb := lobbyWithLine(t, protocol.Choices{StartHome: new(10)}, "ann", "ben", "cat")
	tb.must(gives("ben", 80), gives("cat", 0), starts)
	tb.wantStarts(10, 80, 0)
	for i, place := range []int{2, 1, 3} {
		p := tb.view().Players[i]
		_, want := opening(won, p.StartHome)
		w := tb.Welcome(Viewer{Player: p.ID}, tb.now)
		if p.Home != p.StartHome || p.Best != p.StartHome || p.Place != place || *w.Seq != 0 || len(w.History) != 0 || !reflect.DeepEqual(*w.Dealt, want.Board()) {
			t.Errorf("%+v is welcomed with %+v", p, w)
		}
	}
	stock := engine.Deal(won.Variant.Rules, aces).Stock
	_, early := opening(won, 10)
	_, late := opening(won, 80)
	if known := tb.Dealt("ann").HeadStart; !slices.Equal(known.Seen, stock[:early.Seen()]) || known.Stock != nil {
		t.Errorf("in the first pass, a player knows %+v", known)
	}
	if known, at := tb.Dealt("ben").HeadStart, late.Position(); at.Pass() != 2 || !slices.Equal(known.Seen, stock) || !slices.Equal(known.Stock, at.Stock()) {
		t.Errorf("in the second pass, a player knows %+v", known)
	}
	if tb.Dealt("cat").HeadStart != nil || !*tb.view().Proven {
		t.Error("a level player should be told of no head start, and a deal with a line is proven")
	}

	tb.wait(time.Minute)
	tb.follow("ben", 104)
	tb.must(act("ann", protocol.End{}))
	tb.checkLog()
	given, _ := opening(won, 80)
	ben, turns := tb.result.Racer("ben"), must(tb.result.Turns("ben", tb.now))
	if record := must(tb.result.Record("ben", tb.now)); !slices.Equal(record.Moves, won.Moves) {
		t.Errorf("the record is %s", record)
	}
	if ben.StartHome != 80 || ben.StartMoves != len(given) || ben.Moves != len(won.Moves)-len(given) || ben.Opening != 1 || ben.Wins != 1 {
		t.Errorf("the winner is %+v", ben)
	}
	if first := turns[0]; first.Ms != 0 || first.Home != 80 || !slices.Equal(first.Moves, given) || turns[len(turns)-1].Best != 104 {
		t.Errorf("the first turn is %+v", first)
	}
	if ann := tb.result.Racer("ann"); ann.Place != 2 || ann.Points != 0 {
		t.Errorf("a head start alone should score nothing: %+v", ann)
	}
}

func TestTheMovesOfAHeadStartAreFinal(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{StartHome: new(3)}, "ann", "ben")
	tb.must(starts)
	tb.refuses(tb.move("ann", "undo"), protocol.UndoNotAllowed)
	tb.play("ann", "t2-t6", "draw")
	tb.refuses(tb.move("ann", "restart"), protocol.UndoNotAllowed)
	tb.refuses(tb.move("ann", "undo undo undo"), protocol.UndoNotAllowed)
	tb.play("ann", "undo undo")
	if !reflect.DeepEqual(tb.Own("ann"), tb.Own("ben")) {
		t.Error("undo should go back to the first position")
	}
}

func TestBotsAndLateArrivalsTakeHeadStartsToo(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{StartHome: new(20)}, "ann")
	tb.must(act("ann", protocol.AddBot{Strength: protocol.Easy}))
	bot := tb.Members[1].ID
	tb.must(gives(bot, 60), gives("ann", 0), starts, joining("ben"))
	tb.wantStarts(0, 60, 20)
	_, want := opening(wonGame("forty-and-eight"), 60)
	if game := tb.Member(bot).Game(); game.Position() != want.Position() || game.Seen() != want.Seen() {
		t.Error("a bot should plan from its opening, knowing the cards that it drew")
	}
	if ben := tb.view().Players[2]; ben.Place != 2 || ben.Home != 20 {
		t.Errorf("the late arrival is %+v", ben)
	}
	tb.checkLog()
}

func TestAHeadStartCannotReachTheGoalWhicheverIsSetLast(t *testing.T) {
	firstTo := func(target int) protocol.Choices {
		return protocol.Choices{Format: new(protocol.FirstTo), Target: &target}
	}
	tb := lobbyWithLine(t, firstTo(30), "ann", "ben")
	for _, refused := range []Act{gives("ben", 30), gives("ben", -1), sets(protocol.Choices{StartHome: new(30)})} {
		tb.refuses(refused, protocol.BadRequest)
	}
	tb.must(gives("ben", 29), sets(protocol.Choices{StartHome: new(20)}))
	tb.refuses(sets(firstTo(29)), protocol.BadRequest)
	tb.must(act("ann", protocol.Handicap{Player: "ben"}))
	tb.wantStarts(20, 20)
	tb.refuses(sets(firstTo(20)), protocol.BadRequest)
	tb.must(sets(protocol.Choices{Format: new(protocol.Clear)}), gives("ben", 103))
	tb.refuses(gives("ben", 104), protocol.BadRequest)
	tb.refuses(sets(protocol.Choices{Rules: &engine.Rules{Decks: 1, Columns: 8, Rows: 3, Passes: 1}}), protocol.BadRequest)
}

func TestAnEndgameStaysAtHalfThePackWhenTheDecksChange(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{StartHome: new(52)}, "ann")
	tb.must(sets(protocol.Choices{Rules: &engine.Rules{Decks: 1, Columns: 8, Rows: 3, Passes: 1}}))
	tb.wantStarts(26)
}

func TestOnlyTheHostOfAPrivateLobbyGivesHeadStarts(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{}, "ann", "ben")
	tb.refuses(act("ben", protocol.Handicap{Player: "ben", StartHome: new(9)}), protocol.NotHost)
	tb.refuses(gives("zed", 9), protocol.NotFound)
	tb.must(starts)
	tb.refuses(gives("ben", 9), protocol.WrongPhase)
	if bytes.Contains(tb.log, []byte("preplayed")) {
		t.Error("a level race should log no line")
	}
	newTable(t, PublicSetup(engine.Variants()[0]), "ann").refuses(gives("ann", 9), protocol.Forbidden)
}

func TestHandicapsLastThroughRematchesAndSavedRooms(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{}, "ann", "ben")
	tb.must(gives("ben", 40), starts, act("ann", protocol.End{}))
	standings := tb.view().Standings
	restored, entries, err := Restore(tb.SavedForm())
	if err != nil {
		t.Fatal(err)
	}
	tb.State, tb.log = restored, Encode(nil, entries)
	if got := tb.view().Standings; !reflect.DeepEqual(got, standings) || got[0].StartHome != 40 {
		t.Errorf("the saved standings are %+v", got)
	}
	tb.must(joining("ann"), joining("ben"), act("ann", protocol.Rematch{}), starts)
	tb.wantPhase(protocol.Racing)
	tb.wantStarts(0, 40)
}

func TestNoClockRunsUntilThereIsALine(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{Seed: new("83"), StartHome: new(52)}, "ann", "ben")
	tb.must(starts)
	tb.wait(time.Minute)
	if tasks := tb.Tasks(tb.now); tb.Phase != protocol.Lobby || !slices.Equal(tasks, []Task{{Kind: FindLine}}) {
		t.Fatalf("the room is in its %s, with the tasks %v", tb.Phase, tasks)
	}
	before := tb.RoomVersion
	tb.must(Solved{Query: LineQuery{tb.Variant.Rules, 84}, Line: tb.drawnLine}, Solved{Query: tb.LineQuery()})
	if room := tb.view(); !room.NoLine || room.CountdownAt != 0 || tb.NoLineSince(before) == nil || tb.NoLineSince(tb.RoomVersion) != nil || tb.Due(0) != 0 {
		t.Fatalf("without a line, the room is %+v", room)
	}
	tb.checkLog()

	tb.must(starts)
	tb.wait(time.Second)
	tb.must(Solved{tb.LineQuery(), tb.drawnLine})
	if room := tb.view(); room.NoLine || room.DealAt != tb.now || room.Players[1].Home != 52 {
		t.Fatalf("with a line, the room is %+v", room)
	}
}

func TestADrawnDealWithoutALineGivesWayToAnotherTwice(t *testing.T) {
	tb := newTable(t, must(PublicEndgame(engine.Variants()[0], 52)), "ann", "ben")
	tb.wait(10 * time.Second)
	for range maxDealsTried {
		if tb.view().NoLine {
			t.Fatal("the room gave up early")
		}
		tb.must(Solved{Query: tb.LineQuery()})
	}
	if tb.wait(time.Second); !tb.view().NoLine || len(tb.Tasks(tb.now)) > 0 {
		t.Fatalf("the room should wait, but is %+v", tb.view())
	}
	tb.drawnLine = lineOf(wonGame("forty-and-eight"))
	tb.join("cat")
	tb.wait(time.Minute)
	tb.wantPhase(protocol.Racing)
	tb.wantStarts(52, 52, 52)
}

func TestARoomWithHeadStartsDrawsAProvenDeal(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{Proven: new(false)}, "ann")
	level := tb.DealToDraw()
	if tb.must(gives("ann", 1)); level.Proven || !tb.DealToDraw().Proven {
		t.Errorf("it draws %+v, and then %+v", level, tb.DealToDraw())
	}
}

func TestAGhostAndACarriedOnGameKeepTheHeadStart(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{}, "ann", "ben")
	tb.must(gives("ben", 30), starts)
	opened := tb.Own("ben")
	tb.follow("ben", 31)
	tb.must(act("ann", protocol.End{}))
	again := func(open Open, player string) *table {
		open.Host = Person{ID: player, Name: player}
		solo := &table{State: &State{}, t: t, now: tb.now}
		solo.must(open, joining(player))
		return solo
	}

	ghost := again(must(AgainstGhost(tb.result, "ben", tb.now)), "ann")
	ghost.must(starts)
	if ghost.wait(time.Minute); !reflect.DeepEqual(ghost.Own("ann"), opened) || len(ghost.Ghosts[0].Marks) != 31 {
		t.Errorf("against the ghost, the room is %+v", ghost.view())
	}
	ghost.checkLog()

	carried, turns := again(must(CarryOn(tb.result, "ben", tb.now)), "ben"), tb.Member("ben").Seq
	if carried.wantStarts(30); carried.Member("ben").Seq != turns || !reflect.DeepEqual(carried.Own("ben"), tb.Own("ben")) {
		t.Errorf("carried on, the room is %+v", carried.view())
	}
	carried.play("ben", strings.Repeat("undo ", turns))
	carried.refuses(carried.move("ben", "undo"), protocol.UndoNotAllowed)
	carried.checkLog()
}

func TestASoloEndgamesRulesCanChangeOnlyWhereItsOpeningStaysLegal(t *testing.T) {
	tb := lobbyWithLine(t, protocol.Choices{Seats: new(1), StartHome: new(80)}, "ann")
	tb.must(starts, Solved{tb.LineQuery(), tb.drawnLine})
	opened, rules := tb.Own("ann"), tb.Variant.Rules
	rules.Passes = 1
	tb.refuses(sets(protocol.Choices{Rules: &rules}), protocol.IllegalMove)
	rules.Passes = 3
	if tb.must(sets(protocol.Choices{Rules: &rules})); !reflect.DeepEqual(tb.Own("ann"), opened) {
		t.Errorf("the board became %+v", tb.Own("ann"))
	}
}

// crowdedLobby has a hundred players, each with a head start of step cards more than the last.
func crowdedLobby(t testing.TB, step int) *table {
	tb := lobbyWithLine(t, strict, "ann")
	for i := 1; i < maxSeats; i++ {
		tb.must(joining(fmt.Sprint(i)), gives(fmt.Sprint(i), i*step))
	}
	return tb
}

func TestAHundredHeadStartsLogOneLine(t *testing.T) {
	tb := crowdedLobby(t, 1)
	before := len(tb.log)
	if tb.must(starts); len(tb.log)-before > 800 {
		t.Errorf("the start logged\n%s", tb.log[before:])
	}
	for i, p := range tb.view().Players {
		if p.Home != i || p.Place != maxSeats-i {
			t.Fatalf("player %d is %+v", i, p)
		}
	}
	tb.checkLog()
}

func BenchmarkDealingToAHundred(b *testing.B) {
	for name, step := range map[string]int{"level": 0, "head starts": 1} {
		tb := crowdedLobby(b, step)
		_ = tb.decide(starts)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if s, _, _ := Decide(tb.State, Supply{tb.Order(), Deal{Seed: aces}, tb.drawnLine}, tb.now); s.Phase != protocol.Racing {
					b.Fatal(s.Phase)
				}
			}
		})
	}
}
