package server

import (
	"context"
	"fmt"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/internal/api"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/history"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

// parts is a server without its listeners.
type parts struct {
	api *api.API
	hub *hub.Hub
}

// wire puts the packages together on a store. Edge has the API's settings, and gets its parts here.
func wire(ctx context.Context, config Config, st store.Store, edge api.Config) (parts, error) {
	storeTime, err := clock.New(ctx, st, config.Clock)
	if err != nil {
		return parts{}, fmt.Errorf("can't read the store's clock: %w", err)
	}
	meters := metrics.New()
	results := history.History{Store: st, Retention: config.Retention}
	rooms, err := hub.New(ctx, hub.Config{
		Store: st, Clock: storeTime, Log: config.Logger, Metrics: meters,
		Deal: func(_ context.Context, order race.Order) race.Deal { return deals.Random(order.Solo) },
		Plan: func(ctx context.Context, game engine.Game, strength protocol.Difficulty) ([]engine.Move, error) {
			var s solver.Strength
			err := s.UnmarshalText([]byte(strength))
			return solver.Plan(ctx, game.Position(), game.Seen(), s), err
		},
		Finish: results.Add,
		Build:  web.Build(), Retention: config.Retention,
		MaxMoves: edge.Limits.MovesPerRace, MaxSpectators: edge.Limits.Spectators,
	})
	if err != nil {
		return parts{}, fmt.Errorf("can't write to the store: %w", err)
	}
	edge.Hub, edge.Clock, edge.Log, edge.Metrics, edge.Version = rooms, storeTime, config.Logger, meters, config.Version
	edge.Guests, edge.History = player.Guests{Store: st, Now: storeTime.Now}, results
	return parts{api: api.New(edge), hub: rooms}, nil
}

func (p parts) close() {
	p.hub.Close()
	p.api.Close()
}
