package group

import (
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
)

// Erase takes a deleted player out of their groups. One that they ran passes to the member of
// longest standing, and loses their name, if that is given, from its own. It is safe to repeat.
func (gs Groups) Erase(ctx context.Context, member, name string) error {
	if err := gs.eraseFromSeasons(ctx, member, name); err != nil {
		return err
	}
	for {
		listed, err := store.Last(ctx, gs.Store, groupsSet(member), maxListed)
		if len(listed) == 0 {
			return err
		}
		for _, each := range listed {
			_, err := gs.change(ctx, each.Member, func(g *group) error {
				if g.Members[0] == member || g.NamedBy == member {
					g.Name = player.TitleWithout(g.Name, name, "group")
				}
				g.Members = slices.DeleteFunc(g.Members, func(id string) bool { return id == member })
				return nil
			})
			if err == nil || errors.Is(err, errNoGroup) {
				err = gs.Store.Unrank(ctx, groupsSet(member), each.Member)
			}
			if err != nil {
				return err
			}
		}
	}
}

// eraseFromSeasons takes a player's name out of the names that they gave to seasons. A final table holds only their id.
func (gs Groups) eraseFromSeasons(ctx context.Context, member, name string) error {
	for {
		listed, err := gs.Store.Range(ctx, ownSeasonsSet(member), 0, pageSize)
		if len(listed) == 0 {
			return err
		}
		for _, each := range listed {
			_, err := gs.changeSeason(ctx, each.Member, func(s *season) error {
				if s.NamedBy == member {
					s.Name, s.NamedBy = player.TitleWithout(s.Name, name, "season"), ""
				}
				return nil
			})
			if err == nil || errors.Is(err, errNoSeason) {
				err = gs.Store.Unrank(ctx, ownSeasonsSet(member), each.Member)
			}
			if err != nil {
				return err
			}
		}
	}
}
