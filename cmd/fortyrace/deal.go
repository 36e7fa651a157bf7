package main

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"io"
	"slices"
	"strings"

	"fortyrace/engine"
)

var dealCommand = command{
	name:    "deal",
	summary: "print the cards of a deal",
	details: "Columns are listed from bottom to top, and the stock in the order it is drawn.",
	examples: []string{
		"fortyrace deal --variant forty-thieves --seed 12345",
		`fortyrace deal --seed 7 --json --rules "decks=2 columns=9 rows=4 passes=2 build=alternate takeback=no"`,
	},
	setup: func(flags *flag.FlagSet) action {
		chosen := variantFlags(flags)
		seedText := flags.String("seed", "", "the deal's `number`")
		asJSON := flags.Bool("json", false, "print JSON")
		return func(_ context.Context, con console, _ []string) error {
			variant, err := chosen()
			if err != nil {
				return err
			}
			seed, err := requiredSeed(*seedText)
			if err != nil {
				return err
			}
			layout := engine.Deal(variant.Rules, seed)
			if *asJSON {
				return json.NewEncoder(con.out).Encode(layout)
			}
			return printDeal(con.out, variant, seed, layout)
		}
	},
}

// variantFlags declares --variant and --rules, and returns the function that reads them.
func variantFlags(flags *flag.FlagSet) func() (engine.Variant, error) {
	var ids []string
	for _, v := range engine.Variants() {
		ids = append(ids, v.ID)
	}
	ids[0] += " (the default)"
	var lines []string
	for some := range slices.Chunk(ids, 3) {
		lines = append(lines, strings.Join(some, ", "))
	}
	name := flags.String("variant", "", "the game's `name`: "+strings.Join(lines, ",\n")+" or custom")
	text := flags.String("rules", "", "the `rules` of a custom game, like\n\"decks=2 columns=9 rows=4 passes=2 build=alternate takeback=no\"")
	return func() (engine.Variant, error) {
		var rules *engine.Rules
		if *text != "" {
			parsed, err := engine.ParseRules(*text)
			if err != nil {
				return engine.Variant{}, badUsage("--rules: %w", err)
			}
			rules = &parsed
		}
		variant, err := engine.ParseVariant(*name, rules)
		if err != nil {
			return engine.Variant{}, badUsage("%w", err)
		}
		return variant, nil
	}
}

func requiredSeed(text string) (engine.Seed, error) {
	if text == "" {
		return 0, badUsage("say which deal, like --seed 12345")
	}
	seed, err := engine.ParseSeed(text)
	if err != nil {
		return 0, badUsage("%w", err)
	}
	return seed, nil
}

func printDeal(w io.Writer, variant engine.Variant, seed engine.Seed, layout engine.Layout) error {
	var b strings.Builder
	row := func(label string, cards []engine.Card) {
		fmt.Fprintf(&b, "%-6s", label)
		for _, card := range cards {
			fmt.Fprintf(&b, " %s", card)
		}
		b.WriteByte('\n')
	}
	fmt.Fprintf(&b, "%s, deal %s\n\n", variant.Name, seed)
	for i, column := range layout.Tableau {
		row(fmt.Sprintf("t%d", i+1), column)
	}
	label := "\nstock "
	for cards := range slices.Chunk(layout.Stock, 16) {
		row(label, cards)
		label = ""
	}
	_, err := io.WriteString(w, b.String())
	return err
}
