package server

import (
	"context"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
)

// openStore takes a Config with its defaults.
func openStore(ctx context.Context, c Config) (store.Store, error) {
	dir := c.DataDir
	if dir == "" {
		var err error
		if dir, err = defaultDataDir(); err != nil {
			return nil, err
		}
	}
	return bolt.Open(dir, c.Clock)
}
