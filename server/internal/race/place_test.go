package race

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// progress lists who would be sent as progress after a version, with their places.
func (tb *table) progress(after int) string {
	var counts []string
	for _, c := range tb.Counts(after) {
		counts = append(counts, fmt.Sprint(c.ID, " ", c.Place))
	}
	return strings.Join(counts, ", ")
}

func TestProgressHasTheMoverAndThoseWhomTheyPassed(t *testing.T) {
	tb := racing(t, protocol.Choices{}, "ann", "ben", "cat", "dan")
	if got := tb.progress(0); got != "" {
		t.Errorf("the deal made the progress %q", got)
	}
	for _, step := range []struct{ player, moves, want string }{
		{"cat", "t2-f", "ann 2, ben 3, cat 1"},
		{"ann", "t2-f", "ann 2"},
		{"ann", "draw", ""},
		{"cat", "undo", "cat 1"},
		{"dan", "t2-f", "ben 4, dan 3"},
		{"dan", "t2-f", "ann 3, cat 2, dan 1"},
	} {
		before, shown := tb.State, asJSON(t, tb.view())
		if tb.play(step.player, step.moves); tb.progress(before.Version) != step.want {
			t.Errorf("after %s played %s the progress is %q, want %q", step.player, step.moves, tb.progress(before.Version), step.want)
		}
		if asJSON(t, before.View(Viewer{}, tb.now)) != shown {
			t.Errorf("the move of %s changed an earlier state", step.player)
		}
	}
}

func TestLivePlacesAreAlwaysThoseOfARaceThatEndedNow(t *testing.T) {
	players := strings.Fields("a b c d e f g")
	for seed := range uint64(30) {
		r := rand.New(rand.NewPCG(seed, 5))
		tb := newTable(t, choose(t, protocol.Choices{CountdownSeconds: new(0)}), players[:5]...)
		// Someone early in the joining order comes into the race late, as do two newcomers.
		tb.must(act("b", protocol.Sit{Watching: true}), act("a", protocol.Start{}), act("b", protocol.Sit{}))
		reachedAt, heard := map[string]int{}, map[string]int{}
		for step := range 40 {
			before, player := tb.State, players[r.IntN(len(players))]
			if m := tb.Member(player); m == nil || !m.Playing {
				tb.join(player)
				heard[player] = tb.place(tb.Member(player))
			} else if _ = tb.try(tb.move(player, []string{"t2-f", "t2-f", "t2-f t2-f", "undo"}[r.IntN(4)])); tb.Member(player).best > m.best {
				reachedAt[player] = step
			}
			for _, c := range tb.Counts(before.Version) {
				heard[c.ID] = c.Place
			}

			want := tb.view().Players
			slices.SortStableFunc(want, func(a, b protocol.Player) int { return cmp.Or(b.Best-a.Best, reachedAt[a.ID]-reachedAt[b.ID]) })
			over, _, _ := Decide(tb.State, act("a", protocol.End{}), tb.now)
			for i, standing := range over.Summary().Standings() {
				p := want[i]
				if _, told := heard[p.ID]; !told {
					heard[p.ID] = before.place(before.Member(p.ID))
				}
				if p.Place != i+1 || heard[p.ID] != i+1 || standing.Player != p.ID {
					t.Fatalf("seed %d, step %d: place %d should be %+v, who was last heard of at %d, and would go to %s", seed, step, i+1, p, heard[p.ID], standing.Player)
				}
			}
		}
		tb.checkLog()
	}
}

func TestOnlyARoomWithGhostsSaysWhenACountWasReached(t *testing.T) {
	for want, ghosts := range map[int64][]Ghost{0: nil, 2000: {{Marks: result.Marks{5}}}} {
		setup := SoloSetup(engine.Variants()[0], new(aces))
		setup.Ghosts = ghosts
		tb := newTable(t, setup, "ann")
		tb.must(act("ann", protocol.Start{}))
		tb.wait(2 * time.Second)
		tb.play("ann", "t2-f")
		if p, count := tb.view().Players[0], tb.Counts(0)[0]; p.BestMs != want || count.BestMs != want {
			t.Errorf("with %d ghosts the player is %+v, and the count %+v", len(ghosts), p, count)
		}
	}
}
