package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A score is a whole entry, in decimal fields: the cards left out, the
// milliseconds taken, and where ties are broken, the second at which it began.
const (
	perMs   = 1e5
	perCard = 1e7 * perMs
)

// lastScore is above every score.
const lastScore = 1 << 53

func scoreOf(d round, home int, elapsedMs, beganAt int64) int64 {
	score := int64(goalOf(d)-home)*perCard + elapsedMs*perMs
	if d.origin() != 0 {
		score += max(0, beganAt-d.origin()) / 1000
	}
	return score
}

// entryOf is nameless. Its position counts from 0.
func entryOf(d round, position int, r store.Ranked) protocol.DailyEntry {
	return protocol.DailyEntry{
		Place: position + 1, Player: r.Member, Home: goalOf(d) - int(r.Score/perCard), ElapsedMs: r.Score % perCard / perMs,
	}
}

// post puts a finished attempt on its round's board, and keeps its run if it is among the best.
// The archive must have the result. It is safe to repeat.
func (c *rounds) post(ctx context.Context, d round, r *result.Result) error {
	player, err := c.enter(ctx, d, r)
	if err != nil {
		return err
	}
	if best, err := c.pinIfBest(ctx, d, player); !best || err != nil {
		return err
	}
	return c.releaseDisplaced(ctx, d)
}

// enter returns whom the attempt was entered for, which after a merge is not the id that it was run under.
func (c *rounds) enter(ctx context.Context, d round, r *result.Result) (player string, err error) {
	player = r.Attempt.Player
	// Someone who left during the countdown isn't in the race, and is entered with nothing.
	m := cmp.Or(r.Racer(player), &result.Member{})
	attempt := counted{r.ID, r.Attempt.BeganAt, scoreOf(d, m.Best, m.ElapsedMs, r.Attempt.BeganAt)}
	if err := errors.Join(c.count(ctx, d, player, attempt), c.notePlayed(ctx, d, player)); err != nil {
		return player, err
	}
	return c.moveIfMerged(ctx, d, player)
}

// entry returns a player's nameless entry, or nil.
func (c *rounds) entry(ctx context.Context, d round, player string) (*protocol.DailyEntry, error) {
	position, score, err := c.Store.Place(ctx, d.key("board"), player)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return new(entryOf(d, position, store.Ranked{Member: player, Score: score})), nil
}

// page returns nameless entries from a position on.
func (c *rounds) page(ctx context.Context, d round, from, count int) ([]protocol.DailyEntry, error) {
	ranked, err := c.Store.Range(ctx, d.key("board"), from, count)
	if err != nil {
		return nil, err
	}
	entries := make([]protocol.DailyEntry, len(ranked))
	for i, r := range ranked {
		entries[i] = entryOf(d, from+i, r)
	}
	return entries, nil
}

// name gives entries the names that their players have now, and labels that tell apart those of all the lists.
func (c *rounds) name(ctx context.Context, lists ...[]protocol.DailyEntry) error {
	var ids []string
	for _, entry := range slices.Concat(lists...) {
		ids = append(ids, entry.Player)
	}
	names, err := c.Guests.Names(ctx, ids)
	for _, entries := range lists {
		for i, entry := range entries {
			entries[i] = named(entry, names[entry.Player])
		}
	}
	return err
}

func named(entry protocol.DailyEntry, as protocol.Named) protocol.DailyEntry {
	entry.Name, entry.Label, entry.Program = as.Name, as.Label, as.Program
	return entry
}
