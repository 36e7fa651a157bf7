package daily

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"slices"
	"strings"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	maxMembers    = 100
	maxGroups     = 20
	groupIDLength = 16
)

var errNoGroup = protocol.NotFound.Errorf("There is no such group. Check the link: a group ends when its last member leaves.")

// group is the truth about who belongs. A player's own list of groups may name more.
type group struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Members are in joining order.
	Members []string `json:"members"`
}

func groupKey(id string) string      { return "daily/group/" + strings.ToLower(id) }
func groupsSet(member string) string { return "daily/groups/" + member }

func (g group) view() protocol.Group {
	return protocol.Group{ID: g.ID, Name: g.Name, Size: len(g.Members), Founder: g.Members[0]}
}

func (c *Challenge) group(ctx context.Context, id string) (g group, value []byte, err error) {
	if len(id) != groupIDLength {
		return g, nil, errNoGroup
	}
	if value, err = c.get(ctx, groupKey(id)); err != nil {
		return g, nil, err
	} else if value == nil {
		return g, nil, errNoGroup
	}
	err = json.Unmarshal(value, &g)
	return g, value, err
}

// Found makes a group with one member.
func (c *Challenge) Found(ctx context.Context, name, founder string) (protocol.Group, error) {
	name, err := player.CleanName(name)
	if err != nil {
		return protocol.Group{}, err
	}
	g := group{ID: strings.ToLower(rand.Text()[:groupIDLength]), Name: name, Members: []string{founder}}
	if err := c.list(ctx, g.ID, founder); err != nil {
		return protocol.Group{}, err
	}
	value, _ := json.Marshal(g) // A group always can be.
	return g.view(), c.Store.Put(ctx, groupKey(g.ID), value, 0)
}

// list adds a group to a player's own list, if there is room.
func (c *Challenge) list(ctx context.Context, id, member string) error {
	groups, err := c.groups(ctx, member)
	if err != nil || slices.ContainsFunc(groups, func(g group) bool { return g.ID == id }) {
		return err
	}
	if len(groups) >= maxGroups {
		return protocol.RoomFull.Errorf("You can be in at most %d groups. Leave one first.", maxGroups)
	}
	return c.Store.Rank(ctx, groupsSet(member), 0, store.Ranked{Member: id, Score: c.Now()})
}

// Join adds a player to a group, unless they are in it.
func (c *Challenge) Join(ctx context.Context, id, member string) (protocol.Group, error) {
	g, err := c.change(ctx, id, func(g *group) error {
		if !slices.Contains(g.Members, member) {
			if len(g.Members) >= maxMembers {
				return protocol.RoomFull.Errorf("A group can have at most %d members.", maxMembers)
			}
			g.Members = append(g.Members, member)
		}
		return c.list(ctx, g.ID, member)
	})
	if err != nil {
		return protocol.Group{}, err
	}
	return g.view(), nil
}

// Remove takes a member out of a group, by their own wish or the founder's.
func (c *Challenge) Remove(ctx context.Context, id, member, by string) error {
	g, err := c.change(ctx, id, func(g *group) error {
		if by != member && by != g.Members[0] {
			return protocol.Forbidden.Errorf("Only a group's founder can remove someone else.")
		}
		i := slices.Index(g.Members, member)
		if i < 0 {
			return protocol.NotFound.Errorf("That player isn't in the group.")
		}
		g.Members = slices.Delete(g.Members, i, i+1)
		return nil
	})
	if err != nil {
		return err
	}
	return c.Store.Unrank(ctx, groupsSet(member), g.ID)
}

// change edits a group, and deletes one that is left empty.
func (c *Challenge) change(ctx context.Context, id string, edit func(*group) error) (group, error) {
	for {
		g, old, err := c.group(ctx, id)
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
		if holds, err := c.Store.Swap(ctx, groupKey(id), old, next, 0); err != nil || bytes.Equal(holds, next) {
			return g, err
		}
	}
}

// groups returns those that a player is in, in the order of joining.
func (c *Challenge) groups(ctx context.Context, member string) (groups []group, err error) {
	listed, err := store.Last(ctx, c.Store, groupsSet(member), 2*maxGroups)
	if len(listed) == 0 {
		return nil, err
	}
	var keys []string
	for _, each := range slices.Backward(listed) {
		keys = append(keys, groupKey(each.Member))
	}
	values, err := c.Store.GetAll(ctx, keys)
	for _, value := range values {
		var g group
		if json.Unmarshal(value, &g) == nil && slices.Contains(g.Members, member) {
			groups = append(groups, g)
		}
	}
	return groups, err
}

// Groups lists a player's groups.
func (c *Challenge) Groups(ctx context.Context, member string) (protocol.GroupList, error) {
	groups, err := c.groups(ctx, member)
	list := protocol.GroupList{Groups: make([]protocol.Group, len(groups))}
	for i, g := range groups {
		list.Groups[i] = g.view()
	}
	return list, err
}

// mates returns everyone in any of a player's groups, once.
func (c *Challenge) mates(ctx context.Context, member string) (ids []string, err error) {
	groups, err := c.groups(ctx, member)
	for _, g := range groups {
		ids = append(ids, g.Members...)
	}
	slices.Sort(ids)
	return slices.Compact(ids), err
}
