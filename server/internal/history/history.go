// Package history keeps each player's recent races and statistics.
package history

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/engine"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	maxRecent = 100
	// A game's score is its time if it was won, and otherwise lost less its cards
	// home. So the first of a set is the best game, and those below won are the wins.
	won  = 1 << 40
	lost = 1 << 41
)

// History writes every result under a name made from its race, so writing twice changes nothing.
type History struct {
	Store store.Ranks
	// Retention is how long a race can be read, and so how long it is listed.
	Retention time.Duration
}

func recentSet(id string) string         { return "recent/" + id }
func gamesSet(id, variant string) string { return "games/" + id + "/" + variant }

// Add enters a finished race for everyone who was in it.
func (h History) Add(ctx context.Context, s *race.State) error {
	var writes errgroup.Group
	writes.SetLimit(16)
	standings := s.Standings()
	for _, result := range standings {
		if result.Bot != "" || s.Solo() && s.Daily == "" && result.Moves == 0 {
			continue
		}
		writes.Go(func() error { return h.addRecent(ctx, s, result, len(standings)) })
		if !s.Unranked && result.Moves > 0 {
			writes.Go(func() error { return h.addGame(ctx, s, result) })
		}
	}
	return writes.Wait()
}

func (h History) addRecent(ctx context.Context, s *race.State, result protocol.Standing, players int) error {
	result.Name, result.Label = "", "" // They may change between two tries.
	entry, err := json.Marshal(protocol.RecentRace{
		Code: s.Code, Race: s.Race, Variant: s.Variant.ID, VariantName: s.Variant.Name, Daily: s.Daily,
		EndedAt: s.EndedAt, Players: players, Goal: s.Goal(), Result: result,
	})
	set := recentSet(result.Player)
	return errors.Join(err,
		h.Store.Rank(ctx, set, h.Retention, store.Ranked{Member: string(entry), Score: s.EndedAt}),
		h.Store.Trim(ctx, set, s.EndedAt-h.Retention.Milliseconds()))
}

func (h History) addGame(ctx context.Context, s *race.State, result protocol.Standing) error {
	game := store.Ranked{Member: fmt.Sprintf("%d/%s/%d", result.Home, s.Code, s.Race), Score: lost - int64(result.Home)}
	if result.Home == s.Variant.Rules.Cards() {
		game.Score = result.ElapsedMs
	}
	return h.Store.Rank(ctx, gamesSet(result.Player, s.Variant.ID), player.Keep, game)
}

// Recent returns a guest's latest races that can still be read.
func (h History) Recent(ctx context.Context, guest protocol.Guest, now int64) (protocol.RecentRaces, error) {
	entries, err := store.Last(ctx, h.Store, recentSet(guest.ID), maxRecent)
	recent := protocol.RecentRaces{Races: []protocol.RecentRace{}}
	for _, entry := range entries {
		var r protocol.RecentRace
		if json.Unmarshal([]byte(entry.Member), &r) == nil && now-r.EndedAt < h.Retention.Milliseconds() {
			r.Result.Name, r.Result.Label = guest.Name, guest.Name
			recent.Races = append(recent.Races, r)
		}
	}
	return recent, err
}

// Statistics returns a player's figures for each variant played.
func (h History) Statistics(ctx context.Context, id string) (protocol.Statistics, error) {
	stats := protocol.Statistics{Variants: []protocol.VariantStatistics{}}
	for _, v := range append(engine.Variants(), engine.Variant{ID: engine.Custom, Name: "Custom"}) {
		set := gamesSet(id, v.ID)
		best, err := h.Store.Range(ctx, set, 0, 1)
		if err != nil {
			return stats, err
		} else if len(best) == 0 {
			continue
		}
		counts, err := h.Store.Below(ctx, set, won, store.MaxScore)
		if err != nil {
			return stats, err
		}
		figures := protocol.VariantStatistics{Variant: v.ID, VariantName: v.Name, Won: counts[0], Played: counts[1]}
		home, _, _ := strings.Cut(best[0].Member, "/")
		if figures.BestHome, _ = strconv.Atoi(home); figures.Won > 0 {
			figures.BestMs = best[0].Score
		}
		stats.Variants = append(stats.Variants, figures)
	}
	return stats, nil
}
