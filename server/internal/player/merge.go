package player

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"slices"

	"fortyrace/server/protocol"
)

// A merge changes two records, and the store changes one at a time. So it first locks both, in the order of
// their ids, and then guests can't be merged into each other or in a ring. Nobody waits for a lock: whoever
// meets one finishes its merge. A merge is given up only for a reason that lasts, so all who work on it agree.

// maxNested bounds how many merges in its way one merge finishes, each for the sake of the last.
const maxNested = 8

var (
	// ErrGone refuses a merge of a guest who has expired, was deleted, or was merged into someone else.
	ErrGone = protocol.NotFound.Errorf("That guest is gone: it has expired, was deleted, or was merged into someone else.")
	// ErrTooManyAliases refuses a merge that would pass MaxAliases.
	ErrTooManyAliases = protocol.RoomFull.Errorf("One player can be made of at most %d merged guests.", MaxAliases)

	errMergesBusy = protocol.Unavailable.Errorf("These guests are in other merges just now. Try again in a moment.")
)

type merge struct {
	From string `json:"from"`
	Into string `json:"into"`
}

// Merge makes one guest an alias of another. The alias loses its name and every way of signing in, and its
// record is kept for good. What it played is left to the packages that store it. It is safe to repeat.
func (g Guests) Merge(ctx context.Context, from, into string) error {
	return g.merge(ctx, merge{from, into}, 0)
}

func (g Guests) merge(ctx context.Context, m merge, nested int) error {
	for {
		done, refusal := g.stepMerge(ctx, m, nested)
		if refusal != nil && !isLasting(refusal) {
			return refusal
		} else if done || refusal != nil {
			return cmp.Or(g.unlock(ctx, m), refusal)
		} else if err := ctx.Err(); err != nil {
			return err
		}
	}
}

func isLasting(err error) bool { return errors.Is(err, ErrGone) || errors.Is(err, ErrTooManyAliases) }

// stepMerge makes the next write that a merge needs, which another server may be making too.
func (g Guests) stepMerge(ctx context.Context, m merge, nested int) (done bool, err error) {
	found, err := g.follow(ctx, []string{m.From, m.Into})
	if err != nil {
		return false, err
	}
	from, into := found[0], found[1]
	aliases := union(into.Aliases, from.Aliases, []string{m.From})
	switch {
	case from.id == into.id:
		return true, nil
	case from.id != m.From || into.id != m.Into || !from.kept || !into.kept:
		// The two were read one after the other, so this very merge may have ended in between.
		if now, err := g.Resolve(ctx, m.From, m.Into); err != nil || now[0] == now[1] {
			return err == nil, err
		}
		return false, ErrGone
	case len(aliases) > MaxAliases:
		return false, ErrTooManyAliases
	}

	slices.SortFunc(found, func(a, b survivor) int { return cmp.Compare(a.id, b.id) })
	for _, each := range found {
		if each.Merging != m {
			return false, g.lock(ctx, each, m, nested)
		}
	}
	return false, g.absorb(ctx, m)
}

// lock tries to lock a record, or else finishes the merge that has it.
func (g Guests) lock(ctx context.Context, guest survivor, m merge, nested int) error {
	if guest.Merging == (merge{}) {
		return g.updateIfKept(ctx, guest.id, func(r *record) { r.Merging = cmp.Or(r.Merging, m) })
	}
	if nested == maxNested {
		return errMergesBusy
	}
	if err := g.merge(ctx, guest.Merging, nested+1); !isLasting(err) {
		return err
	}
	return nil
}

func (g Guests) unlock(ctx context.Context, m merge) error {
	found, err := g.follow(ctx, []string{m.From, m.Into})
	for _, each := range found {
		if err == nil && each.Merging == m {
			err = g.updateIfKept(ctx, each.id, func(r *record) {
				if r.Merging == m {
					r.Merging = merge{}
				}
			})
		}
	}
	return err
}

// absorb gives the survivor what is to last of the other's record, and then makes that a pointer, unless it has changed.
func (g Guests) absorb(ctx context.Context, m merge) error {
	from, old, err := g.read(ctx, m.From)
	if errors.Is(err, ErrUnknown) || err == nil && from.Merging != m {
		return nil
	} else if err != nil {
		return err
	}
	absorbed := false
	err = g.updateIfKept(ctx, m.Into, func(into *record) {
		aliases := union(into.Aliases, from.Aliases, []string{m.From})
		if absorbed = into.Merging == m && len(aliases) <= MaxAliases; absorbed {
			into.Aliases = aliases
			into.answerFor(m.Into, from.Former)
			into.takeNameLock(from, g.Now())
			into.Offers = slices.DeleteFunc(into.Offers, func(o offer) bool { return o.Guest == m.From })
		}
	})
	if err != nil || !absorbed {
		return err
	}
	if from.Recovery.Selector != "" {
		if err := g.Store.Delete(ctx, recoveryKey(from.Recovery.Selector)); err != nil {
			return err
		}
	}
	defer g.CloseSockets(ctx, m.From)
	pointer, _ := json.Marshal(links{MergedInto: m.Into}) // Links always can be.
	_, err = g.Store.Swap(ctx, key(m.From), old, pointer, 0)
	return err
}

// takeNameLock carries a strike over. A name that was chosen since the strike gives way to the one that it left.
func (r *record) takeNameLock(struck record, now int64) {
	if struck.NameLockedUntil <= now || struck.NameLockedUntil < r.NameLockedUntil {
		return
	}
	if r.NamedAt >= struck.NamedAt {
		r.Name = struck.Name
	}
	r.NameLockedUntil = struck.NameLockedUntil
}

func (g Guests) updateIfKept(ctx context.Context, id string, change func(*record)) error {
	if _, err := g.update(ctx, id, change); !errors.Is(err, ErrUnknown) {
		return err
	}
	return nil
}

// union keeps the order in which ids first appear.
func union(lists ...[]string) (ids []string) {
	for _, id := range slices.Concat(lists...) {
		if !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}
