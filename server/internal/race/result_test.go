package race

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// stored returns a result as a reader of the archive would have it.
func stored(r *result.Result) *result.Result {
	read := must(result.Decode(r.Encode(), r.EncodeNames()))
	for i := range read.Members {
		read.Members[i].Game = r.Members[i].Game
	}
	return read
}

// offline returns a view with nobody connected.
func offline(room protocol.Room) protocol.Room {
	for _, people := range [][]protocol.Player{room.Players, room.Watchers} {
		for i := range people {
			people[i].Online = people[i].Online && people[i].Bot != ""
		}
	}
	return room
}

// finishedAtRandom returns a finished race with a watcher, and with more kinds of turn than people make.
func finishedAtRandom(t *testing.T, seed int) *table {
	r := rand.New(rand.NewPCG(uint64(seed), 3))
	choices := randomChoices(seed, []protocol.Preset{protocol.Friendly, protocol.Strict}[seed%2])
	if seed%3 == 0 {
		choices.Format, choices.Target = new(protocol.FirstTo), new(2)
	}
	choices.CountdownSeconds = new(0)
	tb := newTable(t, choose(t, choices), append(racers[:3:3], "dan")...)
	tb.must(act("dan", protocol.Sit{Watching: true}), act("dan", protocol.Rename{Name: "ANN"}), act("ann", protocol.Start{}))
	randomRace(tb, r, 200, func() { tb.now += r.Int64N(900) })
	tb.wait(time.Hour)
	tb.wantPhase(protocol.Finished)
	return tb
}

func TestAResultSaysAllThatItsRaceDid(t *testing.T) {
	for seed := range 42 {
		tb := finishedAtRandom(t, seed)
		r := stored(tb.result)
		for _, byWatchCode := range []bool{false, true} {
			if got, want := asJSON(t, r.View(byWatchCode, tb.now)), asJSON(t, offline(tb.View(Viewer{ByWatchCode: byWatchCode}, tb.now))); got != want {
				t.Fatalf("seed %d: the result shows\n%s\nand the room\n%s", seed, got, want)
			}
		}
		for _, player := range racers {
			m, turns := tb.Member(player), must(r.Turns(player, tb.now))
			if !slices.EqualFunc(turns, slices.Collect(m.turns()), func(a result.Turn, b turn) bool { return reflect.DeepEqual(a, b.Turn) }) {
				t.Fatalf("seed %d: %s has the turns %v", seed, player, turns)
			}
			game, marks := must(must(r.Record(player, tb.now)).Verify()), result.MarksOf(turns)
			if game.Position() != m.game.Position() || len(marks) != m.best || m.best > 0 && marks[m.best-1] != m.bestMs {
				t.Fatalf("seed %d: the record of %s ends elsewhere, or has the marks %v", seed, player, marks)
			}
		}
	}
}

func TestAResultIsOfTheMomentThatTheRaceEnded(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben")
	tb.play("ben", "t2-f")
	tb.must(act("ben", protocol.Resign{}))
	_ = tb.decide(act("ann", protocol.Resign{}))
	atTheEnd, _ := tb.Result()
	for _, c := range []Command{act("ben", protocol.Rename{Name: "Benjamin"}), act("ann", protocol.Leave{}), joining("cat")} {
		if err := tb.decide(c); err != nil {
			t.Fatal(err)
		}
	}
	for _, s := range []*State{tb.State, must(fold(tb.log))} {
		if later, _ := s.Result(); !reflect.DeepEqual(later, atTheEnd) {
			t.Errorf("the result changed from\n%+v\nto\n%+v", atTheEnd, later)
		}
	}
}

func TestAGhostWithoutAnIdIsAnonymous(t *testing.T) {
	setup := SoloSetup(engine.Variants()[0], new(aces))
	setup.Ghosts = []Ghost{{Name: "Old", Marks: result.Marks{5}}, {Player: "ben", Name: "Ben", Marks: result.Marks{7, 9}}}
	tb := newTable(t, setup, "ann")
	tb.must(act("ann", protocol.Start{}), act("ann", protocol.Resign{}))
	for _, room := range []protocol.Room{tb.view(), stored(tb.result).View(false, tb.now)} {
		if got := fmt.Sprint(room.Ghosts); got != "[{Someone [5]} {Ben [7 9]}]" {
			t.Errorf("the ghosts are %s", got)
		}
	}
	if bytes.Contains(slices.Concat(tb.result.EncodeNames(), tb.SavedForm()), []byte("Old")) || bytes.Contains(tb.result.Encode(), []byte("Ben")) {
		t.Error("a name is stored where it can't be erased")
	}
}
