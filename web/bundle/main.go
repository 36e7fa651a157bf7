// Command bundle writes the browser's wire types and web/dist. Run it from the
// repository's root, after `npm ci` in web.
package main

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	typesPath = "web/src/protocol.ts"
	distPath  = "web/dist"
)

// files maps slash-separated paths to contents.
type files map[string][]byte

func main() {
	check := flag.Bool("check", false, "write nothing, and fail if the committed files are stale")
	flag.Parse()
	if err := run(*check); err != nil {
		fmt.Fprintln(os.Stderr, "bundle:", err)
		os.Exit(1)
	}
}

func run(check bool) error {
	if _, err := os.Stat("web/node_modules/preact"); err != nil {
		return errors.New("run this from the repository's root, after `npm ci` in web")
	}
	settle := write
	if check {
		settle = compare
	}
	types, err := typeScript()
	if err != nil {
		return err
	}
	if err := settle(typesPath, files{typesPath: types}); err != nil {
		return err
	}
	dist, err := site()
	if err != nil {
		return err
	}
	return settle(distPath, dist)
}

// write makes root, a file or a folder, hold exactly want.
func write(root string, want files) error {
	if err := os.RemoveAll(root); err != nil {
		return err
	}
	for name, content := range want {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(name, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// compare fails unless root, a file or a folder, holds exactly want.
func compare(root string, want files) error {
	stale := maps.Clone(want)
	err := filepath.WalkDir(root, func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		name = filepath.ToSlash(name)
		have, err := os.ReadFile(name)
		if content, ok := want[name]; ok && bytes.Equal(have, content) {
			delete(stale, name)
		} else {
			stale[name] = nil
		}
		return err
	})
	if err != nil || len(stale) == 0 {
		return err
	}
	return fmt.Errorf("stale; run `go run ./web/bundle` and commit:\n  %s", strings.Join(slices.Sorted(maps.Keys(stale)), "\n  "))
}
