//go:build !race

// These searches use one thread each, so the race detector has nothing to find in them, and it
// makes them fifteen times slower. make test runs this package both with it and without.

package solver

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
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

// What is stored of a proven deal may be only its seed, so Prove must find the same wins for ever.
func TestProveStillFindsTheWinsThatTheFirstReleaseFound(t *testing.T) {
	longRun(t)
	for line := range strings.Lines(string(must(os.ReadFile("testdata/proofs.jsonl")))) {
		var proof struct{ Record string }
		if err := json.Unmarshal([]byte(line), &proof); err != nil {
			t.Fatal(err)
		}
		record := must(engine.ParseRecord([]byte(proof.Record)))
		if got, _ := Prove(t.Context(), dealt(record.Variant.Rules, record.Seed), nil); !slices.Equal(got, record.Moves) {
			t.Errorf("%v, seed %d: %d moves, not the %d that proved it", record.Variant.Rules, record.Seed, len(got), len(record.Moves))
		}
	}
}

func TestTheHardPlayersFurtherEffortBringsMoreCardsHome(t *testing.T) {
	longRun(t)
	quick, gain := players[Hard], 0
	quick.effort = 0
	for seed := range engine.Seed(80) { // of a short game, since luck decides much of any one deal
		pos, b := dealt(engine.Rules{Decks: 1, Columns: 7, Rows: 4, Passes: 1}, seed), newBeam(t.Context(), nil, nil)
		with, without := players[Hard].playOut(b, pos), quick.playOut(b, pos)
		gain += with.Home() - without.Home()
	}
	if gain <= 0 {
		t.Errorf("it brought %d more cards home", gain)
	}
}

func TestOnlyWithNoRedealDoesTheHardPlayerPutOffWhatCanWait(t *testing.T) {
	longRun(t)
	// early counts the plans that do more than is safe, though they neither play from the waste nor empty a column.
	early := func(variant string) (plans int) {
		for seed := range engine.Seed(3) {
			for pos := dealt(rulesOf(variant), seed); pos.Drawn() < 20; {
				p, plan := newProblem(&pos, 0), Plan(t.Context(), pos, pos.Drawn(), Hard)
				safe, made := p.root, newProblem(after(t, pos, plan[:len(plan)-1]), 0).root
				if p.playSafeSteps(&safe); made.waste == safe.waste && p.empties(&made) <= p.empties(&safe) && made.cards != safe.cards {
					plans++
				}
				pos = *after(t, pos, plan)
			}
		}
		return plans
	}
	if without, with := early("forty-thieves"), early("forty-and-eight"); without != 0 || with == 0 {
		t.Errorf("%d plans moved early without a redeal, and %d with one", without, with)
	}
}

func TestAPlanKeepsNearItsEffortUnderAnyRules(t *testing.T) {
	longRun(t)
	random, most := rand.New(rand.NewPCG(7, 8)), 0
	for seed := range engine.Seed(10) {
		pos, b := dealt(anyRules(random), seed), newBeam(t.Context(), nil, nil)
		for range 4 {
			pos = *after(t, pos, players[Hard].plan(b, pos, pos.Drawn()))
			most = max(most, b.evaluated)
		}
	}
	if effort := players[Hard].effort; most < effort/2 || most > effort*3/2 {
		t.Errorf("the largest plan evaluated %d states", most)
	}
}

func TestShufflingTheUnseenCardsNeverChangesAPlan(t *testing.T) {
	longRun(t)
	random := rand.New(rand.NewPCG(3, 4))
	for i, v := range engine.DailyVariants() {
		for strength := Easy; strength <= Hard; strength++ {
			layout := engine.Deal(v.Rules, engine.Seed(i))
			game := must(engine.NewGame(v.Rules, layout))
			var history []engine.Move
			for turn := range 30 {
				plan := Plan(t.Context(), game.Position(), game.Seen(), strength)
				unseen := layout.Stock[game.Seen():]
				other := engine.Layout{Tableau: layout.Tableau, Stock: slices.Clone(layout.Stock)}
				shuffled := other.Stock[game.Seen():]
				random.Shuffle(len(unseen), func(a, b int) { shuffled[a], shuffled[b] = shuffled[b], shuffled[a] })
				twin := must(engine.NewGame(v.Rules, other))
				playAll(t, &twin, history)
				if got := Plan(t.Context(), twin.Position(), twin.Seen(), strength); !slices.Equal(got, plan) {
					t.Fatalf("%s, %s, turn %d: %v or %v", v.ID, strength, turn, plan, got)
				}
				seen := game.Seen()
				if playAll(t, &game, plan[:len(plan)-1]); game.Seen() != seen {
					t.Fatalf("%s, %s: %v goes on after an unseen card", v.ID, strength, plan)
				}
				rest := plan[len(plan)-1:]
				if turn == 15 { // so that some of the stock has been seen
					rest = append(rest, slices.Repeat([]engine.Move{engine.Undo}, 10)...)
				}
				playAll(t, &game, rest)
				history = slices.Concat(history, plan[:len(plan)-1], rest)
			}
		}
	}
}

func playAll(t *testing.T, game *engine.Game, moves []engine.Move) {
	t.Helper()
	for _, m := range moves {
		if err := game.Play(m); err != nil {
			t.Fatalf("%s in %v: %v", m, moves, err)
		}
	}
}
