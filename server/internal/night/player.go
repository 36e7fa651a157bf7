package night

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// MaxComing is how many nights Coming returns at most.
	MaxComing = 10
	// page is how much of a player's lists is read at a time.
	page = 100
)

// Coming returns the unfinished nights in which a player has a seat, under any of their ids, soonest first.
func (n *Nights) Coming(ctx context.Context, id string) ([]protocol.Listing, error) {
	person, err := n.Guests.Person(ctx, id)
	if err != nil {
		return nil, err
	}
	var seats []store.Ranked
	for _, id := range person.IDs() {
		some, err := n.Store.Range(ctx, seatsKey(id), 0, MaxComing)
		if err != nil {
			return nil, err
		}
		seats = append(seats, some...)
	}
	slices.SortFunc(seats, func(a, b store.Ranked) int {
		return cmp.Or(cmp.Compare(a.Score, b.Score), cmp.Compare(a.Member, b.Member))
	})
	seats = slices.Compact(seats)

	events := []protocol.Listing{}
	for _, seat := range seats[:min(len(seats), MaxComing)] {
		r, err := n.listed(ctx, seat.Member)
		if unreadable(err) || err == nil && !slices.ContainsFunc(r.Seated, person.Is) {
			continue
		} else if err != nil {
			return nil, err
		}
		event, err := n.EventOf(ctx, r)
		if err != nil {
			return nil, err
		}
		events = append(events, event)
	}
	return events, nil
}

// unreadable is true of a night that a list does without. A player is listed just before the record is stored.
func unreadable(err error) bool {
	return errors.Is(err, ErrNoNight) || errors.Is(err, result.ErrDamaged)
}

// Export visits the nights that a person has played in, has a seat at, or gave their name to.
func (n *Nights) Export(ctx context.Context, person player.Person, visit func(protocol.ExportedNight) error) error {
	var codes []string
	for _, id := range person.IDs() {
		seats, played, err := n.lists(ctx, id)
		if err != nil {
			return err
		}
		codes = slices.Concat(codes, seats, played)
	}
	slices.Sort(codes)
	for _, code := range slices.Compact(codes) {
		r, err := n.stored(ctx, code)
		if unreadable(err) {
			continue
		} else if err != nil {
			return err
		}
		table, err := n.table(ctx, r)
		if err != nil {
			return err
		}
		night := protocol.ExportedNight{ID: code, Name: r.Night.Plan.Name, StartsAt: r.Night.Plan.StartsAt}
		if i := slices.IndexFunc(table, func(row protocol.NightRow) bool { return person.Is(row.Player) }); i >= 0 {
			night.Row = &table[i]
		}
		if err := visit(night); err != nil {
			return err
		}
	}
	return nil
}

// Erase forgets which nights an id was at, and takes their name out of any that they made.
// Their tables keep its rows, which have no name once the guest has gone. Present is its person's last id.
func (n *Nights) Erase(ctx context.Context, id, present string) error {
	seats, played, err := n.lists(ctx, id)
	for some := range slices.Chunk(seats, page) {
		err = errors.Join(err, n.Store.Unrank(ctx, seatsKey(id), some...))
	}
	for some := range slices.Chunk(played, page) {
		if err := each(some, func(watchCode string) error { return n.eraseIn(ctx, watchCode, id, present) }); err != nil {
			return err
		}
		err = errors.Join(err, n.Store.Remove(ctx, playedIndex(id), some...))
	}
	return err
}

// lists returns the watch codes in both of an id's lists.
func (n *Nights) lists(ctx context.Context, id string) (seats, played []string, err error) {
	for more := true; more; {
		some, err := n.Store.Range(ctx, seatsKey(id), len(seats), page)
		if err != nil {
			return nil, nil, err
		}
		for _, seat := range some {
			seats = append(seats, seat.Member)
		}
		more = len(some) == page
	}
	for after := ""; ; after = played[len(played)-1] {
		some, err := n.Store.Entries(ctx, playedIndex(id), after, page)
		if played = append(played, some...); err != nil || len(some) < page {
			return seats, played, err
		}
	}
}
