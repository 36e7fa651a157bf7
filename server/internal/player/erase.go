package player

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// ErrOtherIDs refuses to erase some of a person's ids without the rest, as a merge may just have added them.
var ErrOtherIDs = errors.New("the player has other ids")

// Erase deletes the records of all of a person's ids, with every way of signing in, and closes their sockets. It is safe to repeat.
func (g Guests) Erase(ctx context.Context, ids []string) error {
	for _, id := range ids {
		if err := g.erase(ctx, id, ids); err != nil {
			return err
		}
		g.CloseSockets(ctx, id)
	}
	return nil
}

func (g Guests) erase(ctx context.Context, id string, ids []string) error {
	value, err := g.Store.Get(ctx, key(id))
	if errors.Is(err, store.ErrNotFound) {
		return nil
	}
	for value != nil && err == nil {
		var r record
		_ = json.Unmarshal(value, &r) // A damaged record goes too.
		if slices.ContainsFunc(append(r.Aliases, r.MergedInto), func(id string) bool { return id != "" && !slices.Contains(ids, id) }) {
			return ErrOtherIDs
		}
		// Only the record leads to this key, so it goes first.
		if r.Recovery.Selector != "" {
			if err := g.Store.Delete(ctx, recoveryKey(r.Recovery.Selector)); err != nil {
				return err
			}
		}
		value, err = g.Store.Swap(ctx, key(id), value, nil, 0)
	}
	return err
}

// Export returns a guest's record as they may see it, or ErrUnknown.
func (g Guests) Export(ctx context.Context, id string) (protocol.ExportedPlayer, error) {
	found, err := g.follow(ctx, []string{id})
	if err != nil || found[0].id != id || !found[0].kept {
		return protocol.ExportedPlayer{ID: id}, cmp.Or[error](err, ErrUnknown)
	}
	r := found[0]
	account, err := g.Account(ctx, id, "")
	return protocol.ExportedPlayer{
		ID: id, Name: r.Name, NamedAt: r.NamedAt, NameLockedUntil: r.NameLockedUntil, Aliases: r.Aliases, Account: &account,
	}, err
}
