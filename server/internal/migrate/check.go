package migrate

import (
	"context"
	"errors"

	"fortyrace/server/internal/store"
)

var errNotMigrated = errors.New("the store has yet to be upgraded: start this version's server on it first")

// Check fails for a store that Run has work to do on, for a command that needs all of it in the current format.
func (m Migration) Check(ctx context.Context) error {
	if format, err := m.Store.Format(ctx); err != nil {
		return err
	} else if format < store.Format {
		return errNotMigrated
	}
	switch _, err := m.Store.Get(ctx, pendingKey); {
	case errors.Is(err, store.ErrNotFound):
		return nil
	case err != nil:
		return err
	}
	return errNotMigrated
}
