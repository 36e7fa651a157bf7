package main

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// pairs maps a pattern's first group to its second, for every match.
func pairs(pattern, text string) map[string]string {
	found := map[string]string{}
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		found[match[1]] = match[2]
	}
	return found
}

func wantSame(t *testing.T, program, manual map[string]string) {
	t.Helper()
	if len(program) == 0 {
		t.Fatal("nothing was found in the program")
	}
	for _, name := range slices.Sorted(maps.Keys(program)) {
		if said, ok := manual[name]; !ok {
			t.Errorf("docs/configuration.md lacks %s", name)
		} else if said != program[name] {
			t.Errorf("docs/configuration.md says %q for %s, and the program %q", said, name, program[name])
		}
	}
	for name := range manual {
		if _, ok := program[name]; !ok {
			t.Errorf("docs/configuration.md has %s, and the program doesn't", name)
		}
	}
}

func TestTheManualHasEveryFlagOfServeAndItsDefault(t *testing.T) {
	_, help, _ := typed(t, "serve --help", "")
	wantSame(t,
		pairs(`(?m)^  (--[a-z-]+).*\n.*?(?: \(default (.*)\))?$`, help),
		pairs("(?m)^\\| `(--[a-z-]+)` \\| (?:`(.*?)` )?\\|", read(t, "../../docs/configuration.md")))
}

func TestTheManualHasEveryMetricAndItsType(t *testing.T) {
	// The source is read because a server shows a metric with labels only once it has counted something.
	metrics := map[string]string{}
	declaration := regexp.MustCompile(`(\w+)Opts\{\s*Name: "(\w+)"`)
	for _, match := range declaration.FindAllStringSubmatch(read(t, "../../server/internal/metrics/metrics.go"), -1) {
		metrics["fortyrace_"+match[2]] = strings.ToLower(match[1])
	}
	wantSame(t, metrics, pairs("(?m)^\\| `(fortyrace_\\w+)` \\| (\\w+) \\|", read(t, "../../docs/configuration.md")))
}
