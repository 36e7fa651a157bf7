// Package challenge is play on sealed deals. A round is one such deal, at which everyone has one ranked
// attempt, and a board of their results. Each day of the daily is a round, and a challenge is up to twenty.
//
// An attempt is an ordinary room with one seat. Everything else is kept in the store under
// names made from the round and the player, so writing twice changes nothing.
package challenge

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// round is all that differs between a Day and a challenge's deal. Its values are comparable.
type round interface {
	// key names one of the things that are stored for the round.
	key(parts ...string) string
	game() engine.Variant
	// setup says of a room that it is an attempt at the round, and seals it.
	setup() race.Setup
	// origin is the time from which beginnings are counted to break ties. It is 0 where ties stand.
	origin() int64
	// keptRuns is how many of the best runs are kept for good, however long other results are.
	keptRuns() int
	// listing is the round's entry in a player's own list, which leads to all that is stored under their id.
	listing(player string) (set string, listed store.Ranked)
}

func goalOf(d round) int { return d.game().Rules.Cards() }

// namedVariant reads a caller's choice of game, and gives custom rules a refusal of their own.
func namedVariant(name, notCustom string) (engine.Variant, error) {
	variant, err := engine.ParseVariant(name, nil)
	if err == nil {
		return variant, nil
	} else if strings.EqualFold(strings.TrimSpace(name), engine.Custom) {
		err = errors.New(notCustom)
	}
	return variant, race.BadChoice(err)
}

// Config is what the package is handed.
type Config struct {
	Store   store.Store
	Guests  player.Guests
	Archive archive.Archive
	Search  *deals.Search
	Log     *slog.Logger
	// Cores are where a large table is worked out.
	Cores fair.Cores
	// Plan returns a bot's next moves, or none when it gives up.
	Plan func(context.Context, engine.Game, protocol.Difficulty) ([]engine.Move, error)
	// Mates returns everyone in any of a player's groups.
	Mates func(ctx context.Context, player string) ([]string, error)
	// Now is in Unix milliseconds.
	Now func() int64
	// Retention is how long an attempt's room can be read.
	Retention time.Duration
	// Ahead has today's and tomorrow's deals prepared before anyone asks.
	Ahead bool
}

// rounds is the deals, attempts and boards of any round.
type rounds struct {
	Config
	// Lobby is set once the hub, which posts results here, has been made.
	Lobby *lobby.Lobby
	// orders are the rounds that need a deal.
	orders orders
}

// get returns nil for a value that is absent.
func (c *rounds) get(ctx context.Context, key string) ([]byte, error) {
	value, err := c.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return value, err
}
