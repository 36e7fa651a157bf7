// Command habits measures what a habit costs: the medium bot plays the same deals of Forty and Eight with it and
// without. The strategy page and docs/learning.md quote its table.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"math"

	"fortyrace/engine"
	"fortyrace/engine/solver"
)

const firstSeed = 2_000_000_001

// A habit overrules a bot. Given the move that the bot means to make, it returns the one to make, or no move to stop.
type habit func(pos engine.Position, planned engine.Move) engine.Move

func none(_ engine.Position, planned engine.Move) engine.Move { return planned }

func sendsEverythingHome(pos engine.Position, planned engine.Move) engine.Move {
	if after := pos; after.Play(planned) == nil && after.Home() > pos.Home() {
		return planned
	}
	for _, m := range pos.Legal() {
		if after := pos; after.Play(m) == nil && after.Home() > pos.Home() {
			return m
		}
	}
	return planned
}

// playsWaste never draws while the waste's card can go to a column that is empty, or to one that isn't.
func playsWaste(toEmpty bool) habit {
	return func(pos engine.Position, planned engine.Move) engine.Move {
		if planned != engine.Draw {
			return planned
		}
		for i, column := range pos.Board().Tableau {
			m, after := engine.Transfer(engine.Waste, engine.Column(i)), pos
			if (len(column) == 0) == toEmpty && after.Play(m) == nil {
				return m
			}
		}
		return planned
	}
}

func neverRedeals(_ engine.Position, planned engine.Move) engine.Move {
	if planned == engine.Redeal {
		return 0
	}
	return planned
}

// playOut plays a game to its end. The bot plans anew whenever it is overruled.
func playOut(pos engine.Position, strength solver.Strength, overrule habit) engine.Position {
	for {
		plan := solver.Plan(context.Background(), pos, pos.Drawn(), strength)
		if plan == nil {
			return pos
		}
		for _, planned := range plan {
			m := overrule(pos, planned)
			if pos.Play(m) != nil {
				return pos
			}
			if m != planned {
				break
			}
		}
	}
}

func main() {
	deals := flag.Int("deals", 10_000, "how many deals each player plays")
	flag.Parse()
	rules := engine.Variants()[0].Rules
	fmt.Println("| player | won | 95% margin | cards home, on average |\n|---|--:|--:|--:|")
	for _, player := range []struct {
		name     string
		strength solver.Strength
		habit    habit
	}{
		{"the medium bot", solver.Medium, none},
		{"fills an empty column from the waste before it draws", solver.Medium, playsWaste(true)},
		{"builds the waste's card on a column whenever it fits", solver.Medium, playsWaste(false)},
		{"sends every card home as soon as it can go", solver.Medium, sendsEverythingHome},
		{"stops at the end of the first pass", solver.Medium, neverRedeals},
		{"the easy bot, which looks only a move or two ahead", solver.Easy, none},
	} {
		var won, home float64
		for i := range *deals {
			pos, err := engine.NewPosition(rules, engine.Deal(rules, engine.Seed(firstSeed+i)))
			if err != nil {
				log.Fatal(err)
			}
			end := playOut(pos, player.strength, player.habit)
			home += float64(end.Home())
			if end.Won() {
				won++
			}
		}
		n := float64(*deals)
		share := won / n
		fmt.Printf("| %s | %.1f%% | ±%.1f | %.1f |\n", player.name, 100*share, 196*math.Sqrt(share*(1-share)/n), home/n)
	}
}
