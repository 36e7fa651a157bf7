package advice

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"fortyrace/engine"
	"fortyrace/engine/solver"
)

// future is what comes of a plan from one of its moves on: boards[i] is the board before moves[i].
type future struct {
	moves  []engine.Move
	boards []engine.Board
}

func futureOf(t *testing.T, pos engine.Position, plan []engine.Move) future {
	f := future{plan, []engine.Board{pos.Board()}}
	for _, move := range plan {
		if err := pos.Play(move); err != nil {
			t.Fatal(err)
		}
		f.boards = append(f.boards, pos.Board())
	}
	return f
}

func (f future) ends(i int) (from, to string) {
	from, to, _ = strings.Cut(f.moves[i].String(), "-")
	return from, to
}

func (f future) pile(i int, name string) []engine.Card {
	switch n, _ := strconv.Atoi(name[1:]); name[0] {
	case 't':
		return f.boards[i].Tableau[n-1]
	case 'f':
		return f.boards[i].Foundations[n-1 : n]
	}
	return f.boards[i].Waste
}

func (f future) top(i int, name string) string {
	if pile := f.pile(i, name); len(pile) > 0 {
		return spoken(pile[len(pile)-1])
	}
	return ""
}

// takes reports whether move i takes a card "home" or "to column N".
func (f future) takes(i int, card, where string) bool {
	from, to := f.ends(i)
	return to != "" && f.top(i, from) == card && (where == "home" && to[0] == 'f' || where == "to column "+to[1:] && to[0] == 't')
}

// soon reports whether something holds of a later move, before any draw.
func (f future) soon(holds func(i int) bool) bool {
	for i := 1; i < len(f.moves) && f.moves[i] != engine.Draw && f.moves[i] != engine.Redeal; i++ {
		if holds(i) {
			return true
		}
	}
	return false
}

// digs reports whether a card that lies at a depth under the first one moved goes somewhere soon.
func (f future) digs(card, where string, atDepth func(int) bool) bool {
	source, _ := f.ends(0)
	return f.soon(func(i int) bool {
		from, _ := f.ends(i)
		was, is := f.pile(0, source), f.pile(i, source)
		return from == source && f.takes(i, card, where) && atDepth(len(was)-len(is)) && slices.Equal(was[:len(is)], is)
	})
}

func (f future) comesUp(card string, draws int, where string) bool {
	for i, move := range f.moves {
		if from, _ := f.ends(i); from == "w" {
			return draws == 0 && f.takes(i, card, where)
		} else if move == engine.Draw {
			draws--
		}
	}
	return false
}

func hasPlace(board engine.Board, c engine.Card) bool {
	return c.Rank() == 1 || slices.Contains(board.Foundations, c-1)
}

// claims check each kind of reason by its words, against the boards that follow.
var claims = map[string]func(f future, from, to string, said []string) bool{
	`It empties column (\d+)`: func(f future, from, _ string, said []string) bool {
		return from == "t"+said[0] && f.top(1, from) == ""
	},
	`It helps to empty column (\d+)`: func(f future, from, _ string, said []string) bool {
		return from == "t"+said[0] && f.soon(func(i int) bool { return f.top(i+1, from) == "" })
	},
	`It frees the (.+) to go (home|to column \d+)`: func(f future, _, _ string, said []string) bool {
		return f.digs(said[0], said[1], func(depth int) bool { return depth == 1 })
	},
	`It digs towards the (.+), which can go home`: func(f future, _, _ string, said []string) bool {
		return f.digs(said[0], "home", func(depth int) bool { return depth > 1 })
	},
	`The (.+) can follow it home`: func(f future, from, to string, said []string) bool {
		pile := f.pile(0, from)
		return to[0] == 'f' && spoken(pile[len(pile)-1]+1) == said[0] && f.soon(func(i int) bool { return f.takes(i, said[0], "home") })
	},
	`It makes a place for the (.+)`: func(f future, _, to string, said []string) bool {
		return f.soon(func(i int) bool {
			return f.takes(i, said[0], "to column "+to[1:]) && slices.Equal(f.pile(i, to), f.pile(1, to))
		})
	},
	`It uncovers the (.+)`: func(f future, from, _ string, said []string) bool { return f.top(1, from) == said[0] },
	`It clears the waste`:  func(f future, from, _ string, _ []string) bool { return from == "w" && f.top(1, from) == "" },
	`It brings the card back into play`: func(_ future, from, to string, _ []string) bool {
		return from[0] == 'f' && to[0] == 't'
	},
	`The (.+) comes up next, and goes (.+)`: func(f future, _, to string, said []string) bool {
		return to == "" && f.comesUp(said[0], 1, said[1])
	},
	`The (.+) comes up in (\d+) cards, and goes (.+)`: func(f future, _, to string, said []string) bool {
		draws, _ := strconv.Atoi(said[1])
		return to == "" && f.comesUp(said[0], draws, said[2])
	},
	`The stock is empty, and you have a pass left`: func(f future, _, _ string, _ []string) bool {
		return f.boards[0].Stock == 0 && f.boards[1].Pass > f.boards[0].Pass
	},
	`Leaving the (.+) keeps its place at home free for now`: func(f future, from, _ string, said []string) bool {
		waste := f.boards[0].Waste
		return from == "draw" && f.top(0, "w") == said[0] && hasPlace(f.boards[1], waste[len(waste)-1])
	},
	`The (.+) can go home just as well after it`: func(f future, from, _ string, said []string) bool {
		return from == "draw" && slices.ContainsFunc(f.boards[1].Tableau, func(column []engine.Card) bool {
			return len(column) > 0 && spoken(column[len(column)-1]) == said[0] && hasPlace(f.boards[1], column[len(column)-1])
		})
	},
	`Nothing on the table needs to move first`: func(_ future, from, _ string, _ []string) bool { return from == "draw" },
}

