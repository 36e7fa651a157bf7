package race

import (
	"reflect"
	"slices"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// longGame has a player draw and undo, in messages of many sizes. It returns the moves of each and the cards that its ack named.
func longGame(tb *table, player string, messages int) (sent []string, drawn [][]engine.Card) {
	shapes := []string{"draw", "undo", "draw draw draw", "undo undo undo", strings.Repeat("draw undo ", 40), "draw", "restart"}
	tb.play(player, "draw draw draw", "restart")
	for i := range messages {
		tb.play(player, shapes[i%len(shapes)])
		m := tb.Member(player)
		sent, drawn = append(sent, shapes[i%len(shapes)]), append(drawn, m.Drawn(m.Seq))
	}
	return sent, drawn
}

func TestAMessageSentAgainFromAnywhereInALongGameGetsItsOwnCards(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	sent, drawn := longGame(tb, "ann", 700)
	m := tb.Member("ann")
	welcome := tb.Welcome(Viewer{Player: "ann"}, tb.now).History[2:]
	for i, moves := range sent {
		again := tb.move("ann", moves)
		again.Seq = i + 3
		tb.must(again)
		if got := m.Drawn(again.Seq); !slices.Equal(got, drawn[i]) || !slices.Equal(welcome[i].Drawn, drawn[i]) {
			t.Fatalf("message %d drew %v, but its second ack says %v and the welcome %v", again.Seq, drawn[i], got, welcome[i].Drawn)
		}
		if !slices.Equal(welcome[i].Moves, again.Moves) {
			t.Fatalf("message %d was %v, and the welcome says %v", again.Seq, again.Moves, welcome[i].Moves)
		}
		again.Moves = []string{"redeal"}
		tb.refuses(again, protocol.OutOfOrder)
	}
	tb.checkLog()
}

func TestTwoFuturesOfOneHistoryLeaveEachOtherAlone(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann")
	longGame(tb, "ann", 35)
	other := *tb
	other.log = slices.Clone(tb.log)
	longGame(tb, "ann", 35)
	want := everything(tb.State, tb.now)
	other.play("ann", strings.Repeat("t2-f undo ", 50), "t2-f", "undo")
	longGame(&other, "ann", 35)
	if !reflect.DeepEqual(everything(tb.State, tb.now), want) {
		t.Error("playing on from an earlier state changed a later one")
	}
	other.checkLog()
}

// BenchmarkLongGame sets what a visitor can ask about a game of 20,000 messages beside the same for one of 200.
func BenchmarkLongGame(b *testing.B) {
	for _, size := range []struct {
		name     string
		messages int
	}{{"200", 200}, {"20000", 19_990}} {
		tb := racing(b, strict, "ann", "bob")
		for range size.messages / 2 {
			tb.play("ann", "t2-f", "undo")
		}
		tb.play("ann", "draw")
		first := tb.move("ann", "t2-f")
		first.Seq = 1
		b.Run("resend/"+size.name, func(b *testing.B) {
			for b.Loop() {
				if _, _, err := Decide(tb.State, first, tb.now); err != nil {
					b.Fatal(err)
				}
			}
		})
		b.Run("held-board/"+size.name, func(b *testing.B) {
			for b.Loop() {
				if !tb.Watched(tb.Member("ann")).Held {
					b.Fatal("the board is live")
				}
			}
		})
	}
}
