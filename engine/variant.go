package engine

import (
	"fmt"
	"slices"
	"strings"

	"fortyrace/internal/typo"
)

// Custom is the ID of a variant whose rules the players chose.
const Custom = "custom"

// Variant is a set of rules with a name.
type Variant struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Rules Rules  `json:"rules"`
}

var variants = []Variant{
	{"forty-and-eight", "Forty and Eight", Rules{2, 8, 5, 2, BySuit, false}},
	{"forty-and-eight-one-pass", "Forty and Eight (one pass)", Rules{2, 8, 5, 1, BySuit, false}},
	{"lower-48", "Lower 48", Rules{2, 8, 5, 2, ByAlternate, true}},
	{"forty-thieves", "Forty Thieves", Rules{2, 10, 4, 1, BySuit, false}},
	{"forty-thieves-3", "Forty Thieves (three decks)", Rules{3, 12, 4, 1, BySuit, false}},
	{"forty-thieves-4", "Forty Thieves (four decks)", Rules{4, 14, 6, 1, BySuit, false}},
	{"forty-nine", "Forty-Nine", Rules{2, 7, 7, 1, ByAny, false}},

	{"limited", "Limited", Rules{2, 12, 3, 1, BySuit, false}},
	{"busy-aces", "Busy Aces", Rules{2, 12, 1, 1, BySuit, false}},
	{"streets", "Streets", Rules{2, 10, 4, 1, ByAlternate, false}},
	{"maria", "Maria", Rules{2, 9, 4, 1, ByAlternate, false}},
	{"diplomat", "Diplomat", Rules{2, 8, 4, 1, ByAny, false}},
	{"napoleons-exile", "Napoleon's Exile", Rules{2, 10, 4, 1, ByAny, false}},
	{"sixty-thieves", "Sixty Thieves", Rules{3, 12, 5, 1, BySuit, false}},
	{"eighty-thieves", "Eighty Thieves", Rules{4, 10, 8, 1, BySuit, false}},
}

const dailyVariants = 7

// Variants lists the named variants, the default first.
func Variants() []Variant { return slices.Clone(variants) }

// DailyVariants lists the variants that have a daily deal. They are the first of Variants.
func DailyVariants() []Variant { return slices.Clone(variants[:dailyVariants]) }

// VariantOf returns the named variant with these rules, or else a custom one.
func VariantOf(rules Rules) Variant {
	for _, v := range variants {
		if v.Rules == rules {
			return v
		}
	}
	return custom(rules)
}

func custom(rules Rules) Variant { return Variant{Custom, "Custom", rules} }

// ParseVariant finds a variant by its ID or name. Empty text is the default variant, or the custom
// one when there are rules. The custom variant needs rules; any other accepts only nil or its own.
func ParseVariant(text string, rules *Rules) (Variant, error) {
	key, blank := variantKey(text), strings.TrimSpace(text) == ""
	switch {
	case blank && rules == nil:
		return variants[0], nil
	case key == Custom && rules == nil:
		return Variant{}, fmt.Errorf("a custom variant needs rules, like %q", rulesExample)
	case blank || key == Custom:
		if err := rules.Validate(); err != nil {
			return Variant{}, err
		}
		return custom(*rules), nil
	}
	var ids []string
	for _, v := range variants {
		if key != variantKey(v.ID) && key != variantKey(v.Name) {
			ids = append(ids, v.ID)
			continue
		}
		if rules != nil && *rules != v.Rules {
			return Variant{}, fmt.Errorf("%s has rules of its own: leave the rules out, or choose the variant custom", v.ID)
		}
		return v, nil
	}
	ids = append(ids, Custom)
	if near := typo.Nearest(strings.Join(strings.Fields(normalize(text)), "-"), ids); near != "" {
		return Variant{}, fmt.Errorf("there is no variant %s: did you mean %s?", quote(text), near)
	}
	return Variant{}, fmt.Errorf("there is no variant %s: choose from %s", quote(text), strings.Join(ids, ", "))
}

var variantSpellings = strings.NewReplacer("&", "and", "decks", "", "deck", "",
	"fortynine", "49", "fortyeight", "48", "forty", "40", "sixty", "60", "eighty", "80", "eight", "8", "one", "1", "three", "3", "four", "4")

// variantKey is the same for all spellings of a name: "Forty and Eight", "forty_and_eight", "40 & 8".
func variantKey(text string) string {
	return variantSpellings.Replace(strings.Map(func(r rune) rune {
		if strings.ContainsRune(" \n-_(),.\"'“”‘’´`", r) {
			return -1
		}
		return r
	}, normalize(text)))
}
