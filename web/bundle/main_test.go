package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheCommittedWireTypesAreFresh(t *testing.T) {
	t.Chdir("../..")
	types, err := typeScript("server/protocol")
	if err != nil {
		t.Fatal(err)
	}
	if err := compare(typesPath, files{typesPath: types}); err != nil {
		t.Error(err)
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
