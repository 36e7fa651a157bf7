// Package group keeps groups of friends: who belongs, which challenges and nights are theirs, and their seasons.
package group

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"fortyrace/server/internal/job"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	maxMembers = 100
	maxGroups  = 20
	maxRemoved = 200
	idLength   = 16
	// maxListed is how much of a player's own list is read, which may name groups that they aren't in.
	maxListed = 2 * maxMergedGroups
)

var errNoGroup = protocol.NotFound.Errorf("There is no such group. Check the link: a group ends when its last member leaves.")

// Groups is the register of groups. Its errors are protocol.Errors, or the store's.
type Groups struct {
	Store store.Store
	// Jobs finishes seasons, once HandleJobs has been called.
	Jobs *job.Runner
	// Now is in Unix milliseconds.
	Now func() int64
	// Sources are filled in before the first request. An event of any other kind is left alone.
	Sources map[protocol.EventKind]Source
}

// group is the truth about who belongs. A player's own list of groups may name more.
type group struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	// Members are in joining order.
	Members []string `json:"members"`
	// Removed are those whom an organiser has put out, and not let back.
	Removed []string `json:"removed,omitempty"`
	// Organisers are the members who help the founder to run it.
	Organisers []string `json:"organisers,omitempty"`
	// Invitation is empty until the link is first replaced. Until then, the id is the invitation.
	Invitation string `json:"invitation,omitempty"`
	// NamedBy is who last renamed it.
	NamedBy string `json:"namedBy,omitempty"`
	// MergedAt is when a merge last moved a member's results.
	MergedAt int64 `json:"mergedAt,omitempty"`
	// Unfinished are its events that weren't over when they were last looked at.
	Unfinished []eventRef `json:"unfinished,omitempty"`
}

func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

func groupKey(id string) string      { return "daily/group/" + strings.ToLower(id) }
func groupsSet(member string) string { return "daily/groups/" + member }

func (gs Groups) guests() player.Guests { return player.Guests{Store: gs.Store, Now: gs.Now} }

func (g group) view() protocol.Group {
	return protocol.Group{ID: g.ID, Name: g.Name, Size: len(g.Members), Founder: g.Members[0]}
}

func (gs Groups) read(ctx context.Context, id string) (g group, value []byte, err error) {
	if len(id) != idLength {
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
	g := group{ID: newID(), Name: name, Members: []string{founder}}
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

// change edits a group, and deletes one that is left empty. Its finished seasons outlast it.
func (gs Groups) change(ctx context.Context, id string, edit func(*group) error) (group, error) {
	for {
		g, old, err := gs.read(ctx, id)
		if err == nil {
			err = edit(&g)
		}
		if err != nil {
			return g, err
		}
		g.Organisers = slices.DeleteFunc(g.Organisers, func(id string) bool { return !slices.Contains(g.Members, id) })
		var next []byte
		if len(g.Members) > 0 {
			next, _ = json.Marshal(g) // A group always can be.
		}
		holds, err := gs.Store.Swap(ctx, groupKey(id), old, next, 0)
		if err == nil && holds == nil && next == nil {
			err = errors.Join(gs.Store.Trim(ctx, pastSet(id), store.MaxScore), gs.Store.Trim(ctx, seasonsSet(id), store.MaxScore))
		}
		if err != nil || bytes.Equal(holds, next) {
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
