// Package erased keeps a mark for each player who has been deleted. A mark is the id alone, and is kept for good.
//
// A deletion sets the marks first, and then looks for the name. Whoever stores a name does so first, and
// then looks for a mark. So however the two cross, one of them finds the other's work.
package erased

import (
	"context"
	"strings"

	"fortyrace/server/internal/store"
)

const prefix = "erased/"

// Mark notes that some players are deleted.
func Mark(ctx context.Context, values store.Values, ids ...string) error {
	for _, id := range ids {
		if err := values.Put(ctx, prefix+id, []byte{1}, 0); err != nil {
			return err
		}
	}
	return nil
}

// Among returns those of some players who are deleted, in one round trip.
func Among(ctx context.Context, values store.Values, ids []string) (gone []string, err error) {
	if len(ids) == 0 {
		return nil, nil
	}
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = prefix + id
	}
	marks, err := values.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	for i, mark := range marks {
		if mark != nil {
			gone = append(gone, ids[i])
		}
	}
	return gone, nil
}

// Each visits every deleted player. It scans the store, so no visitor may cause it.
func Each(ctx context.Context, st store.Store, visit func(id string) error) error {
	return st.Scan(ctx, store.KindValue, prefix, func(item store.Item) error { return visit(strings.TrimPrefix(item.Name, prefix)) })
}
