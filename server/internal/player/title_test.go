package player

import (
	"strings"
	"testing"
)

func TestAPersonsNameLeavesATitleAndOtherWordsStay(t *testing.T) {
	for _, c := range []struct{ title, name, want string }{
		{"Al’s club", "Al", "A former player’s club"},
		{"Team AL", "Al", "Team A former player"},
		{"Finals and allies", "Al", "Finals and allies"},
		{"Al Al", "Al", "A former player A former player"},
		{"player one", "player", "A former player one"},
		{"a.b (c)", "a.b (c)", "A former player"},
		{"axb", "a.b", "axb"},
		{"太郎の会", "太郎", "A former playerの会"},
		{"Al " + strings.Repeat("x", 60), "Al", "A former player’s group"},
		{"Family", "", "Family"},
	} {
		if got := TitleWithout(c.title, c.name, "group"); got != c.want {
			t.Errorf("%q without %q is %q, want %q", c.title, c.name, got, c.want)
		}
	}
}
