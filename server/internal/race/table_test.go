package race

import (
	"errors"
	"reflect"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// aces is a deal of Forty and Eight whose second column has three aces on top.
const aces engine.Seed = 83

// table drives one room on a clock of its own, and does the hub's tasks for it.
type table struct {
	*State
	t    testing.TB
	now  int64
	log  []byte
	seed engine.Seed
	// drawnLine comes with every deal that is drawn.
	drawnLine *Line
	// replies has every refusal given.
	replies []error
	// result is the last that the room handed to the archive.
	result *result.Result
}

func choose(t testing.TB, c protocol.Choices) Setup {
	t.Helper()
	setup, err := NewSetup(c)
	if err != nil {
		t.Fatal(err)
	}
	return setup
}

// newTable opens a room whose players, the first of them its host, are online.
func newTable(t testing.TB, setup Setup, players ...string) *table {
	t.Helper()
	tb := &table{State: &State{}, t: t, now: 1_700_000_000_000, seed: aces}
	open := Open{Code: "CODE", WatchCode: "WATCH", Setup: setup}
	if !setup.Public {
		open.Host = person(players[0])
	}
	tb.must(open)
	tb.join(players...)
	return tb
}

// racing returns a table whose race has just begun.
func racing(t testing.TB, c protocol.Choices, players ...string) *table {
	t.Helper()
	c.CountdownSeconds = new(0)
	tb := newTable(t, choose(t, c), players...)
	tb.must(act(players[0], protocol.Start{}))
	return tb
}

var strict = protocol.Choices{Preset: new(protocol.Strict)}

func act(player string, message protocol.Command) Act { return Act{player, "conn-" + player, message} }

func (tb *table) decide(c Command) error {
	next, entries, refusal := Decide(tb.State, c, tb.now)
	tb.State, tb.log = next, Encode(tb.log, entries)
	return refusal
}

func (tb *table) try(c Command) error {
	refusal := tb.decide(c)
	tb.replies = append(tb.replies, refusal)
	for _, task := range tb.Tasks(tb.now) {
		switch task.Kind {
		case DrawDeal:
			_ = tb.decide(Supply{Order: tb.Order(), Deal: Deal{Seed: tb.seed, Salt: "salt"}, Line: tb.drawnLine})
		case SaveRoom:
			if r, ok := tb.Result(); ok {
				tb.result = r
			}
			_ = tb.decide(Saved{tb.Race, tb.Version})
		}
	}
	if tb.Closed {
		tb.checkLog()
		successor := tb.Successor()
		tb.State, tb.log = &State{}, nil
		tb.must(successor)
	}
	return refusal
}

func (tb *table) must(commands ...Command) {
	tb.t.Helper()
	for _, c := range commands {
		if err := tb.try(c); err != nil {
			tb.t.Fatalf("%+v was refused: %v", c, err)
		}
	}
}

func (tb *table) refuses(c Command, code protocol.Code) {
	tb.t.Helper()
	before := tb.State
	if refusal, _ := errors.AsType[protocol.Error](tb.try(c)); refusal.Code != code {
		tb.t.Fatalf("%+v got %q (%v), want %s", c, refusal.Code, refusal, code)
	}
	if tb.State != before {
		tb.t.Fatalf("%+v was refused, but changed the room", c)
	}
}

func (tb *table) join(players ...string) {
	tb.t.Helper()
	for _, p := range players {
		tb.must(joining(p))
	}
}

func person(name string) Person { return Person{ID: name, Name: name} }

func joining(player string) Join { return Join{person(player), "conn-" + player, "server"} }

func (tb *table) disconnect(players ...string) {
	for _, p := range players {
		tb.must(Presence{Player: p, Conn: "conn-" + p})
	}
}

func (tb *table) move(player, moves string) Play {
	return Play{player, "conn-" + player, protocol.Move{Seq: tb.Member(player).Seq + 1, Moves: strings.Fields(moves)}, 20_000}
}

func (tb *table) play(player string, messages ...string) {
	tb.t.Helper()
	for _, moves := range messages {
		tb.must(tb.move(player, moves))
	}
}

func (tb *table) wait(d time.Duration) {
	tb.now += d.Milliseconds()
	tb.must(Tick{})
}

func (tb *table) view() protocol.Room { return tb.View(Viewer{}, tb.now) }

func (tb *table) wantPhase(phase protocol.Phase) {
	tb.t.Helper()
	if tb.Phase != phase {
		tb.t.Fatalf("the phase is %s, want %s", tb.Phase, phase)
	}
}

func (tb *table) wantOrder(players string) {
	tb.t.Helper()
	var got []string
	for _, s := range tb.view().Standings {
		got = append(got, s.Player)
	}
	if strings.Join(got, " ") != players {
		tb.t.Fatalf("the order is %v, want %s", got, players)
	}
}

func fold(log []byte) (*State, error) {
	entries, err := Decode(nil, log)
	if err != nil {
		return nil, err
	}
	return Apply(&State{}, entries)
}

// checkLog checks that a server which only reads the log ends up with the same room.
func (tb *table) checkLog() {
	tb.t.Helper()
	folded, err := fold(tb.log)
	if err != nil {
		tb.t.Fatalf("%v in\n%s", err, tb.log)
	}
	if got, want := everything(folded, tb.now), everything(tb.State, tb.now); !reflect.DeepEqual(got, want) || folded.Due(0) != tb.Due(0) {
		tb.t.Fatalf("the log folds to\n%+v\nbut the room was\n%+v", got, want)
	}
}

// everything is all that any viewer could be sent.
func everything(s *State, now int64) []any {
	all := forSpectators(s, now)
	for _, m := range s.Members {
		all = append(all, s.Welcome(Viewer{Player: m.ID}, now), s.Own(m.ID))
	}
	return append(all, s.Counts(0))
}

func forSpectators(s *State, now int64) []any {
	all := []any{s.Welcome(Viewer{}, now)}
	r, finished := s.Result()
	if finished {
		replay, refusal := r.Replay(false, now)
		all = append(all, replay.Room, replay.Layout, refusal)
		for _, racer := range replay.Racers {
			all = append(all, must(racer.Played()))
		}
	}
	for _, m := range s.Members {
		if finished {
			record, refusal := r.Record(m.ID, now)
			all = append(all, record, refusal)
		}
		if shown, ok := s.Shown(m); ok && s.MayWatch(Viewer{}, now) == nil {
			all = append(all, shown, s.Watched(m))
		}
	}
	return all
}

// must fails the test by panicking, so that it can wrap a call.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
