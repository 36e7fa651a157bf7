package race

import (
	"bytes"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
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
	tb.must(Plan{tb.Tasks(tb.now)[0].Bot, 1, 0, []engine.Move{engine.Draw}}, Hint{"ann"}, act("ann", protocol.AddTime{Seconds: 5}))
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
		"format 2":          strings.Replace(log, `"format":1`, `"format":2`, 1),
		"doesn't know":      strings.Replace(log, " hinted ", " cheered ", 1),
		"garbled":           log[:len(log)-1],
		"doesn't fit":       log[strings.Index(log, "\n")+1:],
		"isn't in the room": strings.Replace(log, `readied {"player":"ben"`, `readied {"player":"bem"`, 1),
		"moved":             strings.Replace(log, "t2-f1", "t1-f1", 1),
	} {
		if _, err := fold([]byte(damaged)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that mentions %q", err, want)
		}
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
