package player

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// nameLock is how long a guest keeps the name that replaced a struck one.
const nameLock = 30 * 24 * time.Hour

// Rename gives a guest a new name.
func (g Guests) Rename(ctx context.Context, id, name string) (protocol.Guest, error) {
	name, err := CleanName(name)
	if err != nil {
		return protocol.Guest{}, err
	}
	var lockedUntil int64
	guest, err := g.update(ctx, id, func(r *record) {
		if lockedUntil = r.NameLockedUntil; g.Now() >= lockedUntil && r.Name != name {
			r.Name, r.NamedAt = name, g.Now()
		}
	})
	if err == nil && guest.Name != name {
		err = protocol.Forbidden.Errorf(
			"Whoever runs this server struck your last name. You can choose another after %s.", time.UnixMilli(lockedUntil).UTC().Format(time.DateOnly))
	}
	return guest, err
}

// StrikeName replaces a guest's name with a harmless one, which they can't change for a while.
func (g Guests) StrikeName(ctx context.Context, id string) (protocol.Guest, error) {
	guest, err := g.update(ctx, id, func(r *record) {
		r.Name, r.NamedAt, r.NameLockedUntil = SuggestName(), g.Now(), g.Now()+nameLock.Milliseconds()
	})
	if errors.Is(err, ErrUnknown) {
		err = protocol.Error{Code: protocol.NotFound, Message: "There is no player with that id."}
	}
	return guest, err
}

// Names returns by id what some guests are called now, with a stand-in for those who have expired or are deleted. Of names that are
// alike, the one that was taken first has no number. So the same people have the same labels in whatever order they are listed.
// An alias has the name and the label of its person.
func (g Guests) Names(ctx context.Context, ids []string) (map[string]protocol.Named, error) {
	if len(ids) == 0 {
		return nil, nil
	}
	ids = slices.Compact(slices.Sorted(slices.Values(ids)))
	guests, err := g.follow(ctx, ids)
	if err != nil {
		return nil, err
	}
	labels, labeller := make(map[string]string, len(ids)), result.Labeller{}
	for _, each := range slices.SortedStableFunc(slices.Values(guests), func(a, b survivor) int { return cmp.Compare(a.NamedAt, b.NamedAt) }) {
		if each.kept && labels[each.id] == "" {
			labels[each.id] = labeller.Label(each.Name)
		}
	}
	names := make(map[string]protocol.Named, len(ids))
	for i, each := range guests {
		names[ids[i]] = protocol.Named{
			Player: ids[i], Name: cmp.Or(each.Name, result.FormerName), Label: cmp.Or(labels[each.id], result.FormerName), Program: each.Program,
		}
	}
	return names, nil
}
