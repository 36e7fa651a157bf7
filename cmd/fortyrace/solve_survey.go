package main

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"
	"time"
	"unicode"

	"fortyrace/engine"
)

// survey tries each deal of a range in turn. Interrupted, it still sums up the deals it finished.
func (s *solving) survey(ctx context.Context, con console, seeds string) error {
	first, last, err := parseSeedRange(seeds)
	if err != nil {
		return err
	}
	var deals, wins int
	var took time.Duration
	for seed := first; ; seed++ {
		s.status.show("Deal %s of %s-%s: %d of %d won so far", seed, first, last, wins, deals)
		a, err := s.try(ctx, seed)
		if err != nil {
			return err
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
				return err
			}
		}
		if seed == last {
			break
		}
	}
	s.status.clear()
	if deals == 0 {
		return errInterrupted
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
		return err
	}
	return errInterrupted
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
