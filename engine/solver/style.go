package solver

import (
	_ "embed"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"

	"fortyrace/engine"
)

// The terms of a state's cost, which evaluator.go uses. They are the rows of styles.tsv, in order.
const (
	// What adds to a card's distance.
	coverDistance = iota
	runDistance
	wasteTopDistance
	wasteDistance
	roundDistance
	stockDistance
	drawDistance

	// Due times and foundations.
	rankDelay
	bothDelay
	firstDue
	laterDue
	leadHome
	cardHome

	// Columns. A break is a card that doesn't build on the one beneath; a clean column has none.
	firstEmpty
	secondEmpty
	laterEmpty
	cleanColumn
	cleanRank
	cleanKing
	oneBreak
	breakCard
	breakBlocks
	breakLate
	breakStuck
	bottomStuck
	runCard
	runOnBreak
	runLate
	lateLimit
	carrierDelay
	stuckLimit
	riderWait
	riderLimit
	easiestColumn
	easiestLimit

	// The waste and the stock.
	wasteCard
	wasteLow
	wasteBlocks
	wasteLate
	wasteLateLimit
	wasteFade
	wasteStuck
	wasteRun
	stockCard

	// crowding is added each time that the states of one family tried in a turn double in number.
	crowding
	terms
)

type weights [terms]int32

// style is a way to play: the weights at the deal, and those at the end of the last pass.
type style [2][terms]float64

// at blends the weights for a game's progress, from 0 to 1. The last pass is a step nearer the end,
// since what is buried then stays buried.
func (s *style) at(progress float64, lastPass bool) (w weights) {
	progress = max(progress, 0) * 0.75
	if lastPass {
		progress += 0.25
	}
	for i := range w {
		w[i] = int32(s[0][i] + (s[1][i]-s[0][i])*progress + 0.5)
	}
	return w
}

// varied returns the style with each weight up to 1.7 times off, so that a new attempt goes another way.
func (s style) varied(attempt uint64) style {
	random := rand.New(rand.NewPCG(attempt, 0))
	for i := range terms {
		factor := math.Exp2(1.6*random.Float64() - 0.8)
		s[0][i] *= factor
		s[1][i] *= factor
	}
	return s
}

// stylesFile has a row for each term and a column for each style. tune_test.go writes it.
//
//go:embed styles.tsv
var stylesFile string

// proofsFile has the styles of [Prove], in the same form. It must never change: what was stored of
// a proven deal may be only its seed, and the win is found again by repeating the search.
//
//go:embed proofs.tsv
var proofsFile string

var styles, proofStyles = parseStyles(stylesFile), parseStyles(proofsFile)

func parseStyles(text string) map[string]*style {
	rows := strings.Split(strings.TrimSpace(text), "\n")
	all := map[string]*style{}
	for column, name := range strings.Fields(rows[0])[1:] {
		s := new(style)
		for term := range terms {
			for end, number := range strings.Split(strings.Fields(rows[term+1])[column+1], "/") {
				var err error
				if s[end][term], err = strconv.ParseFloat(number, 64); err != nil {
					panic(fmt.Sprintf("styles.tsv, line %d: %v", term+2, err))
				}
			}
		}
		all[name] = s
	}
	return all
}

// styleName picks the style fitted to the rules most like these, with a redeal or not, and with the stock known or not.
func styleName(rules engine.Rules, redeal, blind bool) string {
	name := rules.Build.String()
	switch {
	case redeal && rules.Build != engine.ByAny:
		name += "-redeal"
	case rules.Build == engine.BySuit && rules.Decks > 2:
		name += "-big"
	}
	if blind {
		name += "-blind"
	}
	return name
}

// style is the one for p. A player who can't see the stock plays the last pass like a game that has only one.
func (p *problem) style() style {
	redeal := p.rules.Passes > 1 && (!p.blind || int(p.root.pass) < p.rules.Passes)
	return *styles[styleName(p.rules, redeal, p.blind)]
}

func (p *problem) proofStyle() style {
	return *proofStyles[styleName(p.rules, p.rules.Passes > 1, false)]
}
