package server

import (
	"context"

	"fortyrace/server/protocol"
)

// Strike takes a player's daily entry off its leaderboard, or replaces their
// name, in the store that config names. A running server holds the embedded
// store: ask it instead, at POST /api/operator/strikes.
func Strike(ctx context.Context, config Config, strike protocol.Strike) (protocol.Struck, error) {
	config = config.withDefaults()
	st, err := openExistingStore(ctx, config)
	if err != nil {
		return protocol.Struck{}, err
	}
	defer st.Close()
	r, err := wireRecords(ctx, config, st)
	if err != nil {
		return protocol.Struck{}, err
	}
	return r.daily.Strike(ctx, strike)
}
