package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"
	"unicode"

	"fortyrace/engine"
)

// winRates is how many of the same deals were won in each variant.
type winRates struct {
	Seeds  string         `json:"seeds"`
	Effort int64          `json:"effort,omitempty"`
	Deals  int            `json:"deals"`
	Won    map[string]int `json:"won"`
}

// surveyAll surveys each named variant in turn. Its JSON has no times, so that a repeatable survey prints the same.
func (s *solving) surveyAll(ctx context.Context, con console, seeds string) (err error) {
	rates, each := winRates{Seeds: seeds, Effort: s.options.Effort, Won: map[string]int{}}, con
	if s.asJSON {
		each.out = io.Discard
	}
	for _, s.variant = range engine.Variants() {
		if rates.Deals, rates.Won[s.variant.ID], err = s.survey(ctx, each, seeds); err != nil {
			return err
		}
	}
	if !s.asJSON {
		return nil
	}
	out := json.NewEncoder(con.out)
	out.SetIndent("", "  ")
	return out.Encode(rates)
}

// survey tries each deal of a range in turn. Interrupted, it still sums up the deals it finished.
func (s *solving) survey(ctx context.Context, con console, seeds string) (deals, wins int, err error) {
	first, last, err := parseSeedRange(seeds)
	if err != nil {
		return deals, wins, err
	}
	var took time.Duration
	for seed := first; ; seed++ {
		s.status.show("Deal %s of %s-%s: %d of %d won so far", seed, first, last, wins, deals)
		a, err := s.try(ctx, seed)
		if err != nil {
			return deals, wins, err
		}
		if ctx.Err() != nil {
			break
		}
		deals, took = deals+1, took+a.took
		if a.Won {
			wins++
		}
		if s.asJSON {
			s.status.clear()
			if err := json.NewEncoder(con.out).Encode(a); err != nil {
				return deals, wins, err
			}
		}
		if seed == last {
			break
		}
	}
	s.status.clear()
	if deals == 0 {
		return deals, wins, errInterrupted
	}
	summary := con.out
	if s.asJSON {
		summary = con.err
	}
	each := func(n int) time.Duration { return (took / time.Duration(n)).Round(100 * time.Microsecond) }
	text := fmt.Sprintf("%s, seeds %s-%s: won %d of %d (%.1f%%), %v a deal", s.variant.Name,
		first, first+engine.Seed(deals-1), wins, deals, 100*float64(wins)/float64(deals), each(deals))
	if wins > 0 {
		text += fmt.Sprintf(", %v a win", each(wins))
	}
	if _, err := fmt.Fprintln(summary, text); err != nil || ctx.Err() == nil {
		return deals, wins, err
	}
	return deals, wins, errInterrupted
}

// parseSeedRange reads "1-1000", with any dash or "..", or a single seed.
func parseSeedRange(text string) (first, last engine.Seed, err error) {
	from, to, isRange := strings.Cut(strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Dash, r) {
			return '-'
		}
		return r
	}, strings.Replace(text, "..", "-", 1)), "-")
	if !isRange {
		to = from
	}
	first, err = engine.ParseSeed(from)
	if err == nil {
		last, err = engine.ParseSeed(to)
	}
	if err != nil || last < first {
		return 0, 0, badUsage("--seeds needs a first and a last seed, like 1-1000, not %q", text)
	}
	return first, last, nil
}
