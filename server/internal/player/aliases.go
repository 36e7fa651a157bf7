package player

import (
	"context"
	"encoding/json"
	"slices"
)

// MaxAliases is how many guests can be merged into one person, counting those that were merged into them.
const MaxAliases = 50

// links is the part of a guest's record that ties it to other guests.
type links struct {
	// MergedInto is all that a merged guest's record holds. That guest may have been merged in turn.
	MergedInto string `json:"mergedInto,omitempty"`
	// Aliases are all the guests that were merged into this one, directly or not.
	Aliases []string `json:"aliases,omitempty"`
	// Former are guests who were left behind, unmerged and with no way in, when their browser signed in as this one.
	Former []string `json:"former,omitempty"`
	Offers []offer  `json:"offers,omitempty"`
	// Merging is the merge that has this record locked.
	Merging merge `json:"merging,omitzero"`
}

// Person is a guest, with the guests that were merged into them. Results keep the ids that they were run under.
type Person struct {
	ID      string
	Aliases []string
	// Former guests aren't the person, but their bans and removals keep the person out.
	Former []string
}

// IDs returns all of a person's ids, the present one first.
func (p Person) IDs() []string { return append([]string{p.ID}, p.Aliases...) }

// Is reports whether an id is one of a person's.
func (p Person) Is(id string) bool { return id == p.ID || slices.Contains(p.Aliases, id) }

// AnswersFor reports whether a ban or a removal of an id applies to a person.
func (p Person) AnswersFor(id string) bool { return p.Is(id) || slices.Contains(p.Former, id) }

// Person returns whoever has an id now. An id that the store doesn't know is a person with no aliases.
func (g Guests) Person(ctx context.Context, id string) (Person, error) {
	found, err := g.follow(ctx, []string{id})
	if err != nil {
		return Person{}, err
	}
	return Person{ID: found[0].id, Aliases: found[0].Aliases, Former: found[0].Former}, nil
}

// Resolve returns, for each id, the present id of whoever has it. That is the id itself unless it was merged.
func (g Guests) Resolve(ctx context.Context, ids ...string) ([]string, error) {
	found, err := g.follow(ctx, ids)
	if err != nil {
		return nil, err
	}
	present := make([]string, len(found))
	for i, each := range found {
		present[i] = each.id
	}
	return present, nil
}

// survivor is the record that an id leads to. It is empty, and not kept, if the guest has expired or never was.
type survivor struct {
	id   string
	kept bool
	record
}

// follow takes one round trip for each link of the longest chain of merges.
func (g Guests) follow(ctx context.Context, ids []string) ([]survivor, error) {
	found, pending := make([]survivor, len(ids)), make([]int, len(ids))
	for i, id := range ids {
		found[i].id, pending[i] = id, i
	}
	for hops := 0; len(pending) > 0 && hops <= MaxAliases; hops++ {
		keys := make([]string, len(pending))
		for n, i := range pending {
			keys[n] = key(found[i].id)
		}
		values, err := g.Store.GetAll(ctx, keys)
		if err != nil {
			return nil, err
		}
		var merged []int
		for n, i := range pending {
			var r record
			switch {
			case json.Unmarshal(values[n], &r) != nil:
			case r.MergedInto != "":
				found[i].id, merged = r.MergedInto, append(merged, i)
			default:
				found[i].record, found[i].kept = r, true
			}
		}
		pending = merged
	}
	return found, nil
}
