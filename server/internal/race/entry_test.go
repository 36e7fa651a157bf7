package race

import (
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// eventfulLog returns the log of a finished race with most kinds of entry in it.
func eventfulLog(t testing.TB) []byte {
	tb := newTable(t, choose(t, protocol.Choices{}), "ann", "ben", "cat", "dan")
	tb.must(
		act("ann", protocol.Configure{Choices: protocol.Choices{CountdownSeconds: new(0)}}),
		act("ben", protocol.Rename{Name: "Bén\n"}), act("ben", protocol.Ready{Ready: true}), act("cat", protocol.Sit{Watching: true}),
		act("ann", protocol.Remove{Player: "dan"}), act("ann", protocol.AddBot{Strength: protocol.Easy}), act("ann", protocol.Start{}),
	)
	tb.must(Plan{tb.Tasks(tb.now)[0].Bot, 1, 0, []engine.Move{engine.Draw}}, Hint{"ann", 1, 7}, act("ann", protocol.AddTime{Seconds: 5}))
	tb.play("ann", "t2-f1 t2-f draw", "undo")
	tb.disconnect("ann")
	tb.must(act("ben", protocol.Resign{}))
	tb.wait(time.Hour)
	tb.checkLog()
	return tb.log
}

func TestADamagedLogIsRefusedWithItsCause(t *testing.T) {
	log := string(eventfulLog(t))
	for want, damaged := range map[string]string{
		"no format 0":       strings.Replace(log, `"format":2`, `"format":0`, 1),
		`field "jokers"`:    strings.Replace(log, `"decks":`, `"jokers":2,"decks":`, 1),
		"something follows": strings.Replace(log, "called {}", "called {}{}", 1),
		"doesn't know":      strings.Replace(log, " hinted ", " cheered ", 1),
		"garbled":           log[:len(log)-1],
		"doesn't fit":       log[strings.Index(log, "\n")+1:],
		"isn't in the room": strings.Replace(log, `readied {"player":"ben"`, `readied {"player":"bem"`, 1),
		"moved":             strings.Replace(log, "t2-f1", "t1-f1", 1),
	} {
		if _, err := fold([]byte(damaged)); err == nil || !strings.Contains(err.Error(), want) || errors.Is(err, result.ErrNewer) {
			t.Errorf("got %v, want damage that mentions %q", err, want)
		}
	}
}

func TestALogThatNeedsALaterFormatIsNotTakenForDamaged(t *testing.T) {
	log := string(eventfulLog(t))
	for _, newer := range []string{
		strings.Replace(log, `"format":2`, `"format":3,"jokers":true`, 1),
		log + "1 upgraded {\"format\":3}\n1 cheered {}\n",
		"1 restored {\"format\":3,\"room\":7}\n",
	} {
		if _, err := fold([]byte(newer)); !errors.Is(err, result.ErrNewer) {
			t.Errorf("got %v from\n%s", err, newer)
		}
	}
}

func TestAFormat1LogSaysWhenItComesToNeedFormat2(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	tb.log = bytes.Replace(tb.log, []byte(`"format":2`), []byte(`"format":1`), 1)
	tb.State = must(fold(tb.log))
	if tb.play("ann", "t2-f"); bytes.Contains(tb.log, []byte("upgraded")) {
		t.Fatal("a move raised the format")
	}
	tb.must(act("ann", protocol.Resign{}), joining("ben"))
	if upgraded := bytes.Index(tb.log, []byte(`upgraded {"format":2}`)); upgraded < 0 || upgraded > bytes.Index(tb.log, []byte(" saved ")) || bytes.Count(tb.log, []byte("upgraded")) != 1 {
		t.Errorf("the log is\n%s", tb.log)
	}
}

func TestAStoredRoomMayBeBeyondThisVersionsLimits(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	tb.log = bytes.Replace(tb.log, []byte(`"seats":100`), []byte(`"seats":5000`), 1)
	tb.State = must(fold(tb.log))
	tb.play("ann", "t2-f")
	tb.must(act("ann", protocol.Resign{}), act("ann", protocol.Rematch{}))
	if tb.Race != 2 || tb.Settings.Seats != 5000 || tb.result.Settings.Seats != 5000 {
		t.Errorf("race %d has %+v", tb.Race, tb.Settings)
	}
}

func TestDecidingLeavesTheEarlierStateAsItWas(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben")
	tb.play("ann", "t2-f")
	before := tb.State
	want := asJSON(t, everything(before, tb.now))
	tb.play("ann", "undo", "draw")
	tb.must(act("ben", protocol.Leave{}), act("ann", protocol.Resign{}))
	if got := asJSON(t, everything(before, tb.now)); got != want {
		t.Errorf("an earlier state changed from\n%s\nto\n%s", want, got)
	}
}

// Whatever folds must also be safe to show, to wait on and to play in.
func FuzzLog(f *testing.F) {
	log := eventfulLog(f)
	for end := range log {
		if log[end] == '\n' {
			f.Add(log[:end+1])
		}
	}
	_, restored, _ := Restore(must(fold(log)).SavedForm())
	f.Add(Encode(nil, restored))
	f.Add(carriedOn(f).log)
	f.Add(append(bytes.Clone(log), "1 again {\"player\":\"ben\"}\n1 next {}\n"...))
	f.Fuzz(func(t *testing.T, log []byte) {
		s, err := fold(log)
		if err != nil || s.Phase == "" {
			return
		}
		tb := &table{State: s, t: t, now: s.At, log: log}
		everything(s, s.At)
		if s.Closed {
			tb.State, tb.log = &State{}, nil
			tb.must(s.Successor())
		}
		for _, m := range s.Members {
			_ = tb.try(joining(m.ID))
			_ = tb.try(Play{m.ID, "conn-" + m.ID, protocol.Move{Seq: m.Seq + 1, Moves: []string{"draw"}}, 100})
		}
		tb.wait(48 * time.Hour)
		tb.checkLog()
	})
}
