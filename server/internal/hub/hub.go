// Package hub keeps the rooms that this server has people in. It carries their
// commands to the store, and only then tells anyone. Any number of hubs may
// hold one room: the store orders their writes.
//
// A command waits in its room's queue (room.go). The commit loop decides the
// queues of many rooms, stores them in one batch and replies (batch.go, commit.go).
// On a sharded store it leaves that to a lane for each node (lanes.go). The
// fan-out loop then shows each peer what is new to it (fanout.go, snapshot.go).
package hub

import (
	"context"
	"crypto/rand"
	"log/slog"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Poller lets the commit loop read the sockets itself while the server is busy.
type Poller interface {
	// Gather is called before each batch, from the commit loop. On a busy server it waits for a batch's
	// worth of messages, passes them to Peer.Handle on the calling goroutine, and reports true.
	// On a quiet server it reports false at once.
	Gather() bool
}

// Config is what a hub is handed.
type Config struct {
	Store   store.Store
	Clock   *clock.Clock
	Log     *slog.Logger
	Metrics *metrics.Metrics
	// Poller is nil if every socket has a goroutine of its own to read it.
	Poller Poller
	// Cores runs the hub's heavy work, and Rooms is charged for rematches.
	Cores fair.Cores
	Rooms ratelimit.Quota

	// Deal draws a deal within a second, an unproven one if it must, and returns the line that wins it if that is at hand.
	Deal func(ctx context.Context, order race.Order) (race.Deal, []engine.Move)
	// Solve looks for a line that wins a deal, for a few seconds, and returns none if it finds none.
	Solve func(ctx context.Context, rules engine.Rules, seed engine.Seed) ([]engine.Move, error)
	// Plan returns a bot's next moves, or none when it gives up.
	Plan func(ctx context.Context, game engine.Game, strength protocol.Difficulty) ([]engine.Move, error)
	// Register renews a room's watch code and its place in the public list.
	Register func(ctx context.Context, s *race.State) error
	// StoreNight stores the record of a room that is a match night's. It is safe to repeat, and to call with an old state.
	StoreNight func(ctx context.Context, s *race.State) error
	// Finish stores a result. It is called until it succeeds, and perhaps again, for every race but an untouched solo game.
	// It returns ErrOtherResult if the race has a different one already.
	Finish func(ctx context.Context, r *result.Result) error
	// Amend makes r its race's result in every place that has another, or has lost it.
	// Dropped are results of the same race that may have left traces, though the archive doesn't have them.
	Amend func(ctx context.Context, r *result.Result, dropped []*result.Result) error

	// Build is passed on in every welcome.
	Build string
	// Retention is how long a room is kept after its last change.
	Retention time.Duration
	// MaxMoves caps a player's moves in a race, and MaxSpectators a room's audience on this server.
	MaxMoves, MaxSpectators int
}

// Hub is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Hub struct {
	Config
	// id names this run of this server in leases and seats.
	id string

	ctx     context.Context
	stop    context.CancelFunc
	workers sync.WaitGroup

	mu    sync.Mutex
	rooms map[string]*room
	// orphans are rooms dropped with players in them, whom only this server can log as offline.
	orphans  map[string]bool
	draining atomic.Bool

	commits commitQueue
	// lanes is nil unless the store is sharded.
	lanes   *lanes
	fanOuts *fanOutQueue
	uptime  atomic.Pointer[uptime]
	// busy is what the Poller last reported.
	busy atomic.Bool
	// moves counts the move messages since the last heartbeat, and lastMoves those of the one before.
	moves, lastMoves atomic.Int64
	publicErasures   atomic.Int64
}

// New starts a hub, whose Wake must be given the logs that fall due. Close stops it.
func New(ctx context.Context, config Config) (*Hub, error) {
	h := &Hub{
		Config: config, id: rand.Text()[:12], rooms: map[string]*room{}, orphans: map[string]bool{},
		commits: newCommitQueue(), lanes: newLanes(config.Store), fanOuts: newFanOutQueue(),
	}
	if err := h.renewLease(ctx); err != nil {
		return nil, err
	}
	h.ctx, h.stop = context.WithCancel(context.WithoutCancel(ctx))
	unsubscribe, err := h.Store.Subscribe(ctx, erasedTopic, h.hearErased)
	if err != nil {
		h.stop()
		return nil, err
	}
	h.workers.Go(func() { <-h.ctx.Done(); unsubscribe() })
	h.uptime.Store(&uptime{})
	h.watchOutages()
	h.workers.Go(h.commitLoop)
	h.workers.Go(h.fanOutLoop)
	// Each of these waits for a different part of the store, or for none.
	for _, work := range []func(){h.heartbeat, h.syncClock, h.shareAudiences, newLeaseWatch(h).check, h.watchOutages} {
		h.workers.Go(func() { h.every(heartbeatPeriod, work) })
	}
	return h, nil
}

// Close tells every socket to come back, and stops. Nobody is marked offline:
// they have until this server's lease runs out to reach another.
func (h *Hub) Close() {
	h.mu.Lock()
	h.draining.Store(true)
	h.mu.Unlock()
	h.stop()
	for _, r := range h.loaded() {
		r.drop(errRestarting)
	}
	h.workers.Wait()
}

// MoveRate returns the move messages a second lately, for background work to yield to.
func (h *Hub) MoveRate() int {
	return int(h.lastMoves.Load() * int64(time.Second) / int64(heartbeatPeriod))
}

func (h *Hub) loaded() []*room {
	h.mu.Lock()
	defer h.mu.Unlock()
	return slices.Collect(maps.Values(h.rooms))
}

// spawn runs work that Close waits for, unless the hub is closing.
func (h *Hub) spawn(work func()) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if !h.draining.Load() {
		h.workers.Go(work)
	}
}

func (h *Hub) every(period time.Duration, work func()) {
	for {
		select {
		case <-time.After(period):
			_ = panics.Catch(h.Log, "doing periodic work", work) // The next round starts afresh.
		case <-h.ctx.Done():
			return
		}
	}
}

// warn logs trouble with the store that a later attempt will mend.
func (h *Hub) warn(what string, err error, args ...any) {
	if err != nil && h.ctx.Err() == nil {
		h.Log.Warn(what, append(args, "error", err)...)
	}
}
