package group

import (
	"context"
	"crypto/subtle"
	"slices"
	"strings"

	"fortyrace/server/protocol"
)

var (
	errNotInvited   = protocol.Forbidden.Errorf("This group is private, and that link doesn't open it. Ask a member for the new invitation link.")
	errNotMember    = protocol.Forbidden.Errorf("This is for the group's members only. Ask one of them for its invitation link.")
	errNotOrganiser = protocol.Forbidden.Errorf("Only the group's organisers can do that.")
)

// Visitor is whoever asks for a group. Either field may be empty.
type Visitor struct {
	Player string
	// Invitation came with their link.
	Invitation string
}

func (g group) invites(v Visitor) bool {
	return g.Invitation == "" || subtle.ConstantTimeCompare([]byte(strings.ToLower(v.Invitation)), []byte(g.Invitation)) == 1
}

// open reads a group for a member, whose id in it is returned too, or for someone with its invitation.
func (gs Groups) open(ctx context.Context, id string, v Visitor) (g group, member string, err error) {
	if g, _, err = gs.read(ctx, id); err != nil {
		return g, "", err
	}
	if member, err = gs.memberID(ctx, g, v.Player); err != nil || member != "" || g.invites(v) {
		return g, member, err
	}
	if removed, err := gs.wasRemoved(ctx, g, v.Player); err != nil {
		return g, "", err
	} else if removed {
		return g, "", errRemoved
	}
	return g, "", errNotInvited
}

func (gs Groups) wasRemoved(ctx context.Context, g group, player string) (bool, error) {
	if len(g.Removed) == 0 || player == "" {
		return false, nil
	}
	person, err := gs.guests().Person(ctx, player)
	return err == nil && !slices.Contains(g.Members, player) && slices.ContainsFunc(g.Removed, person.AnswersFor), err
}

func (g group) organises(member string) bool {
	return member == g.Members[0] || slices.Contains(g.Organisers, member)
}

// memberID returns the id that a group knows a player by, or "". It is an alias until a merge has reached the group.
func (gs Groups) memberID(ctx context.Context, g group, player string) (string, error) {
	if player == "" || slices.Contains(g.Members, player) {
		return player, nil
	}
	person, err := gs.guests().Person(ctx, player)
	if i := slices.IndexFunc(g.Members, person.Is); i >= 0 && err == nil {
		return g.Members[i], nil
	}
	return "", err
}

// Admit returns nil for a member. Anyone else must not be told a group's id, which may be its invitation.
func (gs Groups) Admit(ctx context.Context, id, player string) error {
	g, _, err := gs.read(ctx, id)
	if err != nil {
		return err
	}
	if player, err = gs.memberID(ctx, g, player); err == nil && player == "" {
		return errNotMember
	}
	return err
}

// MayOrganise returns nil for an organiser, which the founder always is.
func (gs Groups) MayOrganise(ctx context.Context, id, player string) error {
	g, _, err := gs.read(ctx, id)
	if err != nil {
		return err
	}
	if player, err = gs.memberID(ctx, g, player); err == nil && !g.organises(player) {
		return errNotOrganiser
	}
	return err
}
