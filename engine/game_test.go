package engine

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

// everyKindOfGame is the named variants and the corners of the custom rules.
func everyKindOfGame() []Variant {
	return append(Variants(),
		custom(Rules{1, 4, 1, 9, ByAny, true}),
		custom(Rules{4, 16, 10, 3, ByAlternate, true}),
		custom(Rules{1, 13, 4, 2, BySuit, false}))
}

// randomGames calls step after each move of some random legal games, undo and restart included.
func randomGames(t *testing.T, moves int, step func(t *testing.T, r Record, before, after Game)) {
	for _, v := range everyKindOfGame() {
		t.Run(v.ID, func(t *testing.T) {
			for seed := range Seed(3) {
				random := rand.New(rand.NewPCG(uint64(seed), 1))
				record := Record{Variant: v, Seed: seed}
				game := must(record.Verify())
				for range moves {
					choices := game.now.Legal()
					if game.Standing() > 0 && (len(choices) == 0 || random.IntN(10) == 0) {
						choices = append(slices.Repeat([]Move{Undo}, 30), Restart)
					}
					if len(choices) == 0 {
						break
					}
					before, m := game, choices[random.IntN(len(choices))]
					if err := game.Play(m); err != nil {
						t.Fatalf("%v%s: %v", record, m, err)
					}
					record.Moves = append(record.Moves, m)
					step(t, record, before, game)
				}
			}
		})
	}
}

func TestNoCardAppearsOrVanishes(t *testing.T) {
	randomGames(t, 400, func(t *testing.T, r Record, _, game Game) {
		board := game.Board()
		cards := slices.Concat(slices.Concat(board.Tableau...), board.Waste, game.now.Stock())
		for _, top := range board.Foundations {
			for rank := 1; rank <= top.Rank(); rank++ {
				cards = append(cards, newCard(rank, top.Suit()))
			}
		}
		if !wholePack(cards, r.Variant.Rules) {
			t.Fatalf("%vleaves %v", r, cards)
		}
	})
}

func TestUndoAndRestartRestoreThePositionExactly(t *testing.T) {
	var history []Position
	randomGames(t, 400, func(t *testing.T, r Record, before, after Game) {
		history = append(history[:before.Standing()], before.Position())
		if after.Seen() < before.Seen() || after.Seen() < after.now.Drawn() {
			t.Fatalf("%vseen went from %d to %d", r, before.Seen(), after.Seen())
		}
		want := map[Move]int{Undo: before.Standing() - 1, Restart: 0}
		standing, back := want[r.Moves[len(r.Moves)-1]]
		if !back {
			if err := after.Play(Undo); err != nil {
				t.Fatal(err)
			}
			standing = before.Standing()
		}
		if after.Standing() != standing || after.Position() != history[standing] {
			t.Fatalf("%vis not restored", r)
		}
	})
}

func TestARecordReplaysToTheSameBoard(t *testing.T) {
	randomGames(t, 300, func(t *testing.T, r Record, _, game Game) {
		if len(r.Moves)%60 != 1 {
			return
		}
		if again := must(must(ParseRecord([]byte(r.String()))).Verify()); again.Position() != game.Position() {
			t.Fatalf("%vreplays differently", r)
		}
	})
}

func TestPlayAcceptsJustTheLegalMovesAndNeverTellsOfTheStock(t *testing.T) {
	piles := []Pile{0, Waste}
	for i := range maxColumns + 1 {
		piles = append(piles, Column(i), Foundation(i))
	}
	all := []Move{0, Draw, Redeal, Undo, Restart, 77}
	for _, from := range piles[1:] {
		for _, to := range piles {
			all = append(all, Transfer(from, to))
		}
	}
	randomGames(t, 150, func(t *testing.T, r Record, _, game Game) {
		if len(r.Moves)%50 != 0 {
			return
		}
		legal, reordered := game.now.Legal(), game.now
		slices.Reverse(reordered.stock())
		for _, m := range all {
			p, q := game.now, reordered
			err := p.Play(m)
			if (err == nil) != slices.Contains(legal, m) || err != nil && p != game.now {
				t.Fatalf("%v%s: %v, with %v legal", r, m, err, legal)
			}
			if other := q.Play(m); fmt.Sprint(other) != fmt.Sprint(err) {
				t.Fatalf("%v%s: %v or %v, depending on the stock", r, m, err, other)
			}
		}
	})
}

func TestTheSecondPassRepeatsTheRemainingCardsInOrder(t *testing.T) {
	game := played(t, "forty-and-eight", 1, "")
	var kept []Card
	for game.Play(Draw) == nil {
		if card := game.WasteTop(); game.Play(Transfer(Waste, Home)) != nil {
			kept = append(kept, card)
		}
	}
	if err := game.Play(Redeal); err != nil || game.WasteTop() != 0 || game.Home() == 0 {
		t.Fatalf("redeal: %v, waste %v, %d home", err, game.WasteTop(), game.Home())
	}
	for game.Play(Draw) == nil {
	}
	if got := game.Board().Waste; !slices.Equal(got, kept) {
		t.Errorf("second pass %v, want %v", got, kept)
	}
	if game.Play(Redeal) == nil || game.Seen() != 64 {
		t.Errorf("a third pass was allowed, or %d cards seen", game.Seen())
	}
}

