// Package group keeps groups of friends, who compare their results in challenges.
package group

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	maxMembers    = 100
	maxGroups     = 20
	maxRemoved    = 200
	groupIDLength = 16
	// maxListed is how much of a player's own list is read, which may name groups that they aren't in.
	maxListed = 2 * maxMergedGroups
)

var errNoGroup = protocol.NotFound.Errorf("There is no such group. Check the link: a group ends when its last member leaves.")

// Groups is the register of groups. Its errors are protocol.Errors, or the store's.
type Groups struct {
	Store store.Store
	// Now is in Unix milliseconds.
	Now func() int64
}

// group is the truth about who belongs. A player's own list of groups may name more.
type group struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Members are in joining order.
	Members []string `json:"members"`
	// Removed are those whom a founder has put out, and not let back.
	Removed []string `json:"removed,omitempty"`
}

func groupKey(id string) string      { return "daily/group/" + strings.ToLower(id) }
func groupsSet(member string) string { return "daily/groups/" + member }

func (gs Groups) guests() player.Guests { return player.Guests{Store: gs.Store, Now: gs.Now} }

func (g group) view() protocol.Group {
	return protocol.Group{ID: g.ID, Name: g.Name, Size: len(g.Members), Founder: g.Members[0]}
}

func (gs Groups) read(ctx context.Context, id string) (g group, value []byte, err error) {
	if len(id) != groupIDLength {
		return g, nil, errNoGroup
	}
	if value, err = gs.Store.Get(ctx, groupKey(id)); errors.Is(err, store.ErrNotFound) {
		return g, nil, errNoGroup
	} else if err != nil {
		return g, nil, err
	}
	err = json.Unmarshal(value, &g)
	return g, value, err
}

// Found makes a group with one member.
func (gs Groups) Found(ctx context.Context, name, founder string) (protocol.Group, error) {
	name, err := player.CleanName(name)
	if err != nil {
		return protocol.Group{}, err
	}
	g := group{ID: strings.ToLower(rand.Text()[:groupIDLength]), Name: name, Members: []string{founder}}
	if err := gs.addToList(ctx, g.ID, founder); err != nil {
		return protocol.Group{}, err
	}
	value, _ := json.Marshal(g) // A group always can be.
	return g.view(), gs.Store.Put(ctx, groupKey(g.ID), value, 0)
}

// addToList adds a group to a player's own list, if there is room.
func (gs Groups) addToList(ctx context.Context, id, member string) error {
	groups, err := gs.joined(ctx, member)
	if err != nil || slices.ContainsFunc(groups, func(g group) bool { return g.ID == id }) {
		return err
	}
	if len(groups) >= maxGroups {
		return protocol.RoomFull.Errorf("You can be in at most %d groups. Leave one first.", maxGroups)
	}
	return gs.Store.Rank(ctx, groupsSet(member), 0, store.Ranked{Member: id, Score: gs.Now()})
}

// Join adds a player to a group, unless they are in it.
func (gs Groups) Join(ctx context.Context, id, member string) (protocol.Group, error) {
	person, err := gs.guests().Person(ctx, member)
	if err != nil {
		return protocol.Group{}, err
	}
	g, err := gs.change(ctx, id, func(g *group) error {
		if !slices.ContainsFunc(g.Members, person.Is) {
			if slices.ContainsFunc(g.Removed, person.AnswersFor) {
				return protocol.Forbidden.Errorf("You were removed from this group. Only whoever runs it can let you back.")
			}
			if len(g.Members) >= maxMembers {
				return protocol.RoomFull.Errorf("A group can have at most %d members.", maxMembers)
			}
			g.Members = append(g.Members, member)
		}
		return gs.addToList(ctx, g.ID, member)
	})
	if err != nil {
		return protocol.Group{}, err
	}
	return g.view(), nil
}

