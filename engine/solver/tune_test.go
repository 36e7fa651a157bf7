//go:build tune

package solver

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"fortyrace/engine"
)

var (
	tuneStyle = flag.String("style", "", "the column of styles.tsv to fit")
	tuneFrom  = flag.String("from", "", "the column to start from, if another")
	tuneGames = flag.String("games", "", "the games to play, with commas between, if not all that use the column")
	tuneDeals = flag.Int("deals", 20000, "how many deals to play, twice each")
	tuneWidth = flag.Int("width", 16, "the width of the search")
	tuneRate  = flag.Float64("rate", 0.015, "the first step size; it falls to zero")
)

// TestTune fits one style by simultaneous perturbation: it plays each deal with all the weights
// nudged one way and then the other, and moves them towards whichever did better.
//
//	go test -tags tune -run Tune -timeout 0 ./engine/solver -style any-blind
func TestTune(t *testing.T) {
	blind := strings.HasSuffix(*tuneStyle, "-blind")
	variants := slices.DeleteFunc(engine.Variants(), func(v engine.Variant) bool {
		return styleName(v.Rules, v.Rules.Passes > 1, blind) != *tuneStyle || *tuneGames != "" && !slices.Contains(strings.Split(*tuneGames, ","), v.ID)
	})
	if len(variants) == 0 {
		t.Fatalf("-style must name a column of styles.tsv, not %q", *tuneStyle)
	}
	fitted := *styles[*tuneStyle]
	if from := styles[*tuneFrom]; from != nil {
		fitted = *from
	}
	b, total := newBeam(t.Context(), nil, nil), 0.0
	for i := range *tuneDeals {
		rules := variants[i%len(variants)].Rules
		pos, err := engine.NewPosition(rules, engine.Deal(rules, engine.Seed(1e9+rand.Uint64N(1e18))))
		if err != nil {
			t.Fatal(err)
		}
		direction := randomDirection()
		var scores [2]float64
		for side, size := range [2]float64{0.3, -0.3} {
			*styles[*tuneStyle] = fitted.nudged(&direction, size)
			scores[side] = score(b, pos, blind)
		}
		fitted = fitted.nudged(&direction, (scores[0]-scores[1])**tuneRate*(1-float64(i)/float64(*tuneDeals)))
		if total += scores[0] + scores[1]; (i+1)%(*tuneDeals/5) == 0 {
			fmt.Printf("%s: %d deals, mean score %.3f\n", *tuneStyle, i+1, total/float64(*tuneDeals/5*2))
			total = 0
		}
	}
	if err := fitted.save(*tuneStyle); err != nil {
		t.Fatal(err)
	}
}

// randomDirection mostly moves a term's two weights together.
func randomDirection() (d style) {
	for i := range terms {
		level, tilt := float64(rand.IntN(2)*2-1), 0.6*float64(rand.IntN(2)*2-1)
		d[0][i], d[1][i] = level+tilt, level-tilt
	}
	return d
}

// nudged moves large weights by a share of their size, and lets small ones change sign.
func (s style) nudged(direction *style, size float64) style {
	for end := range s {
		for i, w := range s[end] {
			least, most := -2000.0, 2000.0
			if i <= laterDue { // distances stay positive, and their sums within 32 bits
				least, most = 0, 200
			}
			s[end][i] = min(max(6*math.Sinh(math.Asinh(w/6)+size*direction[end][i]), least), most)
		}
	}
	return s
}

// score is 1 for a win, and up to 0.7 for the cards home otherwise.
func score(b *beam, pos engine.Position, blind bool) float64 {
	var home int
	if blind {
		end := player{width: *tuneWidth, foresight: 12 * *tuneWidth}.playOut(b, pos)
		home = end.Home()
	} else {
		b.problem = newProblem(&pos, pos.StockLen())
		home = b.search(b.style(), *tuneWidth, b.turnsLeft(&b.root)).home
	}
	if home == pos.Rules().Cards() {
		return 1
	}
	return 0.7 * float64(home) / float64(pos.Rules().Cards())
}

func (s *style) save(name string) error {
	text, err := os.ReadFile("styles.tsv")
	if err != nil {
		return err
	}
	rows := strings.Split(strings.TrimSpace(string(text)), "\n")
	column := slices.Index(strings.Fields(rows[0]), name)
	for i := range terms {
		cells := strings.Fields(rows[i+1])
		cells[column] = fmt.Sprintf("%d/%d", int(math.Round(s[0][i])), int(math.Round(s[1][i])))
		rows[i+1] = strings.Join(cells, "\t")
	}
	return os.WriteFile("styles.tsv", []byte(strings.Join(rows, "\n")+"\n"), 0o644)
}
