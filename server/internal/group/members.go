package group

import (
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

var (
	errRemoved    = protocol.Forbidden.Errorf("You were removed from this group. Only whoever runs it can let you back.")
	errNotInGroup = protocol.NotFound.Errorf("That player isn't in the group.")
)

// Join adds a player to a group, unless they are in it.
func (gs Groups) Join(ctx context.Context, id string, v Visitor) (protocol.Group, error) {
	member := v.Player
	person, err := gs.guests().Person(ctx, member)
	if err != nil {
		return protocol.Group{}, err
	}
	g, err := gs.change(ctx, id, func(g *group) error {
		if !slices.ContainsFunc(g.Members, person.Is) {
			if slices.ContainsFunc(g.Removed, person.AnswersFor) {
				return errRemoved
			}
			if !g.invites(v) {
				return errNotInvited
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

// Remove takes a member out of a group, by their own wish or an organiser's. An organiser's keeps them out until LiftRemoval.
func (gs Groups) Remove(ctx context.Context, id, member, by string) error {
	g, err := gs.change(ctx, id, func(g *group) error {
		if by != member && !g.organises(by) {
			return protocol.Forbidden.Errorf("Only a group's organisers can remove someone else.")
		}
		if by != member && by != g.Members[0] && g.organises(member) {
			return protocol.Forbidden.Errorf("Only a group's founder can remove an organiser.")
		}
		i := slices.Index(g.Members, member)
		if i < 0 {
			return errNotInGroup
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
	return errors.Join(gs.Store.Unrank(ctx, groupsSet(member), g.ID), each(len(g.Unfinished), func(i int) error {
		if source, ok := gs.Sources[g.Unfinished[i].Kind].(seater); ok {
			return source.Dismiss(ctx, g.Unfinished[i].ID, member)
		}
		return nil
	}))
}

// LiftRemoval lets someone who was removed join again, if they wish. It is safe to repeat.
func (gs Groups) LiftRemoval(ctx context.Context, id, removed, by string) (protocol.Group, error) {
	person, err := gs.guests().Person(ctx, removed)
	if err != nil {
		return protocol.Group{}, err
	}
	g, err := gs.change(ctx, id, func(g *group) error {
		if !g.organises(by) {
			return protocol.Forbidden.Errorf("Only a group's organisers can let someone back.")
		}
		g.Removed = slices.DeleteFunc(g.Removed, person.Is)
		return nil
	})
	if err != nil {
		return protocol.Group{}, err
	}
	return g.view(), nil
}

// SetOrganiser makes a member an organiser, or an ordinary member again. That is for the founder, but anyone may step down.
func (gs Groups) SetOrganiser(ctx context.Context, id, member, by string, organises bool) error {
	_, err := gs.change(ctx, id, func(g *group) error {
		switch {
		case by != g.Members[0] && (by != member || organises):
			return protocol.Forbidden.Errorf("Only a group's founder can choose its organisers.")
		case !slices.Contains(g.Members, member):
			return errNotInGroup
		case member == g.Members[0] && !organises:
			return protocol.Forbidden.Errorf("The founder is an organiser for as long as they are in the group.")
		}
		g.Organisers = slices.DeleteFunc(g.Organisers, func(id string) bool { return id == member })
		if organises {
			g.Organisers = append(g.Organisers, member)
		}
		return nil
	})
	return err
}

// ReplaceLink gives a group a new invitation. From then on, no earlier link admits anyone or shows anything.
func (gs Groups) ReplaceLink(ctx context.Context, id, by string) error {
	invitation := newID()
	return gs.organise(ctx, id, by, func(g *group) { g.Invitation = invitation })
}

// Rename gives a group a new name.
func (gs Groups) Rename(ctx context.Context, id, name, by string) error {
	name, err := player.CleanName(name)
	if err != nil {
		return err
	}
	return gs.organise(ctx, id, by, func(g *group) { g.Name, g.NamedBy = name, by })
}

// organise makes a change that is for organisers only.
func (gs Groups) organise(ctx context.Context, id, by string, edit func(*group)) error {
	_, err := gs.change(ctx, id, func(g *group) error {
		if !g.organises(by) {
			return errNotOrganiser
		}
		edit(g)
		return nil
	})
	return err
}