// Remove takes a member out of a group, by their own wish or the founder's. The founder's keeps them out until LiftRemoval.
func (gs Groups) Remove(ctx context.Context, id, member, by string) error {
	g, err := gs.change(ctx, id, func(g *group) error {
		if by != member && by != g.Members[0] {
			return protocol.Forbidden.Errorf("Only a group's founder can remove someone else.")
		}
		i := slices.Index(g.Members, member)
		if i < 0 {
			return protocol.NotFound.Errorf("That player isn't in the group.")
		}
		if by != member {
			if len(g.Removed) >= maxRemoved {
				return protocol.RoomFull.Errorf("A group can keep at most %d people out. Let one of them back first.", maxRemoved)
			}
			g.Removed = append(g.Removed, member)
		}
		g.Members = slices.Delete(g.Members, i, i+1)
		return nil
	})
	if err != nil {
		return err
	}
	return gs.Store.Unrank(ctx, groupsSet(member), g.ID)
}

// LiftRemoval lets someone who was removed join again, if they wish. It is safe to repeat.
func (gs Groups) LiftRemoval(ctx context.Context, id, removed, by string) (protocol.Group, error) {
	person, err := gs.guests().Person(ctx, removed)
	if err != nil {
		return protocol.Group{}, err
	}
	g, err := gs.change(ctx, id, func(g *group) error {
		if by != g.Members[0] {
			return protocol.Forbidden.Errorf("Only a group's founder can let someone back.")
		}
		g.Removed = slices.DeleteFunc(g.Removed, person.Is)
		return nil
	})
	if err != nil {
		return protocol.Group{}, err
	}
	return g.view(), nil
}

// change edits a group, and deletes one that is left empty.
func (gs Groups) change(ctx context.Context, id string, edit func(*group) error) (group, error) {
	for {
		g, old, err := gs.read(ctx, id)
		if err == nil {
			err = edit(&g)
		}
		if err != nil {
			return g, err
		}
		var next []byte
		if len(g.Members) > 0 {
			next, _ = json.Marshal(g) // A group always can be.
		}
		if holds, err := gs.Store.Swap(ctx, groupKey(id), old, next, 0); err != nil || bytes.Equal(holds, next) {
			return g, err
		}
	}
}

// joined returns the groups that a player is in, in the order of joining.
func (gs Groups) joined(ctx context.Context, member string) (groups []group, err error) {
	listed, err := store.Last(ctx, gs.Store, groupsSet(member), maxListed)
	if len(listed) == 0 {
		return nil, err
	}
	var keys []string
	for _, each := range slices.Backward(listed) {
		keys = append(keys, groupKey(each.Member))
	}
	values, err := gs.Store.GetAll(ctx, keys)
	for _, value := range values {
		var g group
		if json.Unmarshal(value, &g) == nil && slices.Contains(g.Members, member) {
			groups = append(groups, g)
		}
	}
	return groups, err
}

// List lists a player's groups.
func (gs Groups) List(ctx context.Context, member string) (protocol.GroupList, error) {
	groups, err := gs.joined(ctx, member)
	list := protocol.GroupList{Groups: make([]protocol.Group, len(groups))}
	for i, g := range groups {
		list.Groups[i] = g.view()
	}
	return list, err
}

// Mates returns everyone in any of a player's groups, once.
func (gs Groups) Mates(ctx context.Context, member string) (ids []string, err error) {
	groups, err := gs.joined(ctx, member)
	for _, g := range groups {
		ids = append(ids, g.Members...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}

// Tables returns a group's results for a day of the daily and for its week, as a viewer, who may be "", sees them.
func (gs Groups) Tables(ctx context.Context, id, viewer string, daily *challenge.Daily, day challenge.Day) (protocol.GroupTables, error) {
	g, _, err := gs.read(ctx, id)
	if err != nil {
		return protocol.GroupTables{}, err
	}
	tables, err := daily.Tables(ctx, day, g.Members)
	if err != nil {
		return protocol.GroupTables{}, err
	}
	tables.Group = g.view()
	tables.Removed, err = gs.removedFor(ctx, g, viewer)
	return tables, err
}

// removedFor names everyone who was removed to the founder, and to anyone else only their own removal.
func (gs Groups) removedFor(ctx context.Context, g group, viewer string) (named []protocol.Named, err error) {
	if len(g.Removed) == 0 || viewer == "" {
		return nil, nil
	}
	if viewer != g.Members[0] {
		person, err := gs.guests().Person(ctx, viewer)
		if err != nil || slices.Contains(g.Members, viewer) || !slices.ContainsFunc(g.Removed, person.AnswersFor) {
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
