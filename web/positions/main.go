// Command positions prints random legal games as JSON lines, with the engine's
// board and legal moves after every move. The browser's rules are tested against them.
package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"strings"

	"fortyrace/engine"
)

const (
	gamesPerVariant = 3
	customGames     = 20
	movesPerGame    = 300
)

type game struct {
	Variant string        `json:"variant"`
	Rules   engine.Rules  `json:"rules"`
	Seed    engine.Seed   `json:"seed"`
	Layout  engine.Layout `json:"layout"`
	Steps   []step        `json:"steps"`
}

type step struct {
	Move  engine.Move   `json:"move"`
	Board engine.Board  `json:"board"`
	Legal []engine.Move `json:"legal"`
}

func main() {
	if err := run(); err != nil {
		log.Fatal(err)
	}
}

func run() error {
	random := rand.New(rand.NewPCG(40, 8))
	var variants []engine.Variant
	for range gamesPerVariant {
		variants = append(variants, engine.Variants()...)
	}
	for range customGames {
		variants = append(variants, engine.VariantOf(customRules(random)))
	}
	out := bufio.NewWriter(os.Stdout)
	for _, variant := range variants {
		played, err := play(variant, random)
		if err != nil {
			return err
		}
		if err := json.NewEncoder(out).Encode(played); err != nil {
			return err
		}
	}
	return out.Flush()
}

func customRules(random *rand.Rand) engine.Rules {
	builds := []engine.Build{engine.BySuit, engine.ByAlternate, engine.ByAny}
	for {
		rules := engine.Rules{
			Decks: 1 + random.IntN(4), Columns: 4 + random.IntN(13), Rows: 1 + random.IntN(10),
			Passes: 1 + random.IntN(9), Build: builds[random.IntN(len(builds))], TakeBack: random.IntN(2) == 0,
		}
		if rules.Validate() == nil {
			return rules
		}
	}
}

func play(variant engine.Variant, random *rand.Rand) (game, error) {
	seed := engine.Seed(random.Uint64())
	played := game{Variant: variant.ID, Rules: variant.Rules, Seed: seed, Layout: engine.Deal(variant.Rules, seed)}
	table, err := engine.NewGame(variant.Rules, played.Layout)
	if err != nil {
		return played, err
	}
	position := table.Position()
	for range movesPerGame {
		move, ok := choose(position.Legal(), table.Standing() > 0, random)
		if !ok {
			break
		}
		if err := table.Play(move); err != nil {
			return played, fmt.Errorf("seed %v, %v: %w", seed, move, err)
		}
		position = table.Position()
		played.Steps = append(played.Steps, step{move, table.Board(), append([]engine.Move{}, position.Legal()...)})
	}
	return played, nil
}

// choose favours the foundations, so that games get far, and often names them by a bare "f".
func choose(legal []engine.Move, canUndo bool, random *rand.Rand) (engine.Move, bool) {
	switch roll := random.IntN(400); {
	case canUndo && roll == 0:
		return engine.Restart, true
	case canUndo && (roll < 40 || len(legal) == 0):
		return engine.Undo, true
	case len(legal) == 0:
		return 0, false
	}
	for _, move := range legal {
		if strings.Contains(move.String(), "-f") && random.IntN(3) == 0 {
			from, _ := move.Piles()
			return engine.Transfer(from, engine.Home), true
		}
	}
	return legal[random.IntN(len(legal))], true
}
