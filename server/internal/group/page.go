package group

import (
	"context"
	"encoding/json"
	"slices"

	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// pageSize is how many past events, or seasons, are given at a time.
const pageSize = 10

// Club returns a group's page. It costs the same however long the group's past is.
func (gs Groups) Club(ctx context.Context, id string, v Visitor) (club protocol.Club, err error) {
	g, member, err := gs.open(ctx, id, v)
	if err != nil {
		return club, err
	}
	club.Group, club.Now = g.view(), gs.Now()
	if member != "" {
		club.Invitation = g.Invitation
	}
	names, err := gs.guests().Names(ctx, g.Members)
	if err != nil {
		return club, err
	}
	for _, id := range g.Members {
		club.Members = append(club.Members, protocol.GroupMember{Named: names[id], Organiser: g.organises(id)})
	}
	if club.Removed, err = gs.removedFor(ctx, g, v.Player); err != nil {
		return club, err
	}
	if club.Unfinished, err = gs.settle(ctx, g.ID, g.Unfinished); err != nil {
		return club, err
	}
	if club.Past, err = gs.pastPage(ctx, g, 0); err != nil {
		return club, err
	}
	club.Again = toRunAgain(club)
	club.Seasons, err = gs.seasonPage(ctx, g, 0)
	return club, err
}

// toRunAgain returns the id of the latest finished challenge, unless it has been run again.
func toRunAgain(club protocol.Club) string {
	past := club.Past.Events
	latest := slices.IndexFunc(past, func(e protocol.Listing) bool { return e.Kind == protocol.ChallengeEvent })
	if latest < 0 || slices.ContainsFunc(club.Unfinished, func(e protocol.Listing) bool { return e.Repeats == past[latest].ID }) {
		return ""
	}
	return past[latest].ID
}

// Past returns the page of a group's finished events that comes before a position. With 0, it has the latest.
func (gs Groups) Past(ctx context.Context, id string, v Visitor, before int) (protocol.EventPage, error) {
	g, _, err := gs.open(ctx, id, v)
	if err == nil && before == 0 {
		_, err = gs.settle(ctx, g.ID, g.Unfinished)
	}
	if err != nil {
		return protocol.EventPage{}, err
	}
	return gs.pastPage(ctx, g, before)
}

// Seasons is Past for a group's seasons.
func (gs Groups) Seasons(ctx context.Context, id string, v Visitor, before int) (protocol.SeasonPage, error) {
	g, _, err := gs.open(ctx, id, v)
	if err != nil {
		return protocol.SeasonPage{}, err
	}
	return gs.seasonPage(ctx, g, before)
}

// page returns the members of a set before a position, highest first, and the position of the last.
func (gs Groups) page(ctx context.Context, set string, before int) (members []store.Ranked, next int, err error) {
	if before == 0 {
		size, err := gs.Store.Below(ctx, set, store.MaxScore)
		if err != nil || size[0] == 0 {
			return nil, 0, err
		}
		before = size[0]
	}
	next = max(0, before-pageSize)
	members, err = gs.Store.Range(ctx, set, next, before-next)
	slices.Reverse(members)
	return members, next, err
}

func (gs Groups) pastPage(ctx context.Context, g group, before int) (protocol.EventPage, error) {
	past, next, err := gs.page(ctx, pastSet(g.ID), before)
	if err != nil {
		return protocol.EventPage{}, err
	}
	events, err := gs.present(ctx, refsIn(past))
	return protocol.EventPage{Events: events, Next: next}, err
}

// present is lookUp without the gaps.
func (gs Groups) present(ctx context.Context, listed []eventRef) ([]protocol.Listing, error) {
	found, err := gs.lookUp(ctx, listed)
	events := []protocol.Listing{}
	for _, e := range found {
		if e != nil {
			events = append(events, *e)
		}
	}
	return events, err
}

func (gs Groups) seasonPage(ctx context.Context, g group, before int) (protocol.SeasonPage, error) {
	listed, next, err := gs.page(ctx, seasonsSet(g.ID), before)
	page := protocol.SeasonPage{Seasons: []protocol.Season{}, Next: next}
	if len(listed) == 0 {
		return page, err
	}
	keys := make([]string, len(listed))
	for i, each := range listed {
		keys[i] = seasonKey(each.Member)
	}
	values, err := gs.Store.GetAll(ctx, keys)
	if err != nil {
		return page, err
	}
	for _, value := range values {
		var s season
		if value == nil {
			continue
		} else if err := json.Unmarshal(value, &s); err != nil {
			return page, err
		}
		names, err := gs.guests().Names(ctx, s.champions())
		if err != nil {
			return page, err
		}
		page.Seasons = append(page.Seasons, s.view(names))
	}
	return page, nil
}

// Tables returns a group's results for a day of the daily and for its week.
func (gs Groups) Tables(ctx context.Context, id string, v Visitor, daily *challenge.Daily, day challenge.Day) (protocol.GroupTables, error) {
	g, _, err := gs.open(ctx, id, v)
	if err != nil {
		return protocol.GroupTables{}, err
	}
	tables, err := daily.Tables(ctx, day, g.Members)
	if err != nil {
		return protocol.GroupTables{}, err
	}
	tables.Group = g.view()
	tables.Removed, err = gs.removedFor(ctx, g, v.Player)
	return tables, err
}

// removedFor names everyone who was removed to an organiser, and to anyone else only their own removal.
func (gs Groups) removedFor(ctx context.Context, g group, viewer string) (named []protocol.Named, err error) {
	if len(g.Removed) == 0 {
		return nil, nil
	}
	if !g.organises(viewer) {
		if removed, err := gs.wasRemoved(ctx, g, viewer); !removed {
			return nil, err
		}
		g.Removed = []string{viewer}
	}
	removed, err := gs.guests().Resolve(ctx, g.Removed...)
	if err != nil {
		return nil, err
	}
	names, err := gs.guests().Names(ctx, removed)
	for i, id := range removed {
		if slices.Index(removed, id) == i {
			named = append(named, names[id])
		}
	}
	return named, err
}
