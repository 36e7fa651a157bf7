package migrate

import (
	"context"
	"fmt"
	"strings"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/store"
)

const (
	// "games/PLAYER/VARIANT" has a member "HOME/CODE/RACE" for every game, even one whose race has expired.
	// Its score is its time if it was won, and otherwise at least lostScore.
	gamesPrefix = "games/"
	lostScore   = 1 << 40
	// "recent/PLAYER" listed only races that could still be read, and those have all become results.
	recentPrefix = "recent/"
	// "daily/played/PLAYER" has the dates that make a player's streaks. Format 1 let it expire.
	playedPrefix = "daily/played/"

	gamesPage = 1000
)

func (m Migration) convertStatistics(ctx context.Context, item store.Item) error {
	player, variant, _ := strings.Cut(strings.TrimPrefix(item.Name, gamesPrefix), "/")
	for from, more := 0, true; more; from += gamesPage {
		games, err := m.Store.Range(ctx, item.Name, from, gamesPage)
		if err != nil {
			return err
		}
		var scores []archive.Score
		for _, game := range games {
			score := archive.Score{Won: game.Score < lostScore, ElapsedMs: game.Score}
			if _, err := fmt.Sscan(strings.ReplaceAll(game.Member, "/", " "), &score.Home, &score.Code, &score.Race); err != nil {
				m.Log.Warn("a game in the statistics can't be read, and is left out", "set", item.Name, "error", err)
				continue
			}
			scores = append(scores, score)
		}
		if err := m.Archive.Count(ctx, player, variant, scores...); err != nil {
			return err
		}
		more = len(games) == gamesPage
	}
	return m.deleteSet(ctx, item)
}

// deleteSet removes all members in one write, so another server never reads a part of the set as if it were the whole.
func (m Migration) deleteSet(ctx context.Context, item store.Item) error {
	return m.Store.Trim(ctx, item.Name, store.MaxScore)
}

// keepForGood takes away a set's expiry, by ranking one of its members again.
func (m Migration) keepForGood(ctx context.Context, item store.Item) error {
	first, err := m.Store.Range(ctx, item.Name, 0, 1)
	if len(first) == 0 {
		return err
	}
	return m.Store.Rank(ctx, item.Name, 0, first...)
}
