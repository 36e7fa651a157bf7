package archive

import (
	"cmp"
	"context"
	"fmt"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Scores give the figures of GET /api/me/statistics, and are all that is left of format 1's expired games.
// A player has two indexes for each variant, of the games won and of the rest, each with the best game
// first. Their sizes and first entries are the statistics, so counting a game twice changes nothing.
func winsIndex(player, variant string) string   { return "wins/" + player + "/" + variant }
func lossesIndex(player, variant string) string { return "losses/" + player + "/" + variant }

// variants are all that a game can be counted under.
var variants = append(engine.Variants(), engine.Variant{ID: engine.Custom, Name: "Custom"})

// scoreIndexes returns the wins and then the losses of each of the variants.
func scoreIndexes(player string) (indexes []string) {
	for _, v := range variants {
		indexes = append(indexes, winsIndex(player, v.ID), lossesIndex(player, v.ID))
	}
	return indexes
}

// Score is a game as the statistics count it.
type Score struct {
	// Code and Race tell it from other games with the same figures. Format 1 knew its games by these alone.
	Code string
	Race int

	Home      int
	Won       bool
	ElapsedMs int64
}

// An entry is the time of a win, then the cards home counted down from mostHome, then the game. Both numbers have a fixed width.
const (
	entryLayout = "%012d %03d %s/%d"
	mostHome    = 999
	// untimed stands for the time of a win from a head start, which is never the best.
	untimed = 999_999_999_999
)

// score takes the room's short code.
func (g game) score(code string) Score {
	s := Score{Code: code, Race: g.Race, Home: g.Home, Won: g.cleared()}
	if s.Won && g.StartHome > 0 {
		s.ElapsedMs = untimed
	} else if s.Won {
		s.ElapsedMs = g.ElapsedMs
	}
	return s
}

func (s Score) entry() string {
	if !s.Won {
		s.ElapsedMs = 0
	}
	return fmt.Sprintf(entryLayout, s.ElapsedMs, mostHome-s.Home, s.Code, s.Race)
}

func (s Score) index(player, variant string) string {
	if s.Won {
		return winsIndex(player, variant)
	}
	return lossesIndex(player, variant)
}

func parseScore(entry string) (elapsedMs int64, home int, err error) {
	_, err = fmt.Sscanf(entry, "%d %d", &elapsedMs, &home)
	return elapsedMs, mostHome - home, err
}

// Count adds games to a player's statistics at a variant.
func (a Archive) Count(ctx context.Context, player, variant string, scores ...Score) error {
	entries := map[string][]string{}
	for _, s := range scores {
		index := s.index(player, variant)
		entries[index] = append(entries[index], s.entry())
	}
	for index, list := range entries {
		if err := a.Store.Insert(ctx, index, list...); err != nil {
			return err
		}
	}
	return nil
}

// Statistics returns a player's figures for each variant played.
func (a Archive) Statistics(ctx context.Context, player string) (protocol.Statistics, error) {
	stats := protocol.Statistics{Variants: []protocol.VariantStatistics{}}
	summaries, err := a.Store.Summarize(ctx, scoreIndexes(player))
	if err != nil {
		return stats, err
	}
	for i, v := range variants {
		wins, losses := summaries[2*i], summaries[2*i+1]
		figures := protocol.VariantStatistics{Variant: v.ID, VariantName: v.Name, Won: wins.Size, Played: wins.Size + losses.Size}
		if figures.Played == 0 {
			continue
		}
		if figures.BestMs, figures.BestHome, err = parseScore(cmp.Or(wins.First, losses.First)); err != nil {
			return stats, fmt.Errorf("the statistics of %s: %w: %w", v.ID, result.ErrDamaged, err)
		}
		if figures.BestMs == untimed {
			figures.BestMs = 0
		}
		stats.Variants = append(stats.Variants, figures)
	}
	return stats, nil
}
