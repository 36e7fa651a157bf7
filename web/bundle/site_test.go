package main

import (
	"os"
	"strings"
	"testing"
)

func TestTheDocsNameTheBrowsersThatTheBundleIsBuiltFor(t *testing.T) {
	t.Chdir("../..")
	for _, page := range []string{"README.md", "docs/playing.md"} {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(string(text), oldestBrowsers) {
			t.Errorf("%s doesn't say %q", page, oldestBrowsers)
		}
	}
}
