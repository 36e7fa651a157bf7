package challenge

import (
	"cmp"
	"context"
	"slices"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/panics"
	"fortyrace/server/protocol"
)

// entries returns the nameless entries of those players who have one, best first.
func (c *rounds) entries(ctx context.Context, d round, players []string) ([]protocol.DailyEntry, error) {
	var reads errgroup.Group
	reads.SetLimit(16)
	found := make([]*protocol.DailyEntry, len(players))
	for i, player := range players {
		reads.Go(panics.AsError(func() (err error) {
			found[i], err = c.entry(ctx, d, player)
			return err
		}))
	}
	err := reads.Wait()
	entries := []protocol.DailyEntry{}
	for _, entry := range found {
		if entry != nil {
			entries = append(entries, *entry)
		}
	}
	slices.SortStableFunc(entries, func(a, b protocol.DailyEntry) int { return a.Place - b.Place })
	return entries, err
}

// Tables returns some players' results for a day and for its week. They are read from
// the leaderboards, so they follow strikes and cover the days before someone joined a group.
func (c *Daily) Tables(ctx context.Context, d Day, members []string) (protocol.GroupTables, error) {
	names, err := c.Guests.Names(ctx, members)
	if err != nil {
		return protocol.GroupTables{}, err
	}
	monday := d.date.monday()
	t := protocol.GroupTables{Date: d.date.String(), Variant: d.variant.ID, Goal: goalOf(d), Monday: monday.String()}
	for _, member := range members {
		entry := named(protocol.DailyEntry{Player: member}, names[member])
		t.Week = append(t.Week, protocol.WeekTotal{DailyEntry: entry})
	}
	for on := monday; on <= max(d.date, min(monday+6, c.today())); on++ {
		entries, err := c.entries(ctx, d.on(on), members)
		if err != nil {
			return t, err
		}
		for i, entry := range entries {
			total := &t.Week[slices.Index(members, entry.Player)]
			total.Days, total.Home, total.ElapsedMs = total.Days+1, total.Home+entry.Home, total.ElapsedMs+entry.ElapsedMs
			if entry.Home == goalOf(d) {
				total.Clears++
			}
			entry.Place = i + 1
			entries[i] = named(entry, names[entry.Player])
		}
		if on == d.date {
			t.Day = entries
		}
	}
	slices.SortStableFunc(t.Week, func(a, b protocol.WeekTotal) int {
		return cmp.Or(b.Home-a.Home, cmp.Compare(a.ElapsedMs, b.ElapsedMs), b.Days-a.Days)
	})
	for i := range t.Week {
		t.Week[i].Place = i + 1
	}
	return t, nil
}
