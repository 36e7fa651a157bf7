package solver

import (
	"slices"
	"sync"
	"testing"

	"fortyrace/engine"
)

// Plans share a pool of buffers, which the race detector watches only in this package's tests.
func TestPlansMadeAtOnceAreThoseMadeAlone(t *testing.T) {
	var planners sync.WaitGroup
	for strength := Easy; strength <= Hard; strength++ {
		for seed := range engine.Seed(2) {
			pos := dealt(rulesOf("forty-and-eight"), seed)
			want := slices.Clone(Plan(t.Context(), pos, 0, strength))
			planners.Go(func() {
				first, second := Plan(t.Context(), pos, 0, strength), Plan(t.Context(), pos, 0, strength)
				if !slices.Equal(first, want) || !slices.Equal(second, want) {
					t.Errorf("%s, deal %d: %v and %v, but %v alone", strength, seed, first, second, want)
				}
			})
		}
	}
	planners.Wait()
}
