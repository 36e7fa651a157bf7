// Package job does the work that falls due. A job is a log in the store's due index, and its kind is
// the part of its name before the first slash. Every server sweeps that index, so a job is done even
// if the server that made it dies. It may also be done twice, so every job must be safe to repeat.
package job

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/store"
)

const (
	sweepPeriod = 500 * time.Millisecond
	// sweepBatch is how many due jobs are claimed at a time, and how many of them can be under way.
	sweepBatch = 128
	// retryMs is how soon a job is due again if it fails, or if the server that claimed it dies.
	retryMs = 5_000
	// leadMs is the head start that the server which adds a job has over the sweepers.
	leadMs = 2_000

	workers = 8
	// backlog is how many new jobs may wait for a worker. Any more wait for a sweep.
	backlog = 1024
	timeout = 10 * time.Second
	// damagedKeep is how long a damaged job stays in the store, for whoever wants to look at it.
	damagedKeep = 30 * 24 * time.Hour
)

// ErrUnfinished is what a handler returns after one step of a long job. It is called again shortly, and nothing is logged.
var ErrUnfinished = errors.New("the job has more to do")

// ErrDamaged is what a handler returns for a payload that it can't read. No other try would fare better, so the job is given up.
var ErrDamaged = errors.New("the job is damaged")

// Runner runs the jobs of the kinds that it has handlers for, and leaves any other to a newer server.
// Its handlers are set before Run. From then on it is safe for concurrent use.
type Runner struct {
	store store.Logs
	now   func() int64
	log   *slog.Logger

	handlers map[string]func(ctx context.Context, log string) error
	added    chan string
}

// NewRunner returns a Runner with no handlers. Now is in Unix milliseconds.
func NewRunner(logs store.Logs, now func() int64, log *slog.Logger) *Runner {
	return &Runner{
		store: logs, now: now, log: log,
		handlers: map[string]func(context.Context, string) error{}, added: make(chan string, backlog),
	}
}

// HandleLogs sets the handler for a kind of log that has a life of its own, as a race has.
// The handler gives the log its next due time. If it doesn't, it is called again shortly.
func (r *Runner) HandleLogs(kind string, wake func(ctx context.Context, log string) error) {
	r.handlers[kind] = wake
}

// Handle sets the handler for a kind of job that Add makes. It is called until it succeeds, or returns ErrDamaged.
func (r *Runner) Handle(kind string, do func(ctx context.Context, payload []byte) error) {
	r.HandleLogs(kind, func(ctx context.Context, log string) error {
		records, err := r.store.Read(ctx, log)
		if err != nil || len(records) == 0 {
			return err
		}
		if err := do(ctx, records[0].Data); err != nil {
			return err
		}
		return r.store.Append(ctx, []store.Append{store.Deletion(log, store.Head{}.After(records...))})[0].Err
	})
}

// Add stores a job of each kind, unless it is there already, and starts them without waiting for them.
func (r *Runner) Add(ctx context.Context, name string, payload []byte, kinds ...string) error {
	return r.add(ctx, name, payload, kinds, r.now()+leadMs, r.added)
}

// Schedule is Add for a job that may be long. It waits for a sweep, and so holds up none of the workers.
func (r *Runner) Schedule(ctx context.Context, name string, payload []byte, kinds ...string) error {
	return r.add(ctx, name, payload, kinds, r.now()+leadMs, nil)
}

// AddAt is Schedule for a job that isn't due until a time.
func (r *Runner) AddAt(ctx context.Context, name string, payload []byte, due int64, kinds ...string) error {
	return r.add(ctx, name, payload, kinds, due, nil)
}

func (r *Runner) add(ctx context.Context, name string, payload []byte, kinds []string, due int64, start chan<- string) error {
	if len(payload) == 0 {
		return errors.New("a job needs a payload, as the store keeps no empty record")
	}
	batch := make([]store.Append, len(kinds))
	for i, kind := range kinds {
		batch[i] = store.Append{Log: kind + "/" + name, Record: store.Record{ID: rand.Uint64() | 1, Data: payload}, Due: due}
	}
	var failures error
	for i, result := range r.store.Append(ctx, batch) {
		if result.Err != nil {
			failures = errors.Join(failures, fmt.Errorf("adding a %s job: %w", kinds[i], result.Err))
			continue
		}
		select {
		case start <- batch[i].Log:
		default:
		}
	}
	return failures
}

// Run runs jobs until ctx ends, and returns once none is under way.
func (r *Runner) Run(ctx context.Context) {
	var running errgroup.Group
	running.SetLimit(workers + sweepBatch)
	defer func() { _ = running.Wait() }() // Nothing in it returns an error.
	for range workers {
		running.Go(func() error { r.work(ctx); return nil })
	}
	for {
		select {
		case <-time.After(sweepPeriod):
			r.sweep(ctx, &running)
		case <-ctx.Done():
			return
		}
	}
}

func (r *Runner) work(ctx context.Context) {
	for {
		select {
		case log := <-r.added:
			r.run(ctx, log)
		case <-ctx.Done():
			return
		}
	}
}

// sweep starts all that is due. It waits only for room to start more, so a slow job delays no other.
func (r *Runner) sweep(ctx context.Context, running *errgroup.Group) {
	for ctx.Err() == nil {
		now := r.now()
		logs, err := r.store.Claim(ctx, now, now+retryMs, sweepBatch)
		for _, log := range logs {
			running.Go(func() error { r.run(ctx, log); return nil })
		}
		if err != nil || len(logs) < sweepBatch {
			return // The hub's heartbeat reports a store that is away.
		}
	}
}

func (r *Runner) run(ctx context.Context, log string) {
	kind, _, _ := strings.Cut(log, "/")
	handle := r.handlers[kind]
	if handle == nil {
		return
	}
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	var err error
	caught := panics.Catch(r.log, "doing the job "+log, func() { err = handle(limited, log) })
	if err = cmp.Or(caught, err); errors.Is(err, ErrDamaged) {
		err = r.giveUp(limited, log, err)
	}
	if err != nil && !errors.Is(err, ErrUnfinished) && ctx.Err() == nil {
		r.log.Warn("a job failed, and will be tried again", "job", log, "error", err)
	}
}

func (r *Runner) giveUp(ctx context.Context, log string, cause error) error {
	records, err := r.store.Read(ctx, log)
	if err != nil {
		return err
	}
	r.log.Error("a job is damaged, and won't be tried again", "job", log, "error", cause)
	return r.store.Append(ctx, []store.Append{{Log: log, Head: store.Head{}.After(records...), Due: store.Never, Keep: damagedKeep}})[0].Err
}
