package lobby

import (
	"context"
	"slices"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	// levelGames is how many of a player's latest games say what their level is.
	levelGames = 10
	// A game with fewer moves or more hints than these says nothing of it.
	levelLeastMoves = 20
	levelMostHints  = 5
)

// levels are weakest first. Each has the share of the cards that a game must get home, and its longest time a card, which
// are a little short of that bot's usual game of Forty and Eight.
var levels = []struct {
	bot       protocol.Difficulty
	percent   int
	msPerCard int64
}{{bot: protocol.Easy}, {protocol.Medium, 45, 10_000}, {protocol.Hard, 75, 6_000}}

// Level returns the strength of the bot that plays most like a player. A newcomer's is easy.
func (l *Lobby) Level(ctx context.Context, player string) (protocol.Difficulty, error) {
	games, err := l.Archive.Latest(ctx, player, levelGames)
	return levelOf(games), err
}

// levelOf is the median of the games' levels. One easy game is counted with them, so that a single lucky one doesn't decide.
func levelOf(games []archive.Played) protocol.Difficulty {
	reached := []int{0}
	for _, g := range games {
		if g.Kind == result.Practice || g.Own.Moves < levelLeastMoves || g.Own.Hints > levelMostHints {
			continue
		}
		got, toGet := g.Own.Best-g.Own.StartHome, g.Goal()-g.Own.StartHome
		level := len(levels) - 1
		for level > 0 && (got*100 < levels[level].percent*toGet || g.Own.ElapsedMs > levels[level].msPerCard*int64(got)) {
			level--
		}
		reached = append(reached, level)
	}
	slices.Sort(reached)
	return levels[reached[(len(reached)-1)/2]].bot
}
