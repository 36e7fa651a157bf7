package group

import (
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// maxMergedGroups is how many groups a merge may leave a player in, so that any two guests' groups fit.
const maxMergedGroups = 2 * maxGroups

// MayMerge refuses a merge that would leave the survivor in too many groups.
func (gs Groups) MayMerge(ctx context.Context, from, to string) error {
	ids := map[string]bool{}
	for _, member := range []string{from, to} {
		groups, err := gs.joined(ctx, member)
		if err != nil {
			return err
		}
		for _, g := range groups {
			ids[g.ID] = true
		}
	}
	if len(ids) > maxMergedGroups {
		return protocol.RoomFull.Errorf("Merging would put you in %d groups, and %d is the most. Leave some first.", len(ids), maxMergedGroups)
	}
	return nil
}

// Move gives a person the groups of their aliases, and takes them out of any that removed one of their ids. It is safe to repeat.
func (gs Groups) Move(ctx context.Context, person player.Person) error {
	own, err := gs.joined(ctx, person.ID)
	if err != nil {
		return err
	}
	for _, g := range own {
		if slices.ContainsFunc(g.Removed, person.Is) {
			if err := gs.unite(ctx, g.ID, person); err != nil {
				return err
			}
		}
	}
	for _, alias := range person.Aliases {
		listed, err := gs.Store.Range(ctx, groupsSet(alias), 0, maxListed)
		if err != nil {
			return err
		}
		for _, each := range listed {
			if err := gs.moveGroup(ctx, each, alias, person); err != nil {
				return err
			}
		}
	}
	return nil
}

// Recount has the running seasons of a person's groups look at their events again, once a merge has moved the results.
func (gs Groups) Recount(ctx context.Context, member string) error {
	groups, err := gs.joined(ctx, member)
	for _, g := range groups {
		_, failure := gs.change(ctx, g.ID, func(g *group) error {
			g.MergedAt = gs.Now()
			return nil
		})
		if !errors.Is(failure, errNoGroup) {
			err = errors.Join(err, failure)
		}
	}
	return err
}

// moveGroup keeps the group in a list of the person's throughout, so that a later try finds it.
func (gs Groups) moveGroup(ctx context.Context, listed store.Ranked, alias string, person player.Person) error {
	_, _, err := gs.Store.Place(ctx, groupsSet(person.ID), listed.Member)
	if errors.Is(err, store.ErrNotFound) {
		err = gs.Store.Rank(ctx, groupsSet(person.ID), 0, listed)
	}
	if err == nil {
		err = gs.unite(ctx, listed.Member, person)
	}
	if err != nil {
		return err
	}
	return gs.Store.Unrank(ctx, groupsSet(alias), listed.Member)
}

// unite leaves a group with a person's present id alone, and their list without it if they aren't in it.
func (gs Groups) unite(ctx context.Context, id string, person player.Person) error {
	g, err := gs.change(ctx, id, func(g *group) error {
		g.unite(person)
		return nil
	})
	if errors.Is(err, errNoGroup) || err == nil && !slices.Contains(g.Members, person.ID) {
		return gs.Store.Unrank(ctx, groupsSet(person.ID), id)
	}
	return err
}

// unite gives a person the earliest of their places, and so the founder's role if they had it.
// A removal of any of their ids outweighs a place, unless it is the founder's, who could lift it anyway.
func (g *group) unite(person player.Person) {
	place, removal := slices.IndexFunc(g.Members, person.Is), slices.IndexFunc(g.Removed, person.Is)
	if slices.ContainsFunc(g.Organisers, person.Is) {
		g.Organisers = append(slices.DeleteFunc(g.Organisers, person.Is), person.ID)
	}
	if person.Is(g.NamedBy) {
		g.NamedBy = person.ID
	}
	g.Members, g.Removed = slices.DeleteFunc(g.Members, person.Is), slices.DeleteFunc(g.Removed, person.Is)
	if removal >= 0 && place != 0 {
		g.Removed = slices.Insert(g.Removed, removal, person.ID)
	} else if place >= 0 {
		g.Members = slices.Insert(g.Members, place, person.ID)
	}
}
