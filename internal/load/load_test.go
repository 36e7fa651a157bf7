package load

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/engine"
)

func TestTheScriptIsLegalRoundAndRoundAndOneMoveInFourScores(t *testing.T) {
	r, scoring := record(), 0
	r.Moves = nil
	for i := range 2 * len(script()) {
		turn := script()[i%len(script())]
		move, err := engine.ParseMove(turn.Moves[0])
		if err != nil {
			t.Fatal(err)
		}
		r.Moves = append(r.Moves, move)
		if before := homeAfter(i); turn.Home != before {
			if scoring++; turn.Home != (before+1)%counts {
				t.Fatalf("move %d takes the count from %d to %d", i, before, turn.Home)
			}
		}
	}
	if game, err := r.Verify(); err != nil || game.Home() != 0 {
		t.Errorf("the script ends with %d home: %v", game.Home(), err)
	}
	if share := float64(scoring) / float64(len(r.Moves)); math.Abs(share-0.25) > 0.01 {
		t.Errorf("%.3f of the moves score", share)
	}
}

// relay is a Target of one room, which takes its turns one at a time.
type relay struct {
	ears  [3]*Ear // two players, then a spectator
	turns chan func()
	// handle stands for the server's work on a turn. It may leave out the ack or the progress.
	handle func(Turn) (ack, progress bool)
}

type relayConn struct {
	*relay
	seat int
}

func (r *relay) Open(context.Context, int) (Room, error) { return r, nil }
func (r *relay) Start(context.Context) error             { return nil }
func (relayConn) Close()                                 {}

func (r *relay) Join(_ context.Context, seat int, ear *Ear) (Conn, error) {
	r.ears[(seat+3)%3] = ear
	return relayConn{r, seat}, nil
}

func (c relayConn) Send(turn Turn) error {
	c.turns <- func() {
		ack, progress := c.handle(turn)
		if ack {
			c.ears[c.seat].Ack(turn.Seq)
		}
		for _, ear := range c.ears {
			if progress {
				ear.Progress(c.seat, turn.Home)
			}
		}
	}
	return nil
}

// playRelay plays 100 moves a second for 10 seconds of a fake clock.
func playRelay(t *testing.T, handle func(*relay, Turn) (ack, progress bool)) (report Report) {
	synctest.Test(t, func(t *testing.T) {
		r := &relay{turns: make(chan func()), handle: func(Turn) (bool, bool) { return true, true }}
		defer close(r.turns)
		go func() {
			for turn := range r.turns {
				turn()
			}
		}()
		session, err := Seat(t.Context(), r, Plan{Rooms: 1, Players: 2, Spectators: 1, Rate: 100}, nil)
		if err != nil {
			t.Fatal(err)
		}
		synctest.Wait()
		r.handle = func(turn Turn) (bool, bool) { return handle(r, turn) }
		report = session.Play(t.Context(), 10*time.Second, nil)
	})
	return report
}

func TestAStallIsChargedToEveryMoveThatItHeldUp(t *testing.T) {
	turns := 0
	report := playRelay(t, func(*relay, Turn) (bool, bool) {
		if turns++; turns == 100 {
			time.Sleep(time.Second)
		}
		return true, true
	})
	// A tenth of the moves were due in that second, so the slowest hundredth waited 0.9 s or more.
	if report.Ack.P50 > 1 || report.Ack.P99 < 800 || report.Ack.Max > 1010 || report.Progress.P99 < 700 {
		t.Errorf("ack %v; progress %v", report.Ack, report.Progress)
	}
	if math.Abs(report.MovesPerSecond-100) > 10 || report.Progress.Count != 2*report.ProgressMoves || report.ErrorCount() != 0 {
		t.Errorf("got:\n%v", report)
	}
	if !strings.Contains(report.String(), "fell behind") {
		t.Error("the report doesn't tell that sends were late")
	}
}

func TestWhatNeverComesIsAnError(t *testing.T) {
	report := playRelay(t, func(r *relay, _ Turn) (bool, bool) {
		r.ears[0].Fail(errors.New("refused"))
		return false, false
	})
	got := report.Errors
	if report.Moves == 0 || got["refused"] != report.Moves || got[errNoAck.Error()] != report.Moves || got[errNoProgress.Error()] != 2*report.ProgressMoves {
		t.Errorf("got:\n%v", report)
	}
}

func TestQuantilesAreRightToOnePercent(t *testing.T) {
	var h histogram
	for ms := range 1000 {
		h.add(time.Duration(ms+1) * time.Millisecond)
	}
	if l := h.latency(); math.Abs(l.P50-500) > 5 || math.Abs(l.P99-990) > 9.9 || math.Abs(l.Max-1000) > 10 {
		t.Errorf("got %v", l)
	}
}
