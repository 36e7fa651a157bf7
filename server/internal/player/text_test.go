package player

import (
	"strings"
	"testing"
)

func TestNamesKeepWhatPeopleWrite(t *testing.T) {
	for _, name := range []string{
		"Zoë O'Neil", "Zoe\u0308", "D’Arcy", "李雷", "مريم", "می\u200cخواهم", "स्वाति", "<b>&amp;</b>", "=1+1",
		"👩\u200d👩\u200d👧\u200d👦", "❤\ufe0f", "🏴\U000E0067\U000E0062\U000E0077\U000E006C\U000E0073\U000E007F", strings.Repeat("é", maxName),
	} {
		if got, err := CleanName(name); got != name || err != nil {
			t.Errorf("%+q became %+q, %v", name, got, err)
		}
	}
}

func TestNamesLoseWhatWouldDisturbTheTextAroundThem(t *testing.T) {
	for name, want := range map[string]string{
		"  Ann \t\n Lee\u00a0":             "Ann Lee",
		"Ann\u202eeel\u2066":               "Anneel",
		"\ufeffA\x00n\x1b[2Jn\u200b":       "An[2Jn",
		"A" + strings.Repeat("\u0301", 50): "A" + strings.Repeat("\u0301", maxMarks),
	} {
		if got, err := CleanName(name); got != want || err != nil {
			t.Errorf("%+q became %+q, %v", name, got, err)
		}
	}
}

func TestInvisibleAndOverlongNamesAreRefused(t *testing.T) {
	for _, name := range []string{"", " ", "\u200d", "\u3164", "\u2800", "\u202e\x07", strings.Repeat("a", maxName+1)} {
		if got, err := CleanName(name); err == nil {
			t.Errorf("%+q was taken as %+q", name, got)
		}
	}
}
