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
// milliseconds taken, and to break ties, the second of the day at which it began.
const (
	perMs   = 1e5
	perCard = 1e7 * perMs
)

const (
	neighbours = 2
	// barWidth is a suit's worth of cards, which divides every deal.
	barWidth = 13
)

func (d Day) score(home int, elapsedMs, beganAt int64) int64 {
	return int64(d.goal()-home)*perCard + elapsedMs*perMs + max(0, beganAt-d.date.start())/1000
}

// entry is nameless. Its position counts from 0.
func (d Day) entry(position int, r store.Ranked) protocol.DailyEntry {
	return protocol.DailyEntry{
		Place: position + 1, Player: r.Member, Home: d.goal() - int(r.Score/perCard), ElapsedMs: r.Score % perCard / perMs,
	}
}

// Post puts a finished attempt on its day's leaderboard, and keeps its run if it is among the best.
// The archive must have the result. It is safe to repeat.
func (c *Daily) Post(ctx context.Context, r *result.Result) error {
	d, err := dayOf(r)
	if err != nil {
		return err
	}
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
func (c *Daily) enter(ctx context.Context, d Day, r *result.Result) (player string, err error) {
	player = r.Attempt.Player
	// Someone who left during the countdown isn't in the race, and is entered with nothing.
	m := cmp.Or(r.Racer(player), &result.Member{})
	attempt := counted{r.ID, r.Attempt.BeganAt, d.score(m.Best, m.ElapsedMs, r.Attempt.BeganAt)}
	if err := errors.Join(c.count(ctx, d, player, attempt), c.notePlayed(ctx, d, player)); err != nil {
		return player, err
	}
	return c.moveIfMerged(ctx, d, player)
}

// entry returns a player's nameless entry, or nil.
func (c *Daily) entry(ctx context.Context, d Day, player string) (*protocol.DailyEntry, error) {
	position, score, err := c.Store.Place(ctx, d.key("board"), player)
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return new(d.entry(position, store.Ranked{Member: player, Score: score})), nil
}

// page returns nameless entries from a position on.
func (c *Daily) page(ctx context.Context, d Day, from, count int) ([]protocol.DailyEntry, error) {
	ranked, err := c.Store.Range(ctx, d.key("board"), from, count)
	if err != nil {
		return nil, err
	}
	entries := make([]protocol.DailyEntry, len(ranked))
	for i, r := range ranked {
		entries[i] = d.entry(from+i, r)
	}
	return entries, nil
}

// name gives entries the names that their players have now, and labels that tell apart those of all the lists.
func (c *Daily) name(ctx context.Context, lists ...[]protocol.DailyEntry) error {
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

// addBoard costs the logarithm of the number of entries.
func (c *Daily) addBoard(ctx context.Context, view *protocol.Daily, d Day, viewer string, offset, limit int) (err error) {
	if view.Histogram, view.Entries, err = c.histogram(ctx, d); err != nil {
		return err
	}
	if view.Leaderboard, err = c.page(ctx, d, offset, limit); err != nil {
		return err
	}
	if viewer != "" {
		if err := c.addNeighbours(ctx, view, d, viewer); err != nil {
			return err
		}
	}
	return c.name(ctx, view.Leaderboard, view.Neighbours)
}

func (c *Daily) addNeighbours(ctx context.Context, view *protocol.Daily, d Day, viewer string) error {
	own, err := c.entry(ctx, d, viewer)
	if own == nil {
		return err
	}
	from := max(0, own.Place-1-neighbours)
	if view.Neighbours, err = c.page(ctx, d, from, own.Place+neighbours-from); err != nil {
		return err
	}
	i := slices.IndexFunc(view.Neighbours, func(e protocol.DailyEntry) bool { return e.Player == viewer })
	if i < 0 { // The board has moved since own was read.
		view.Neighbours, i = []protocol.DailyEntry{*own}, 0
	}
	view.You = &view.Neighbours[i]
	return nil
}

func (c *Daily) histogram(ctx context.Context, d Day) (bars []protocol.DailyBar, total int, err error) {
	var bounds []int64
	for from := 0; from <= d.goal(); from += barWidth {
		bars = append(bars, protocol.DailyBar{From: from, To: min(from+barWidth-1, d.goal())})
		bounds = append(bounds, int64(d.goal()-from+1)*perCard)
	}
	atLeast, err := c.Store.Below(ctx, d.key("board"), bounds...)
	if err != nil {
		return nil, 0, err
	}
	atLeast = append(atLeast, 0)
	for i := range bars {
		bars[i].Count = atLeast[i] - atLeast[i+1]
	}
	return bars, atLeast[0], nil
}
