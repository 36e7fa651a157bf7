package lobby

import (
	"context"
	"errors"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/store"
)

// Erase takes deleted players out of the saved room that a watch code leads to, if there still is one.
func (d Directory) Erase(ctx context.Context, watchCode string, players []string) error {
	code, err := d.Store.Get(ctx, watchKey(watchCode))
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	return hub.SavedRooms{Store: d.Store}.Erase(ctx, string(code), players)
}
