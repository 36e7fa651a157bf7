package challenge

import (
	"context"

	"golang.org/x/sync/errgroup"

	"fortyrace/engine"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Erase removes some dates of a deleted player's streak, with what leads to their rooms and runs on those
// days, and reports whether none is left. Their entries stay on the leaderboards, so that others' places stay true.
func (c *Daily) Erase(ctx context.Context, player string) (done bool, err error) {
	dates, err := store.Last(ctx, c.Store, playedSet(player), datesAtOnce)
	if err != nil {
		return false, err
	}
	var erasures errgroup.Group
	for _, played := range dates {
		erasures.Go(panics.AsError(func() error { return c.eraseDate(ctx, played, player) }))
	}
	return len(dates) < datesAtOnce, erasures.Wait()
}

func (c *Daily) eraseDate(ctx context.Context, played store.Ranked, player string) error {
	var keys []string
	for _, variant := range engine.DailyVariants() {
		d := Day{date(played.Score), variant}
		keys = append(keys, countedKey(d, player), d.key("attempt", player), d.key(practiceKey, player), d.key(carriedOnKey, player))
	}
	if err := c.deleteAll(ctx, keys); err != nil {
		return err
	}
	return c.Store.Unrank(ctx, playedSet(player), played.Member)
}

// deleteAll writes only for the keys that hold something.
func (c *rounds) deleteAll(ctx context.Context, keys []string) error {
	values, err := c.Store.GetAll(ctx, keys)
	for i := 0; i < len(values) && err == nil; i++ {
		if values[i] != nil {
			err = c.Store.Delete(ctx, keys[i])
		}
	}
	return err
}

// Export visits each date on which a player began an attempt, in order, with what counts for them on it.
func (c *Daily) Export(ctx context.Context, player string, visit func(protocol.ExportedDay) error) error {
	dates, err := c.playedDates(ctx, player)
	if err != nil {
		return err
	}
	for _, on := range dates {
		days, err := c.daysEntered(ctx, on, player)
		if err != nil {
			return err
		}
		day := protocol.ExportedDay{Date: on.String(), Entries: []protocol.ExportedEntry{}}
		for _, d := range days {
			attempt, _, err := c.counted(ctx, d, player)
			if err != nil {
				return err
			} else if attempt == nil {
				continue
			}
			struck, err := c.struck(ctx, d, player)
			if err != nil {
				return err
			}
			entry := entryOf(d, 0, store.Ranked{Score: attempt.Score})
			day.Entries = append(day.Entries, protocol.ExportedEntry{Variant: d.variant.ID, Home: entry.Home, ElapsedMs: entry.ElapsedMs, Struck: struck})
		}
		if err := visit(day); err != nil {
			return err
		}
	}
	return nil
}

// daysEntered returns the variants of a date at which a player may have an entry, without opening any leaderboard.
// That is all of them for a date from an older format, which has its entries in the leaderboards alone.
func (c *Daily) daysEntered(ctx context.Context, on date, player string) ([]Day, error) {
	var (
		all, some []Day
		keys      []string
	)
	for _, variant := range engine.DailyVariants() {
		d := Day{on, variant}
		all, keys = append(all, d), append(keys, countedKey(d, player))
	}
	values, err := c.Store.GetAll(ctx, keys)
	complete := false
	for i, value := range values {
		var attempt counted
		if result.Unmarshal(value, &attempt) == nil {
			some, complete = append(some, all[i]), complete || attempt.BeganAt != 0
		}
	}
	if complete {
		return some, err
	}
	return all, err
}
