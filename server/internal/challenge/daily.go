package challenge

import (
	"context"
	"errors"
	"slices"
	"strings"
	"sync/atomic"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Daily is each day's deal, with its attempts, leaderboards and streaks.
// It is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Daily struct {
	*rounds
	// markOrders are the days that need the bots' marks.
	markOrders orders
	// first is the installation's first date, once it has been read.
	first atomic.Int64
}

// NewDaily returns a Daily, which has no deals unless Prepare runs, and no marks unless PrepareMarks does.
func NewDaily(config Config) *Daily {
	return &Daily{rounds: &rounds{Config: config, orders: orders{wake: make(chan struct{}, 1)}}, markOrders: orders{wake: make(chan struct{}, 1)}}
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

// dailyVariant reads a caller's choice of game, which must be one that has a daily deal.
func dailyVariant(name string) (engine.Variant, error) {
	variant, err := namedVariant(name, "only the named variants have a daily deal")
	if err != nil || slices.Contains(engine.DailyVariants(), variant) {
		return variant, err
	}
	var ids []string
	for _, v := range engine.DailyVariants() {
		ids = append(ids, v.ID)
	}
	return variant, protocol.BadRequest.Errorf("%s has no daily deal. Choose from %s.", variant.Name, strings.Join(ids, ", "))
}

// Day returns the day that a caller means, if it is in the archive or is today.
func (c *Daily) Day(ctx context.Context, choice protocol.DayChoice) (d Day, err error) {
	if d.variant, err = dailyVariant(choice.Variant); err != nil {
		return d, err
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
		Date: d.date.String(), Variant: d.variant.ID, VariantName: d.variant.Name, Rules: d.variant.Rules, Goal: goalOf(d),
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
		if view.Attempt, err = c.attemptOn(ctx, d, person); err != nil {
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
