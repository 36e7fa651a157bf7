package challenge

import (
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"fortyrace/engine"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/store"
)

// datesAtOnce is how many dates Move works on together, so that they share the store's commits.
const datesAtOnce = 16

// Move gives a merged guest's entries, strikes and streak to the survivor. Each date leaves the guest's streak once
// it is done, so a Move that was cut short goes on where it stopped. Rooms stay with the id that opened them.
func (c *Daily) Move(ctx context.Context, from, to string) error {
	for {
		dates, err := store.Last(ctx, c.Store, playedSet(from), datesAtOnce)
		if len(dates) == 0 {
			return err
		}
		var moves errgroup.Group
		for _, played := range dates {
			moves.Go(panics.AsError(func() error { return c.moveDate(ctx, played, from, to) }))
		}
		if err := errors.Join(moves.Wait(), ctx.Err()); err != nil {
			return err
		}
	}
}

func (c *Daily) moveDate(ctx context.Context, played store.Ranked, from, to string) error {
	for _, variant := range engine.DailyVariants() {
		if err := c.moveEntry(ctx, Day{date(played.Score), variant}, from, to); err != nil {
			return err
		}
	}
	if err := c.Store.Rank(ctx, playedSet(to), 0, played); err != nil {
		return err
	}
	return c.Store.Unrank(ctx, playedSet(from), played.Member)
}

// moveEntry leaves the survivor with the attempt that was begun first, and with no entry if either was struck.
func (c *rounds) moveEntry(ctx context.Context, d round, from, to string) error {
	attempt, value, err := c.counted(ctx, d, from)
	if err != nil {
		return err
	}
	struck, err := c.struck(ctx, d, from)
	if err != nil || attempt == nil && value == nil && !struck {
		return err
	}
	if struck {
		if err := c.markStruck(ctx, d, to); err != nil {
			return err
		}
	}
	if attempt != nil {
		if err := c.count(ctx, d, to, *attempt); err != nil {
			return err
		}
	}
	if err := c.Store.Unrank(ctx, d.key("board"), from); err != nil {
		return err
	}
	if _, err := c.pinIfBest(ctx, d, to); err != nil {
		return err
	}
	if err := c.pinPromoted(ctx, d); err != nil {
		return err
	}
	if _, err := c.Store.Swap(ctx, countedKey(d, from), value, nil, 0); err != nil || !struck {
		return err
	}
	return c.Store.Delete(ctx, d.key("struck", from))
}

// moveIfMerged follows an entry that was just made, for a guest who may have been merged. It returns the entry's player.
func (c *rounds) moveIfMerged(ctx context.Context, d round, id string) (string, error) {
	for {
		person, err := c.Guests.Person(ctx, id)
		if err != nil || person.ID == id {
			return id, err
		}
		if err := errors.Join(c.moveEntry(ctx, d, id, person.ID), c.notePlayed(ctx, d, person.ID)); err != nil {
			return id, err
		}
		id = person.ID
	}
}

// Played returns on how many dates a guest began an attempt, and their streak.
func (c *Daily) Played(ctx context.Context, id string) (days, streak int, err error) {
	dates, err := c.playedDates(ctx, id)
	streak, _ = streaks(dates, c.today())
	return len(dates), streak, err
}
