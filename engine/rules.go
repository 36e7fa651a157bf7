package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
)

const (
	maxDecks   = 4
	maxColumns = 16
	maxCards   = maxDecks * deckSize
)

// Build says which cards of the next rank down a column takes.
type Build uint8

// The build rules, written "suit", "alternate" and "any".
const (
	BySuit      Build = iota // the same suit
	ByAlternate              // the other colour
	ByAny                    // any suit
)

var buildNames = []string{"suit", "alternate", "any"}

// Allows reports whether card may be placed on a column whose top card is onto.
func (b Build) Allows(card, onto Card) bool {
	if card.Rank()+1 != onto.Rank() {
		return false
	}
	switch b {
	case BySuit:
		return card.Suit() == onto.Suit()
	case ByAlternate:
		return card.Suit().red() != onto.Suit().red()
	}
	return true
}

// String returns the rule's name.
func (b Build) String() string {
	if b > ByAny {
		return strconv.Itoa(int(b))
	}
	return buildNames[b]
}

// MarshalText implements [encoding.TextMarshaler].
func (b Build) MarshalText() ([]byte, error) { return []byte(b.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (b *Build) UnmarshalText(text []byte) error {
	i := slices.Index(buildNames, strings.TrimSpace(normalize(string(text))))
	if i < 0 {
		return fmt.Errorf("build must be suit, alternate or any, not %s", quote(string(text)))
	}
	*b = Build(i)
	return nil
}

// Rules is everything in which the games of the family differ.
type Rules struct {
	Decks    int   `json:"decks"`
	Columns  int   `json:"columns"`
	Rows     int   `json:"rows"`
	Passes   int   `json:"passes"` // times through the stock
	Build    Build `json:"build"`
	TakeBack bool  `json:"takeback"` // whether a card may return from a foundation to a column
}

// Cards is the size of the pack.
func (r Rules) Cards() int { return r.Decks * deckSize }

// Range is the least and the most of one number in the rules, by its name in JSON.
type Range struct {
	Name        string
	Least, Most int
}

var ruleRanges = [...]Range{{"decks", 1, maxDecks}, {"columns", 4, maxColumns}, {"rows", 1, 10}, {"passes", 1, 9}}

// RuleRanges returns the range of each number in the rules.
func RuleRanges() []Range {
	ranges := ruleRanges
	return ranges[:]
}

// Validate says what is out of range, if anything.
func (r Rules) Validate() error {
	for i, n := range [len(ruleRanges)]int{r.Decks, r.Columns, r.Rows, r.Passes} {
		if allowed := ruleRanges[i]; n < allowed.Least || n > allowed.Most {
			return fmt.Errorf("%s must be from %d to %d, not %d", allowed.Name, allowed.Least, allowed.Most, n)
		}
	}
	if r.Build > ByAny {
		return fmt.Errorf("build must be suit, alternate or any, not %s", r.Build)
	}
	if need := r.Columns * r.Rows; need > r.Cards() {
		return fmt.Errorf("%d columns of %d rows need %d cards and the pack has %d: add a deck or deal fewer",
			r.Columns, r.Rows, need, r.Cards())
	}
	return nil
}

// String returns the text of a record's "rules:" line.
func (r Rules) String() string {
	takeBack := "no"
	if r.TakeBack {
		takeBack = "yes"
	}
	return fmt.Sprintf("decks=%d columns=%d rows=%d passes=%d build=%s takeback=%s",
		r.Decks, r.Columns, r.Rows, r.Passes, r.Build, takeBack)
}

const rulesExample = "decks=2 columns=9 rows=4 passes=2 build=alternate takeback=no"

var ruleSpellings = strings.NewReplacer("rules:", " ", "=", " ", ":", " ", ",", " ", ";", " ",
	"take-back", "takeback", "take_back", "takeback", "take back", "takeback")

// ParseRules reads all six settings, in any order, as [Rules.String] writes them, and validates them.
func ParseRules(text string) (Rules, error) {
	var r Rules
	names := []string{"decks", "columns", "rows", "passes", "build", "takeback"}
	missing := slices.Clone(names)
	for words := strings.Fields(ruleSpellings.Replace(normalize(text))); len(words) > 0; words = words[2:] {
		name := words[0]
		at := slices.Index(missing, name)
		switch {
		case !slices.Contains(names, name):
			return Rules{}, fmt.Errorf("%s is not a rule: write them like %q", quote(name), rulesExample)
		case at < 0:
			return Rules{}, fmt.Errorf("%s is set twice: keep one", name)
		case len(words) == 1 || slices.Contains(names, words[1]):
			return Rules{}, fmt.Errorf("%s has no value: write the rules like %q", name, rulesExample)
		}
		if err := r.set(name, words[1]); err != nil {
			return Rules{}, err
		}
		missing = slices.Delete(missing, at, at+1)
	}
	if len(missing) > 0 {
		return Rules{}, fmt.Errorf("the rules lack %s: write them like %q", strings.Join(missing, ", "), rulesExample)
	}
	if err := r.Validate(); err != nil {
		return Rules{}, err
	}
	return r, nil
}

func (r *Rules) set(name, value string) error {
	switch name {
	case "build":
		return r.Build.UnmarshalText([]byte(value))
	case "takeback":
		r.TakeBack = slices.Contains([]string{"yes", "y", "true", "on", "1"}, value)
		if !r.TakeBack && !slices.Contains([]string{"no", "n", "false", "off", "0"}, value) {
			return fmt.Errorf("takeback must be yes or no, not %s", quote(value))
		}
		return nil
	}
	n, err := strconv.Atoi(value)
	if err != nil {
		return fmt.Errorf("%s must be a whole number, not %s", name, quote(value))
	}
	*map[string]*int{"decks": &r.Decks, "columns": &r.Columns, "rows": &r.Rows, "passes": &r.Passes}[name] = n
	return nil
}
