package result

import (
	"fmt"
	"testing"
)

func TestANameThatLooksLikeAnEarlierOneIsNumbered(t *testing.T) {
	for _, pair := range []struct {
		why, first, second string
		alike              bool
	}{
		{"a joiner", "Sam", "Sam\u200d", true},
		{"a non-joiner within", "Sam", "S\u200cam", true},
		{"a variation selector", "Sam", "Sam\ufe0f", true},
		{"a tag", "Sam", "Sam\U000E0067", true},
		{"a space before a joiner", "Sam", "Sam \u200d", true},
		{"a blank for a space", "Sam Lee", "Sam\u2800Lee", true},
		{"a filler at the end", "Sam", "Sam\u3164", true},
		{"a Cyrillic a", "Sam", "S\u0430m", true},
		{"a Cyrillic a, and other case", "SAM", "s\u0430m", true},
		{"a Cyrillic capital whose small letter differs", "Ben", "\u0412en", true},
		{"a Greek omicron", "Tom", "T\u03bfm", true},
		{"a small L for an I", "Ian", "lan", true},
		{"a small I", "Ian", "ian", true},
		{"an accent written apart", "Zoë", "Zoe\u0308", true},
		{"a capital L", "Ian", "Lan", false},
		{"an accent", "Zoe", "Zoë", false},
		{"other letters", "Саша", "Маша", false},
		{"other ideographs", "李雷", "李明", false},
		{"other emoji", "🦊", "🐺", false},
	} {
		labeller, want := Labeller{}, pair.second
		if pair.alike {
			want += " (2)"
		}
		if first, second := labeller.Label(pair.first), labeller.Label(pair.second); first != pair.first || second != want {
			t.Errorf("with %s, the labels are %+q and %+q", pair.why, first, second)
		}
	}
}

func TestANumberThatANameImitatesIsSkipped(t *testing.T) {
	labeller := Labeller{}
	labeller.Label("S\u0430m (lO)")
	for range 9 {
		labeller.Label("Sam")
	}
	if got := labeller.Label("Sam"); got != "Sam (11)" {
		t.Errorf("the tenth Sam is %q", got)
	}
}

func TestTheCacheOfLikenessesIsBounded(t *testing.T) {
	labeller := Labeller{}
	for i := range maxCached + 1 {
		labeller.Label(fmt.Sprint("Guest ", i))
	}
	if got := labeller.Label("Guest 0"); got != "Guest 0 (2)" || len(cache.byName) > maxCached {
		t.Errorf("with %d names cached, a repeat is %q", len(cache.byName), got)
	}
}
