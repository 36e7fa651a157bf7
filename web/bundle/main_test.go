package main

import (
	"os"
	"slices"
	"strings"
	"testing"
)

func TestTheCommittedWireTypesAreFresh(t *testing.T) {
	t.Chdir("../..")
	types, err := typeScript()
	if err != nil {
		t.Fatal(err)
	}
	if err := compare(typesPath, files{typesPath: types}); err != nil {
		t.Error(err)
	}
}

func TestTheEnginesTypesAreTranslatedAsFarAsTheWireUsesThem(t *testing.T) {
	t.Chdir(t.TempDir())
	sources := files{
		"server/protocol/deal.go": []byte("package protocol\ntype Deal struct { Board *engine.Board `json:\"board\"` }"),
		"engine/board.go": []byte(`package engine
			type Board struct { Unused [][]Card ` + "`json:\"piles\"`" + ` }
			type Card uint8
			func (Card) MarshalText() ([]byte, error)
			type Unused struct{}`),
	}
	if err := write("engine", sources); err != nil {
		t.Fatal(err)
	}
	got, err := typeScript()
	if err != nil {
		t.Fatal(err)
	}
	variants, err := namedVariants()
	if err != nil {
		t.Fatal(err)
	}
	want := `export interface Board { piles: Card[][]; } export type Card = | string; ` + variants + engineBounds() + `export interface Deal { board: Board; }`
	if !slices.Equal(strings.Fields(strings.TrimPrefix(string(got), header)), strings.Fields(want)) {
		t.Errorf("got %s", got)
	}
}

func TestTheCheckNamesChangedMissingAndLeftOverFiles(t *testing.T) {
	t.Chdir(t.TempDir())
	want := files{"dist/kept": []byte("a"), "dist/changed": []byte("b"), "dist/static/missing": []byte("c")}
	if err := write("dist", want); err != nil {
		t.Fatal(err)
	}
	if err := compare("dist", want); err != nil {
		t.Fatalf("what was just written is %v", err)
	}
	if err := os.Rename("dist/static/missing", "dist/extra"); err != nil {
		t.Fatal(err)
	}
	want["dist/changed"] = []byte("B")
	if err := compare("dist", want); err == nil || !strings.HasSuffix(err.Error(), ":\n  dist/changed\n  dist/extra\n  dist/static/missing") {
		t.Errorf("got %v", err)
	}
}
