package solver

import (
	"context"
	"os"
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"fortyrace/engine"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func rulesOf(variant string) engine.Rules { return must(engine.ParseVariant(variant, nil)).Rules }

func dealt(rules engine.Rules, seed engine.Seed) engine.Position {
	return must(engine.NewPosition(rules, engine.Deal(rules, seed)))
}

// after plays a line, and fails the test if a move is illegal.
func after(t testing.TB, pos engine.Position, line []engine.Move) *engine.Position {
	t.Helper()
	for i, m := range line {
		if err := pos.Play(m); err != nil {
			t.Fatalf("%v: move %d of %v: %v", pos.Rules(), i+1, line, err)
		}
	}
	return &pos
}

// hardDeal keeps a search busy without a win.
func hardDeal() engine.Position {
	return dealt(engine.Rules{Decks: 4, Columns: 7, Rows: 10, Passes: 1, Build: engine.ByAlternate}, 1)
}

func TestSolveFinishesAGameFromTheMiddle(t *testing.T) {
	for _, variant := range []string{"forty-and-eight", "lower-48"} {
		record := must(engine.ParseRecord(must(os.ReadFile("../testdata/won/" + variant + ".txt"))))
		start := dealt(record.Variant.Rules, record.Seed)
		moves := record.Moves
		for _, made := range []int{len(moves) / 3, len(moves) / 2, slices.Index(moves, engine.Redeal) + 1, len(moves) - 30, len(moves)} {
			pos := *after(t, start, moves[:made])
			if line, ok := Solve(t.Context(), pos, Options{Threads: 2, Effort: 3e6}); !ok || !after(t, pos, line).Won() {
				t.Errorf("%s: no win after %d moves", variant, made)
			}
		}
	}
}

func TestTidyMakesADetourDirect(t *testing.T) {
	pos := dealt(rulesOf("forty-and-eight"), 83) // two aces go home; then the 4♣ can go on the 5♣
	problem := newProblem(&pos, 0)
	problem.playSafeSteps(&problem.root)
	s := &problem.root
	for s.height(0) > 0 {
		problem.pop(s, 0)
	}
	got := problem.tidy([]step{{1, 0, 1}, turn, {0, 5, 1}, {2, 0, 1}})
	if want := []step{{1, 5, 1}, turn, {2, 0, 1}}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestTheSameEffortGivesTheSameLine(t *testing.T) {
	pos, opts := dealt(rulesOf("lower-48"), 23), Options{Threads: 1, Effort: 1e6}
	first, ok := Solve(t.Context(), pos, opts)
	if second, _ := Solve(t.Context(), pos, opts); !ok || !slices.Equal(first, second) {
		t.Errorf("%v, then %v", first, second)
	}
}

func TestSolveStopsAtTheFirstPauseAfterItsContextEnds(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	var pauses atomic.Int32
	_, ok := Solve(ctx, hardDeal(), Options{Threads: 2, Pause: func() {
		if pauses.Add(1) >= 5 {
			cancel()
		}
	}})
	if n := pauses.Load(); ok || n < 5 || n > 6 {
		t.Errorf("won %v after %d pauses", ok, n)
	}
	if _, ok := Prove(ctx, dealt(rulesOf("lower-48"), 23), nil); ok || Plan(ctx, hardDeal(), 0, Hard) != nil {
		t.Error("work went on after the context ended")
	}
}

func TestSolveKeepsToItsEffortAndMemory(t *testing.T) {
	var before, end runtime.MemStats
	var last Progress
	runtime.ReadMemStats(&before)
	_, ok := Solve(t.Context(), hardDeal(), Options{Threads: 1, MemoryMB: 1, Effort: 150_000, Progress: func(p Progress) { last = p }})
	runtime.ReadMemStats(&end)
	if used := end.TotalAlloc - before.TotalAlloc; ok || used > 1<<20 || last.Effort < 75_000 || last.Effort > 150_000 {
		t.Errorf("won %v, allocated %d bytes, got to %+v", ok, used, last)
	}
}

func TestSolveGivesUpByItselfWhenNoMoveIsLeft(t *testing.T) {
	if _, ok := Solve(t.Context(), dealt(engine.Rules{Decks: 1, Columns: 5, Rows: 10, Passes: 1}, 1), Options{}); ok {
		t.Error("won")
	}
}

func BenchmarkProve(b *testing.B) {
	for _, v := range engine.Variants() {
		b.Run(v.ID, func(b *testing.B) {
			seed, wins := engine.Seed(0), 0
			for b.Loop() {
				seed++
				if _, ok := Prove(b.Context(), dealt(v.Rules, seed), nil); ok {
					wins++
				}
			}
			b.ReportMetric(float64(wins)/b.Elapsed().Seconds(), "proofs/s")
		})
	}
}