func TestACopyOfAGameIsIndependent(t *testing.T) {
	game := played(t, "forty-and-eight", 83, "t2-f t2-f draw")
	other := game
	for _, m := range []Move{Undo, Undo, Draw, Draw, Draw} {
		if err := other.Play(m); err != nil {
			t.Fatal(err)
		}
	}
	want := played(t, "forty-and-eight", 83, "t2-f")
	if err := errors.Join(game.Play(Undo), game.Play(Undo)); err != nil || game.now != want.now || game.Seen() != 1 {
		t.Errorf("the original became %v", game.Board())
	}
}

func TestEveryCopyOfALongGameUndoesBackToTheDeal(t *testing.T) {
	copies := []Game{played(t, "forty-and-eight", 83, "t2-f")}
	for range 3 * pageMoves {
		next := copies[len(copies)-1]
		if err := next.Play(Draw); err != nil {
			t.Fatal(err)
		}
		copies = append(copies, next)
	}
	for last, game := range copies {
		for i := last - 1; i >= 0; i-- {
			if err := game.Play(Undo); err != nil || game.now != copies[i].now {
				t.Fatalf("undoing copy %d back to %d gave %v, %v", last, i, game.Board(), err)
			}
			// A detour must leave no mark on what the copies share.
			if err := errors.Join(game.Play(Transfer(Column(1), Home)), game.Play(Undo)); err != nil {
				t.Fatal(err)
			}
		}
		if err := game.Play(Undo); err != nil || game.now != *game.dealt {
			t.Fatalf("copy %d ended at %v, %v", last, game.Board(), err)
		}
	}
}

func TestRefusalsSayWhy(t *testing.T) {
	for move, want := range map[string]string{
		"undo":    "there is no move to take back",
		"restart": "there is no move to take back",
		"redeal":  "the waste can be turned over only when the stock is empty",
		"w-f":     "the waste is empty",
		"t1-t2":   "the 10♠ can't go on the J♥: columns go down in suit",
		"t1-f":    "no foundation is ready for the 10♠",
		"t1-f2":   "a foundation starts with an ace, not the 10♠",
		"t9-f":    "there is no column 9: this game has 8",
		"t1-f9":   "there is no foundation 9: this game has 8",
		"f1-t1":   "in this game a card can't leave a foundation",
		"t1-w":    "a card can't be put on the waste",
	} {
		game := played(t, "forty-and-eight", 0, "")
		if err := game.Play(must(ParseMove(move))); fmt.Sprint(err) != want {
			t.Errorf("%s: %v, want %s", move, err, want)
		}
	}
}

func TestALayoutMustBeOneWholePack(t *testing.T) {
	rules := variants[0].Rules
	for name, spoil := range map[string]func(*Layout){
		"a card short":   func(l *Layout) { l.Stock = l.Stock[1:] },
		"a third copy":   func(l *Layout) { l.Stock[0] = l.Stock[1] },
		"a blank":        func(l *Layout) { l.Stock[0] = 0 },
		"a column short": func(l *Layout) { l.Tableau = l.Tableau[1:] },
		"far too many":   func(l *Layout) { l.Stock = slices.Repeat(l.Stock, 9) },
	} {
		layout := Deal(rules, 0)
		spoil(&layout)
		if _, err := NewGame(rules, layout); err == nil {
			t.Errorf("%s was accepted", name)
		}
	}
}

// replayer parses and plays a whole won game each time it is called.
func replayer(tb testing.TB) (replay func(), moves int) {
	record := must(ParseRecord(wonRecord("forty-and-eight")))
	dealt := must(NewPosition(record.Variant.Rules, Deal(record.Variant.Rules, record.Seed)))
	var words []string
	for _, m := range record.Moves {
		words = append(words, m.String())
	}
	return func() {
		p := dealt
		for _, word := range words {
			if err := p.Play(must(ParseMove(word))); err != nil {
				tb.Fatal(err)
			}
		}
	}, len(words)
}

func TestParsingAndPlayingAMoveAllocateNothing(t *testing.T) {
	replay, _ := replayer(t)
	if n := testing.AllocsPerRun(5, replay); n != 0 {
		t.Errorf("%v allocations a game", n)
	}
}

func BenchmarkParseAndPlay(b *testing.B) {
	replay, moves := replayer(b)
	b.ReportAllocs()
	for b.Loop() {
		replay()
	}
	b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(b.N*moves), "ns/move")
}
