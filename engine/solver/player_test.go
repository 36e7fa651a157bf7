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

func TestTheHardPlayerUsesTheCardsItHasSeen(t *testing.T) {
	pos := dealt(rulesOf("lower-48"), 23)
	draws := func(seen int, strength Strength) int {
		return len(slices.DeleteFunc(Plan(t.Context(), pos, seen, strength), func(m engine.Move) bool { return m != engine.Draw }))
	}
	if fresh, again, forgetful := draws(0, Hard), draws(5, Hard), draws(5, Medium); fresh != 1 || again != 6 || forgetful != 1 {
		t.Errorf("plans of %d, %d and %d draws", fresh, again, forgetful)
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
