package server

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
	"fortyrace/server/internal/store/redis"
)

// openStore takes a Config with its defaults.
func openStore(ctx context.Context, c Config) (store.Store, error) {
	if c.Redis == "" {
		dir, err := c.dataDir()
		if err != nil {
			return nil, err
		}
		st, err := bolt.Open(dir, c.Clock, c.Logger)
		if err != nil {
			return nil, err
		}
		os.Remove(filepath.Join(dir, controlFile)) // A server that crashed has left it, and its port may be anyone's.
		return st, nil
	}
	st, err := redis.Open(ctx, redis.Options{
		URL: c.Redis, Prefix: c.RedisPrefix, CA: c.RedisCA, PlainConns: c.Transport == TransportPlain, Log: c.Logger,
	})
	if err != nil {
		return nil, err
	}
	for _, warning := range st.Warnings(ctx) {
		c.Logger.Warn(warning)
	}
	return st, nil
}

func (c Config) dataDir() (string, error) {
	if c.DataDir != "" {
		return c.DataDir, nil
	}
	return defaultDataDir()
}

// openExistingStore doesn't make an empty store out of a mistyped name.
func openExistingStore(ctx context.Context, c Config) (store.Store, error) {
	if dir, err := c.dataDir(); err == nil && c.Redis == "" && !bolt.Exists(dir) {
		return nil, fmt.Errorf("there is no store in %s: name its folder with --data, or its Redis with --redis", dir)
	}
	return openStore(ctx, c)
}
