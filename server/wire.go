package server

import (
	"context"
	"errors"
	"fmt"
	"sync"

	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/api"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/group"
	"fortyrace/server/internal/history"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/socket"
	"fortyrace/server/internal/store"
	"fortyrace/web"
)

// parts is a server without its listeners.
type parts struct {
	api      *api.API
	hub      *hub.Hub
	stopJobs func()
}

// wire puts the packages together on a store. Edge has the API's settings, and gets its parts here.
func wire(ctx context.Context, config Config, st store.Store, edge api.Config) (parts, error) {
	storeTime, err := clock.New(ctx, st, config.Clock)
	if err != nil {
		return parts{}, fmt.Errorf("can't read the store's clock: %w", err)
	}
	meters := metrics.New()
	results := history.History{Store: st, Retention: config.Retention}
	// Nothing searches until the hub is there to say how busy it is.
	var rooms *hub.Hub
	search := deals.NewSearch(config.searchSeed, func() int { return rooms.MoveRate() })
	pool := deals.NewPool(deals.Config{Store: st, Search: search, Log: config.Logger, Metrics: meters, Size: config.DealPool})
	advisor := advice.New(st)
	guests := player.Guests{Store: st, Now: storeTime.Now}
	groups := group.Groups{Store: st, Now: storeTime.Now}
	daily := challenge.NewDaily(challenge.Config{
		Store: st, Guests: guests, Search: search, Log: config.Logger, Mates: groups.Mates,
		Now: storeTime.Now, Retention: config.Retention, Ahead: config.DealPool > 0,
	})
	directory, poller := lobby.Directory{Store: st, Retention: config.Retention}, socket.NewPoller(config.Transport == TransportPlain)
	rooms, err = hub.New(ctx, hub.Config{
		Store: st, Clock: storeTime, Log: config.Logger, Metrics: meters, Poller: poller,
		Deal: pool.Draw, Plan: advisor.Plan, Register: directory.Register,
		Finish: func(ctx context.Context, s *race.State) error {
			return errors.Join(daily.Enter(ctx, s), results.Add(ctx, s))
		},
		Build: web.Build(), Retention: config.Retention,
		MaxMoves: edge.Limits.MovesPerRace, MaxSpectators: edge.Limits.Spectators,
	})
	if err != nil {
		poller.Close()
		return parts{}, fmt.Errorf("can't write to the store: %w", err)
	}
	edge.Hub, edge.Clock, edge.Log, edge.Metrics, edge.Version = rooms, storeTime, config.Logger, meters, config.Version
	edge.Guests, edge.Groups, edge.History = guests, groups, results
	edge.Lobby, edge.Poller = &lobby.Lobby{Directory: directory, Hub: rooms}, poller
	edge.Advisor, edge.Daily, daily.Lobby = advisor, daily, edge.Lobby
	headroom := func(ctx context.Context) { keepHeadroom(ctx, rooms.MoveRate) }
	return parts{api: api.New(edge), hub: rooms, stopJobs: background(ctx, pool.Fill, daily.Prepare, headroom)}, nil
}

// background runs jobs until stop, which waits for them.
func background(ctx context.Context, jobs ...func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() { job(ctx) })
	}
	return func() {
		cancel()
		running.Wait()
	}
}

func (p parts) close() {
	p.stopJobs()
	p.hub.Close()
	p.api.Close()
}
