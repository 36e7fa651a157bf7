package archive

import (
	"context"
	"fmt"
	"slices"

	"fortyrace/server/internal/result"
)

// undated is a game that has a score and is in no list, as format 1 kept nothing else of a race that had expired.
type undated struct {
	variant   string
	home      int
	cleared   bool
	elapsedMs int64
}

func undatedKey(player string) string { return "live/undated/" + player }

// countScores returns how many scores a player has at each variant that they have played.
func (a Archive) countScores(ctx context.Context, player string) (map[string]int, error) {
	summaries, err := a.Store.Summarize(ctx, scoreIndexes(player))
	scored := map[string]int{}
	for i, s := range summaries {
		if s.Size > 0 {
			scored[variants[i/2].ID] += s.Size
		}
	}
	return scored, err
}

func anyLeft(scored map[string]int) bool {
	for _, n := range scored {
		if n > 0 {
			return true
		}
	}
	return false
}

// undatedTallies returns what a player's undated games come to, of which each variant has at least so many.
// They are looked for again only if there are more than there were, as after a merge.
func (a Archive) undatedTallies(ctx context.Context, player string, atLeast map[string]int, pace Pace) (tallies, error) {
	held, err := a.readCache(ctx, undatedKey(player))
	if err != nil {
		return nil, err
	}
	var ts tallies
	complete := result.Unmarshal(held, &ts) == nil
	for variant, n := range atLeast {
		complete = complete && ts.of(Filter{Variant: variant}).Played.total() >= n
	}
	if complete {
		return ts, nil
	}
	games, err := a.findUndated(ctx, player, pace)
	if err != nil {
		return nil, err
	}
	ts = tallies{}
	for _, u := range games {
		ts.of(Filter{}).addUndated(u)
		ts.of(Filter{Variant: u.variant}).addUndated(u)
	}
	a.writeCache(ctx, undatedKey(player), held, ts)
	return ts, nil
}

// findUndated returns the scores that are left once each listed game has taken one with its own figures.
func (a Archive) findUndated(ctx context.Context, player string, pace Pace) ([]undated, error) {
	var (
		left  = map[undated]int{}
		order []undated
	)
	for i, index := range scoreIndexes(player) {
		for after, more := "", true; more; {
			entries, err := a.Store.Entries(ctx, index, after, scanPage)
			if err != nil {
				return nil, err
			}
			err = pace(len(entries), func() (err error) {
				for _, after = range entries {
					u := undated{variant: variants[i/2].ID, cleared: i%2 == 0}
					if u.elapsedMs, u.home, err = parseScore(after); err != nil {
						return fmt.Errorf("the statistics of %s: %w: %w", u.variant, result.ErrDamaged, err)
					}
					if left[u]++; left[u] == 1 {
						order = append(order, u)
					}
				}
				return nil
			})
			if err != nil {
				return nil, err
			}
			more = len(entries) == scanPage
		}
	}
	err := a.eachPage(ctx, player, pace, func(games []game) error {
		for _, g := range games {
			if s := g.score(""); g.counts() {
				left[undated{g.Variant, s.Home, s.Won, s.ElapsedMs}]--
			}
		}
		return nil
	})
	var games []undated
	for _, u := range order {
		games = append(games, slices.Repeat([]undated{u}, max(left[u], 0))...)
	}
	return games, err
}
