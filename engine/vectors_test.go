package engine

import (
	"bytes"
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// played is the game after some legal moves.
func played(t *testing.T, variant string, seed Seed, moves string) Game {
	t.Helper()
	game, err := Record{must(ParseVariant(variant, nil)), seed, must(parseMoves(moves + "\n"))}.Verify()
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func vectors[T any](t *testing.T, name string) (all []T) {
	t.Helper()
	for line := range bytes.Lines(must(os.ReadFile("testdata/" + name))) {
		var v T
		if err := json.Unmarshal(line, &v); err != nil {
			t.Fatal(err)
		}
		all = append(all, v)
	}
	if len(all) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return all
}

func wonRecord(variant string) []byte { return must(os.ReadFile("testdata/won/" + variant + ".txt")) }

func TestASeedsDealNeverChanges(t *testing.T) {
	covered := map[string]bool{}
	for _, v := range vectors[struct {
		Variant string
		Seed    Seed
		Layout
	}](t, "deals.jsonl") {
		covered[v.Variant] = true
		if got := Deal(must(ParseVariant(v.Variant, nil)).Rules, v.Seed); !reflect.DeepEqual(got, v.Layout) {
			t.Errorf("%s %s: got %v, want %v", v.Variant, v.Seed, got, v.Layout)
		}
	}
	if len(covered) != len(variants) {
		t.Errorf("golden deals cover only %v", covered)
	}
}

func TestBoardsAndLegalMovesMatchTheVectors(t *testing.T) {
	for i, v := range vectors[struct {
		Variant, Moves string
		Seed           Seed
		Board          json.RawMessage
		Legal          []Move
	}](t, "positions.jsonl") {
		game := played(t, v.Variant, v.Seed, v.Moves)
		if got := must(json.Marshal(game.Board())); !bytes.Equal(got, v.Board) {
			t.Errorf("line %d: board %s, want %s", i+1, got, v.Board)
		}
		got, want := slices.Sorted(slices.Values(game.now.Legal())), slices.Sorted(slices.Values(v.Legal))
		if !slices.Equal(got, want) {
			t.Errorf("line %d: legal %v, want %v", i+1, got, want)
		}
	}
}

func TestWonRecordsWinAndEndWithEmptyLists(t *testing.T) {
	for _, v := range Variants() {
		game, err := must(ParseRecord(wonRecord(v.ID))).Verify()
		if err != nil || !game.Won() || game.Home() != v.Rules.Cards() {
			t.Errorf("%s: %d home, %v", v.ID, game.Home(), err)
		}
		if board := string(must(json.Marshal(game.Board()))); strings.Contains(board, "null") {
			t.Errorf("%s: %s", v.ID, board)
		}
	}
}
