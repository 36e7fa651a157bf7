package server

import (
	"context"

	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/player"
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
	storeTime, err := clock.New(ctx, st, config.Clock)
	if err != nil {
		return protocol.Struck{}, err
	}
	guests := player.Guests{Store: st, Now: storeTime.Now}
	return challenge.NewDaily(challenge.Config{Store: st, Guests: guests, Now: storeTime.Now}).Strike(ctx, strike)
}
