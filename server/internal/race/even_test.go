package race

import (
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestProposalsFollowTheGapToTheWinner(t *testing.T) {
	const minute = 60_000
	for name, c := range map[string]struct {
		race       []showing
		base, goal int
		want       []int
	}{
		"a photo finish changes nothing": {[]showing{{best: 104, ms: 9 * minute}, {best: 104, ms: 9*minute + 2000}}, 0, 104, []int{0, 0}},
		"fewer cards, a larger start":    {[]showing{{best: 104, ms: minute}, {best: 70, ms: minute}, {best: 20, ms: minute}}, 0, 104, []int{0, 28, 68}},
		"a slow clear counts as a gap":   {[]showing{{best: 104, ms: 5 * minute}, {best: 104, ms: 10 * minute}}, 0, 104, []int{0, 40}},
		"a head start that won shrinks":  {[]showing{{start: 60, best: 104, ms: minute}, {best: 50, ms: minute}}, 0, 104, []int{16, 0}},
		"an endgame adds to its own":     {[]showing{{start: 52, best: 104, ms: minute}, {start: 52, best: 64, ms: minute}}, 52, 104, []int{52, 84}},
		"a quarter is always left":       {[]showing{{best: 26, ms: minute}, {start: 20, best: 20}}, 0, 26, []int{0, 16}},
		"one race among many moves little": {
			[]showing{{form: form{Races: 9}, best: 104, ms: minute}, {form: form{Races: 9}, best: 20, ms: minute}}, 0, 104, []int{0, 16},
		},
	} {
		forms := reviseForms(c.race, c.base, c.goal)
		least := forms[0].Lag
		for _, f := range forms {
			least = min(least, f.Lag)
		}
		for i, f := range forms {
			if got := proposal(f.Lag-least, c.base, c.goal); got != c.want[i] {
				t.Errorf("%s: player %d is proposed %d, want %d", name, i, got, c.want[i])
			}
		}
	}
}

// afterALopsidedRace returns the next lobby of a room in which ann got 80 cards home, ben 4 and cat never moved.
func afterALopsidedRace(t *testing.T, c protocol.Choices) *table {
	tb := lobbyWithLine(t, c, "ann", "ben", "cat")
	tb.refuses(act("ann", protocol.EvenOut{}), protocol.WrongPhase)
	tb.must(starts)
	tb.wait(time.Minute)
	tb.follow("ann", 80)
	tb.follow("ben", 4)
	tb.must(act("ann", protocol.End{}))
	restored, entries, _ := Restore(tb.SavedForm())
	tb.State, tb.log = restored, Encode(nil, entries)
	tb.must(joining("ann"), act("ann", protocol.Rematch{Lobby: true}))
	return tb
}

func TestTheHostCanTakeTheProposedHeadStartsAndAdjustThem(t *testing.T) {
	tb := afterALopsidedRace(t, protocol.Choices{})
	tb.wantStarts(0, 0, 0)
	if p := tb.view().Players; *p[0].ProposedStart != 0 || *p[1].ProposedStart != 60 || p[2].ProposedStart != nil {
		t.Fatalf("the players are %+v", p)
	}
	tb.must(gives("cat", 9), act("ann", protocol.EvenOut{}))
	tb.wantStarts(0, 60, 9)
	tb.must(sets(protocol.Choices{Format: new(protocol.FirstTo), Target: new(26)}))
	tb.wantStarts(0, 16, 9)
	tb.must(gives("ben", 20), sets(protocol.Choices{Format: new(protocol.Clear)}))
	tb.wantStarts(0, 20, 9)
	tb.checkLog()
}

func TestARoomThatEvensOutDoesSoAfterEachRaceUntilThatIsTurnedOff(t *testing.T) {
	tb := afterALopsidedRace(t, protocol.Choices{EvenOut: new(true)})
	tb.wantStarts(0, 60, 0)
	tb.must(gives("cat", 9), sets(protocol.Choices{EvenOut: new(false)}))
	tb.wantStarts(0, 0, 9)
	tb.must(sets(protocol.Choices{EvenOut: new(true)}))
	tb.wantStarts(0, 60, 9)
	tb.checkLog()
}
