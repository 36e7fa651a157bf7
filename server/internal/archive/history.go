package archive

import (
	"context"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const maxRecent = 100

func historyIndex(player string) string { return "history/" + player }

type indexEntry struct{ index, entry string }

// entriesOf returns what a result adds to the lists of the people who raced in it, and what to their statistics.
func entriesOf(r *result.Result) (listed, scored []indexEntry) {
	racers := r.Racers()
	for _, m := range racers {
		if m.Bot != "" {
			continue
		}
		g := gameOf(r, m, len(racers))
		listed = append(listed, indexEntry{historyIndex(m.ID), g.entry()})
		if score := g.score(r.Code); g.counts() {
			scored = append(scored, indexEntry{score.index(m.ID, r.Variant.ID), score.entry()})
		}
	}
	return listed, scored
}

// Index enters a result in the lists and the statistics of the people who raced in it.
// A reader who finds a game's score finds its line, and one who finds its line finds its places.
func (a Archive) Index(ctx context.Context, r *result.Result) error {
	if err := a.putPlaces(ctx, r); err != nil {
		return err
	}
	if err := a.markSlipsWon(ctx, r); err != nil {
		return err
	}
	listed, scored := entriesOf(r)
	if err := inParallel(listed, func(e indexEntry) error { return a.list(ctx, e) }); err != nil {
		return err
	}
	return inParallel(scored, func(e indexEntry) error { return a.Store.Insert(ctx, e.index, e.entry) })
}

// list enters a game, in the place of any line that was stored for it before there were notes.
func (a Archive) list(ctx context.Context, e indexEntry) error {
	if err := a.Store.Insert(ctx, e.index, e.entry); err != nil {
		return err
	}
	g, err := parseEntry(e.entry)
	if err != nil || g.notes == (notes{}) {
		return err
	}
	return a.Store.Remove(ctx, e.index, g.line.entry(g.endedAt))
}

func inParallel(entries []indexEntry, write func(indexEntry) error) error {
	var writes errgroup.Group
	writes.SetLimit(concurrentWrites)
	for _, e := range entries {
		writes.Go(panics.AsError(func() error { return write(e) }))
	}
	return writes.Wait()
}

// Recent returns a guest's latest races that ended within some time, and can still be read.
func (a Archive) Recent(ctx context.Context, guest protocol.Guest, within time.Duration) (protocol.RecentRaces, error) {
	recent := protocol.RecentRaces{Races: []protocol.RecentRace{}}
	entries, err := a.Store.Entries(ctx, historyIndex(guest.ID), "", maxRecent)
	if err != nil {
		return recent, err
	}
	var (
		keys   []string
		places []int
	)
	for _, entry := range entries {
		if g, err := parseEntry(entry); err == nil && a.Now()-g.endedAt < within.Milliseconds() {
			keys, places = append(keys, resultKey(g.id())), append(places, g.Place)
		}
	}
	results, err := a.Store.GetAll(ctx, keys)
	for i, data := range results {
		r, err := result.Decode(data, nil)
		if err != nil || places[i] > len(r.Racers()) {
			continue // It has expired, or can't be read.
		}
		m := r.Racers()[places[i]-1] // The guest may have raced under an id that has since been merged.
		m.Name = guest.Name
		race := protocol.RecentRace{
			Code: r.Code, Race: r.Race, Variant: r.Variant.ID, VariantName: r.Variant.Name,
			EndedAt: r.EndedAt, Players: len(r.Racers()), Goal: r.Goal(), Result: m.Standing(guest.Name),
		}
		if r.Attempt != nil {
			race.Daily = r.Attempt.Date
		}
		recent.Races = append(recent.Races, race)
	}
	return recent, err
}
