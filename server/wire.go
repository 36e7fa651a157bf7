package server

import (
	"context"
	"fmt"
	"log/slog"
	"sync"
	"time"

	"fortyrace/server/internal/account"
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/api"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/group"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/migrate"
	"fortyrace/server/internal/night"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/socket"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/upload"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

// parts is a server without its listeners.
type parts struct {
	api      *api.API
	hub      *hub.Hub
	stopJobs func()
}

// records is the parts that need only a store, which is all that the operator's commands need.
type records struct {
	clock      *clock.Clock
	guests     player.Guests
	groups     group.Groups
	archive    archive.Archive
	daily      *challenge.Daily
	challenges *challenge.Challenges
	nights     *night.Nights
	jobs       *job.Runner
	accounts   *account.Accounts
	migration  migrate.Migration
}

// wireRecords takes a Config with its defaults. The daily has no search and no lobby yet.
func wireRecords(ctx context.Context, config Config, st store.Store) (r records, err error) {
	if r.clock, err = clock.New(ctx, st, config.Clock); err != nil {
		return r, fmt.Errorf("can't read the store's clock: %w", err)
	}
	now := r.clock.Now
	r.guests, r.jobs = player.Guests{Store: st, Now: now, SignOuts: player.NewSignOuts(st)}, job.NewRunner(st, now, config.Logger)
	r.groups = group.Groups{Store: st, Jobs: r.jobs, Now: now, Sources: map[protocol.EventKind]group.Source{}}
	r.groups.HandleJobs()
	r.archive = archive.Archive{Store: st, Now: now, Keep: max(config.KeepResults, 0)}
	r.daily = challenge.NewDaily(challenge.Config{
		Store: st, Guests: r.guests, Archive: r.archive, Log: config.Logger, Mates: r.groups.Mates, Cores: fair.NewCores(),
		Now: now, Retention: config.Retention, Ahead: config.DealPool > 0,
	})
	r.nights = &night.Nights{Store: st, Guests: r.guests, Now: now}
	r.challenges = challenge.NewChallenges(r.daily, r.groups)
	r.groups.Sources[protocol.NightEvent], r.groups.Sources[protocol.ChallengeEvent] = r.nights, r.challenges
	r.accounts = account.New(account.Config{
		Store: st, Guests: r.guests, Archive: r.archive, Daily: r.daily, Challenges: r.challenges, Groups: r.groups, Nights: r.nights,
		Jobs: r.jobs, Log: config.Logger, Now: now,
	})
	r.migration = migrate.Migration{
		Store: st, Archive: r.archive, Daily: r.daily, Log: config.Logger,
		Now: now, Retention: config.Retention, Shared: config.Redis != "",
	}
	return r, nil
}

// wire migrates a store if need be, and puts the packages together on it.
// Edge has the API's settings, and gets its parts here.
func wire(ctx context.Context, config Config, st store.Store, edge api.Config) (parts, error) {
	r, err := wireRecords(ctx, config, st)
	if err != nil {
		return parts{}, err
	}
	if err := r.migration.Run(ctx); err != nil {
		return parts{}, fmt.Errorf("the store's upgrade stopped part way (%w): start again to go on with it", err)
	}
	if err := r.guests.SignOuts.Listen(ctx); err != nil {
		return parts{}, fmt.Errorf("can't listen to the store: %w", err)
	}
	meters := metrics.New()
	// Nothing searches until the hub is there to say how busy it is.
	var rooms *hub.Hub
	search := deals.NewSearch(config.searchSeed, func() int { return rooms.MoveRate() })
	pool := deals.NewPool(deals.Config{Store: st, Search: search, Log: config.Logger, Metrics: meters, Size: config.DealPool})
	edge.Cores, edge.Rooms = r.daily.Cores, edge.Limits.RoomQuota()
	advisor, jobs := advice.New(st, edge.Cores), r.jobs
	directory, poller := lobby.Directory{Store: st, Retention: config.Retention}, socket.NewPoller(config.Transport == TransportPlain)
	results := newPoster(r.archive, r.daily, r.challenges, r.accounts, jobs)
	rooms, err = hub.New(ctx, hub.Config{
		Store: st, Clock: r.clock, Log: config.Logger, Metrics: meters, Poller: poller, Cores: edge.Cores, Rooms: edge.Rooms,
		Deal: pool.Draw, Solve: advisor.Line, Plan: advisor.Plan, Register: directory.Register, StoreNight: r.nights.Put,
		Finish: results.finish, Amend: results.amend,
		Build: web.Build(), Retention: config.Retention,
		MaxMoves: edge.Limits.MovesPerRace, MaxSpectators: edge.Limits.Spectators,
	})
	if err != nil {
		poller.Close()
		return parts{}, fmt.Errorf("can't write to the store: %w", err)
	}
	jobs.HandleLogs(race.LogKind, rooms.Wake)
	edge.Hub, edge.Clock, edge.Log, edge.Metrics, edge.Version = rooms, r.clock, config.Logger, meters, config.Version
	edge.Guests, edge.Groups, edge.Archive, edge.Daily, edge.Advisor = r.guests, r.groups, r.archive, r.daily, advisor
	edge.Lobby, edge.Poller = &lobby.Lobby{Directory: directory, Hub: rooms, Archive: r.archive, SealedUntil: r.challenges.SealedUntil}, poller
	edge.Nights, r.nights.Lobby = r.nights, edge.Lobby
	edge.Challenges, edge.Accounts, r.accounts.Hub = r.challenges, r.accounts, rooms
	edge.Uploads = upload.Uploads{Store: st, Guests: r.guests, NewWatchCode: edge.Lobby.NewWatchCode, Enter: results.enter}
	edge.Stock = deals.NewStock(pool, st, r.clock.Now)
	r.daily.Lobby, r.daily.Search, r.daily.Plan = edge.Lobby, search, advisor.Plan
	headroom := func(ctx context.Context) { keepHeadroom(ctx, rooms.MoveRate) }
	return parts{api: api.New(edge), hub: rooms, stopJobs: background(ctx, config.Logger, jobs.Run, pool.Fill, r.daily.Prepare, r.daily.PrepareMarks, headroom)}, nil
}

// restartWait is the time between a background job's panic and its next start.
const restartWait = time.Second

// background runs jobs until stop, which waits for them. One that panics, as the search for a room's deal might, starts again.
func background(ctx context.Context, log *slog.Logger, jobs ...func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(ctx)
	var running sync.WaitGroup
	for _, job := range jobs {
		running.Go(func() {
			for ctx.Err() == nil && panics.Catch(log, "working in the background", func() { job(ctx) }) != nil {
				select {
				case <-time.After(restartWait):
				case <-ctx.Done():
				}
			}
		})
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
