// Package challenge is play on sealed deals: everyone has one ranked attempt
// within a window, and the attempts make a table. The daily is such a challenge.
//
// An attempt is an ordinary room with one seat. Everything else is kept in the
// store under names made from the day and the player, so writing twice changes nothing.
package challenge

import (
	"context"
	"errors"
	"log/slog"
	"strings"
	"sync/atomic"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Config is what a Daily is handed.
type Config struct {
	Store   store.Store
	Guests  player.Guests
	Archive archive.Archive
	Search  *deals.Search
	Log     *slog.Logger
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

// Daily is each day's deal, with its attempts, leaderboards and streaks.
// It is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Daily struct {
	Config
	// Lobby is set once the hub, which needs Post, has been made.
	Lobby *lobby.Lobby

	// orders are the days that need a deal, and markOrders those that need the bots' marks.
	orders, markOrders orders
	// first is the installation's first date, once it has been read.
	first atomic.Int64
}

// NewDaily returns a Daily, which has no deals unless Prepare runs, and no marks unless PrepareMarks does.
func NewDaily(config Config) *Daily {
	return &Daily{Config: config, orders: orders{wake: make(chan struct{}, 1)}, markOrders: orders{wake: make(chan struct{}, 1)}}
}

func (c *Daily) today() date { return dateAt(c.Now()) }

func (c *Daily) closed(d Day) bool { return c.Now() >= d.date.closesAt() }

// firstDate returns the day on which the archive begins: today, for the first to ask.
func (c *Daily) firstDate(ctx context.Context) (date, error) {
	if first := c.first.Load(); first != 0 {
		return date(first), nil
	}
	text, err := c.Store.Swap(ctx, "daily/first", nil, []byte(c.today().String()), 0)
	if err != nil {
		return 0, err
	}
	first, err := parseDate(string(text))
	c.first.Store(int64(first))
	return first, err
}

// Day returns the day that a caller means, if it is in the archive or is today.
func (c *Daily) Day(ctx context.Context, choice protocol.DayChoice) (d Day, err error) {
	if d.variant, err = engine.ParseVariant(choice.Variant, nil); err != nil {
		if strings.EqualFold(strings.TrimSpace(choice.Variant), engine.Custom) {
			err = errors.New("only the named variants have a daily deal")
		}
		return d, race.BadChoice(err)
	}
	first, err := c.firstDate(ctx)
	if err != nil {
		return d, err
	}
	today := c.today()
	if d.date = today; choice.Date == "" {
		return d, nil
	}
	switch d.date, err = parseDate(choice.Date); {
	case err != nil:
	case d.date > today:
		err = protocol.NotFound.Errorf("That day hasn't begun. In UTC, today is %s.", today)
	case d.date < min(first, today):
		err = protocol.NotFound.Errorf("This server's daily deals begin on %s.", first)
	}
	return d, err
}

// Describe returns a day with a page of its leaderboard, and a viewer's own part in it.
func (c *Daily) Describe(ctx context.Context, d Day, viewer string, offset, limit int) (protocol.Daily, error) {
	deal, err := c.deal(ctx, d)
	if err != nil && !errors.Is(err, errPreparing) {
		return protocol.Daily{}, err
	}
	now := c.Now()
	view := protocol.Daily{
		Date: d.date.String(), Variant: d.variant.ID, VariantName: d.variant.Name, Rules: d.variant.Rules, Goal: d.goal(),
		First: date(c.first.Load()).String(), Today: dateAt(now).String(), Now: now, NextAt: (dateAt(now) + 1).start(),
		ClosesAt: d.date.closesAt(),
	}
	if err == nil {
		view.Commitment, view.Difficulty = deal.Commitment(), deal.Difficulty
		if c.closed(d) {
			view.Seed, view.Salt, view.Line = deal.Seed.String(), deal.Salt, result.Texts(deal.Line)
		}
		if view.BotMarks, err = c.marks(ctx, d); err != nil {
			return view, err
		}
	}
	if viewer != "" {
		person, err := c.Guests.Person(ctx, viewer)
		if err != nil {
			return view, err
		}
		if view.Attempt, err = c.ownAttempt(ctx, d, person); err != nil {
			return view, err
		}
		if view.Practice, err = c.unfinished(ctx, d, practiceKey, person); err != nil {
			return view, err
		}
		if view.CarriedOn, err = c.unfinished(ctx, d, carriedOnKey, person); err != nil {
			return view, err
		}
	}
	err = c.addBoard(ctx, &view, d, viewer, offset, limit)
	return view, err
}

// get returns nil for a value that is absent.
func (c *Daily) get(ctx context.Context, key string) ([]byte, error) {
	value, err := c.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return value, err
}
