package server

import (
	"context"
	"io"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Strike takes a player's daily entry off its leaderboard, or replaces their
// name, in the store that config names. Its servers may be running.
func Strike(ctx context.Context, config Config, strike protocol.Strike) (protocol.Struck, error) {
	config = config.withDefaults()
	message, err := command{
		verb: "strike", request: strike, output: io.Discard,
		onStore: func(st store.Store) (string, error) {
			r, err := wireRecords(ctx, config, st)
			if err != nil {
				return "", err
			}
			struck, err := r.daily.Strike(ctx, strike)
			return struck.Message, err
		},
	}.run(ctx, config)
	return protocol.Struck{Message: message}, err
}
