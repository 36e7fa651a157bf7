//go:build !race

// These searches use one thread each, so the race detector has nothing to find in them, and it
// makes them fifteen times slower. make test runs this package both with it and without.

package solver

import (
	"math/rand/v2"
	"os"
	"slices"
	"testing"

	"fortyrace/engine"
)

// longRun marks a test that searches many whole games.
func longRun(t *testing.T) {
	if testing.Short() {
		t.Skip("a long solver run")
	}
	t.Parallel()
}

// almostNeverWon has a win in one deal of a thousand or so, which any change to the search would lose.
const almostNeverWon = "eighty-thieves"

// anyRules picks from the whole range of custom rules.
func anyRules(random *rand.Rand) engine.Rules {
	for {
		r := engine.Rules{
			Decks: 1 + random.IntN(4), Columns: 4 + random.IntN(13), Rows: 1 + random.IntN(10), Passes: 1 + random.IntN(9),
			Build: engine.Build(random.IntN(3)), TakeBack: random.IntN(2) == 0,
		}
		if r.Validate() == nil {
			return r
		}
	}
}

func TestSolveWinsTheKnownWinnableDealOfEveryVariantWithoutGoingInCircles(t *testing.T) {
	longRun(t)
	for _, v := range engine.Variants() {
		if v.ID == almostNeverWon {
			continue
		}
		record := must(engine.ParseRecord(must(os.ReadFile("../testdata/won/" + v.ID + ".txt"))))
		pos := dealt(v.Rules, record.Seed)
		line, ok := Solve(t.Context(), pos, Options{Threads: 1, Effort: 3e6})
		if !ok || !after(t, pos, line).Won() {
			t.Errorf("%s: no win", v.ID)
		}
		met := map[engine.Position]bool{}
		for i := range line {
			if pos = *after(t, pos, line[i:i+1]); met[pos] {
				t.Errorf("%s: move %d repeats a position", v.ID, i+1)
			}
			met[pos] = true
		}
	}
}

// The engine is the reference for the search's own model of the rules, in lines that lose as well.
func TestEveryLineIsLegalUnderAnyRulesFromAnyPosition(t *testing.T) {
	longRun(t)
	random, wins := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range engine.Seed(40) {
		pos := dealt(anyRules(random), seed)
		for range random.IntN(150) {
			if legal := pos.Legal(); len(legal) > 0 {
				pos = *after(t, pos, legal[random.IntN(len(legal)):][:1])
			}
		}
		b := newBeam(t.Context(), newProblem(&pos, pos.StockLen()), nil)
		found := b.search(b.style(), 4, b.turnsLeft(&b.root))
		line, _, ok := b.line(pos, found.steps)
		if end := after(t, pos, line); !ok || end.Home() != found.home || end.Won() != found.won {
			t.Fatalf("%v, seed %d: %d home, and the search said %d", pos.Rules(), seed, end.Home(), found.home)
		}
		if found.won {
			wins++
		}
	}
	if wins < 10 {
		t.Errorf("only %d wins", wins)
	}
}

func TestProveFindsADealInEveryVariantWithinAFewSeeds(t *testing.T) {
	longRun(t)
	// Where proofs are rare, the search starts at a seed known to have one, which saves most of its time.
	first := map[string]engine.Seed{"forty-and-eight-one-pass": 135, "forty-nine": 20}
	for _, v := range engine.Variants() {
		if v.ID == almostNeverWon {
			continue
		}
		for seed := max(first[v.ID], 1); ; seed++ {
			pos := dealt(v.Rules, seed)
			if line, ok := Prove(t.Context(), pos, nil); ok && after(t, pos, line).Won() {
				break
			} else if ok || seed == 500 {
				t.Fatalf("%s: no proof by seed %d", v.ID, seed)
			}
		}
	}
}

func TestPlayingPlanAfterPlanComesToAnEnd(t *testing.T) {
	longRun(t)
	random := rand.New(rand.NewPCG(5, 6))
	for seed := range engine.Seed(12) {
		rules := anyRules(random)
		strength := Easy + Strength(seed%3)
		if strength == Hard {
			rules.Passes = min(rules.Passes, 2)
		}
		pos := dealt(rules, seed)
		for plans := 0; ; plans++ {
			plan := Plan(t.Context(), pos, pos.Drawn(), strength)
			if plan == nil {
				break
			}
			if pos = *after(t, pos, plan); plans > rules.Cards()*(rules.Passes+1) {
				t.Fatalf("%v, seed %d: still playing after %d plans", rules, seed, plans)
			}
		}
		if legal := pos.Legal(); slices.Contains(legal, engine.Draw) || slices.Contains(legal, engine.Redeal) {
			t.Errorf("%v, seed %d: gave up with %v left", rules, seed, legal)
		}
	}
}

func TestStrongerPlayersBringMoreCardsHome(t *testing.T) {
	longRun(t)
	var home [Hard + 1]int
	for seed := range engine.Seed(8) {
		pos := dealt(rulesOf("forty-and-eight"), seed)
		for strength := Easy; strength <= Hard; strength++ {
			end := players[strength].playOut(newBeam(t.Context(), nil, nil), pos)
			home[strength] += end.Home()
		}
	}
	if home[Easy] >= home[Medium] || home[Medium] >= home[Hard] {
		t.Errorf("cards home: %v", home[Easy:])
	}
}

func TestEveryGradeOccursAndOnlyHardDealsBeatThePlayers(t *testing.T) {
	longRun(t)
	grades := map[Strength]int{}
	for seed := engine.Seed(0); len(grades) < 3; seed++ {
		grade, won := Grade(t.Context(), dealt(rulesOf("forty-and-eight"), seed), nil)
		if grades[grade]++; won == (grade == Hard) || seed == 30 {
			t.Fatalf("seed %d is %s and won is %v, after %v", seed, grade, won, grades)
		}
	}
}
