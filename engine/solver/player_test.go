package solver

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"testing"

	"fortyrace/engine"
)

func TestShufflingTheUnseenCardsNeverChangesAPlan(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for i, v := range engine.Variants() {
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

func TestTheHardPlayerUsesTheCardsItHasSeen(t *testing.T) {
	pos := dealt(rulesOf("lower-48"), 23)
	draws := func(seen int, strength Strength) int {
		return len(slices.DeleteFunc(Plan(t.Context(), pos, seen, strength), func(m engine.Move) bool { return m != engine.Draw }))
	}
	if fresh, again, forgetful := draws(0, Hard), draws(5, Hard), draws(5, Medium); fresh != 1 || again != 6 || forgetful != 1 {
		t.Errorf("plans of %d, %d and %d draws", fresh, again, forgetful)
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

func TestStrengthsAreWordsInJSON(t *testing.T) {
	var got []Strength
	if err := json.Unmarshal([]byte(`["easy"," Medium","HARD",""]`), &got); err != nil || string(must(json.Marshal(got))) != `["easy","medium","hard",""]` {
		t.Errorf("%v, %v", got, err)
	}
	if json.Unmarshal([]byte(`["expert"]`), &got) == nil {
		t.Error("expert was accepted")
	}
}