func TestEveryKindOfReasonIsTrueOfTheMovesThatFollow(t *testing.T) {
	patterns, given := map[string]*regexp.Regexp{}, map[string]int{}
	for claim := range claims {
		patterns[claim] = regexp.MustCompile("^" + claim + `\.$`)
	}
	check := func(pos engine.Position, plan []engine.Move) {
		whole, reasons := futureOf(t, pos, plan), Reasons(pos, plan)
		for i := range plan {
			f, borneOut := future{plan[i:], whole.boards[i:]}, false
			from, to := f.ends(0)
			for claim, holds := range claims {
				if said := patterns[claim].FindStringSubmatch(reasons[i]); said != nil {
					borneOut = holds(f, from, to, said[1:])
					given[claim]++
				}
			}
			if !borneOut {
				t.Fatalf("%q is not true of %v on %+v", reasons[i], f.moves, f.boards[0])
			}
		}
	}
	for seed := range engine.Seed(6) {
		game := dealt(t, seed)
		start, line := game.Position(), []engine.Move(nil)
		for plan := []engine.Move{}; plan != nil; {
			plan = solver.Plan(t.Context(), game.Position(), game.Seen(), solver.Medium)
			check(game.Position(), plan)
			for _, move := range plan {
				_ = game.Play(move) // The check has played it.
			}
			line = append(line, plan...)
		}
		// As one plan, the game looks past its draws, as a player who remembers the stock does.
		check(start, line)
	}
	// Aimless moves, with cards taken back, are the hardest to say something true about.
	rules := variant.Rules
	rules.TakeBack, rules.Build = true, engine.ByAny
	for seed := range uint64(10) {
		start, _ := engine.NewPosition(rules, engine.Deal(rules, engine.Seed(seed)))
		pos, r, line := start, rand.New(rand.NewPCG(seed, 1)), []engine.Move(nil)
		for legal := pos.Legal(); len(legal) > 0 && len(line) < 200; legal = pos.Legal() {
			line = append(line, legal[r.IntN(len(legal))])
			_ = pos.Play(line[len(line)-1])
		}
		check(start, line)
	}
	for claim := range claims {
		if given[claim] == 0 {
			t.Errorf("no move was explained with %q", claim)
		}
	}
}

func TestReorderingUndrawnCardsChangesNoHintAndNoReason(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for seed := range engine.Seed(6) {
		// Taking draws back leaves cards that are face down and yet known, which a reason may name.
		moves := slices.Concat(slices.Repeat([]engine.Move{engine.Draw}, 3*int(seed)), slices.Repeat([]engine.Move{engine.Undo}, int(seed)))
		var said [2]string
		for world := range said {
			layout := engine.Deal(variant.Rules, seed)
			if rest := layout.Stock[3*seed:]; world == 1 {
				r.Shuffle(len(rest), func(i, j int) { rest[i], rest[j] = rest[j], rest[i] })
			}
			game, _ := engine.NewGame(variant.Rules, layout)
			for _, move := range moves {
				_ = game.Play(move)
			}
			plan := solver.Plan(t.Context(), game.Position(), game.Seen(), solver.Hard)
			said[world] = fmt.Sprint(plan, Reasons(game.Position(), plan))
		}
		if said[0] != said[1] {
			t.Errorf("seed %d: the order of the stock turns %s into %s", seed, said[0], said[1])
		}
	}
}
