package group

import (
	"context"
	"errors"
	"regexp"
	"slices"
	"strings"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// unnamedGroup is for a group whose name would be too long with its founder's replaced.
const unnamedGroup = result.FormerName + "’s group"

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
					g.Name = without(g.Name, name)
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
					s.Name, s.NamedBy = without(s.Name, name), ""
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

// without replaces a person's name in a group's. In scripts with capitals, and so with spaces, it must begin a word,
// and end one but for a possessive s: "Al" is in "Al’s club" and "Als Gruppe", but not in "Finals" or "Allies".
func without(title, name string) string {
	if name == "" {
		return title
	}
	const edge = `[^\p{Lu}\p{Ll}\p{N}]`
	word := regexp.MustCompile(`(^|` + edge + `)(?i:` + regexp.QuoteMeta(name) + `)(s?(?:$|` + edge + `))`)
	// Two in a row share the character between them, so the second takes another pass.
	const mark = "\x00"
	for word.MatchString(title) {
		title = word.ReplaceAllString(title, "${1}"+mark+"${2}")
	}
	cleaned, err := player.CleanName(strings.ReplaceAll(title, mark, result.FormerName))
	if err != nil {
		return unnamedGroup
	}
	return cleaned
}
