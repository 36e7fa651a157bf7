package solver

import (
	"encoding/json"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
)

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

// BenchmarkHint plays a deal by hints in each iteration, and reports how long one takes.
func BenchmarkHint(b *testing.B) {
	largest := engine.Rules{Decks: 4, Columns: 16, Rows: 4, Passes: 1, Build: engine.ByAny, TakeBack: true}
	for _, v := range append(engine.Variants(), engine.Variant{ID: "largest", Rules: largest}) {
		b.Run(v.ID, func(b *testing.B) {
			var times []time.Duration
			for seed := engine.Seed(1); b.Loop(); seed++ {
				for pos, going := dealt(v.Rules, seed), true; going; {
					began := time.Now()
					plan := Plan(b.Context(), pos, pos.Drawn(), Hard)
					times = append(times, time.Since(began))
					pos, going = *after(b, pos, plan), plan != nil
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "median-ms")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "p99-ms")
		})
	}
}
