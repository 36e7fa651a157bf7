// Package migrate brings a store of format 1 to format 2: finished races become results, and the
// copies of them that format 1 kept for histories, statistics and the daily's runs go.
//
// Each step writes the new form, in a way that is safe to repeat, and only then deletes the old.
// So a migration can be interrupted at any moment, and several servers can run it at once.
package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/time/rate"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

const (
	// pendingKey is there from the start of a migration to its end. Backups hold it too.
	pendingKey = "migration/pending"
	// atOnce is how many things are converted at a time, and so how many races are in memory.
	atOnce      = 16
	reportEvery = 2 * time.Second
	// oldServerPoll is how often to look whether servers of format 1 still run.
	oldServerPoll = 250 * time.Millisecond
)

// Migration is what a migration works on.
type Migration struct {
	Store   store.Store
	Archive archive.Archive
	Daily   *challenge.Daily
	Log     *slog.Logger
	// Now is in Unix milliseconds.
	Now func() int64
	// Retention is for a room whose log has no expiry.
	Retention time.Duration
	// Shared means that other servers may be using the store.
	Shared bool
}

// Run migrates the store if it needs that, and returns once it is of the current format throughout.
func (m Migration) Run(ctx context.Context) error {
	format, err := m.Store.Format(ctx)
	if err == nil && format < store.Format {
		err = m.begin(ctx)
	}
	if err == nil {
		_, err = m.Store.Get(ctx, pendingKey)
	}
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}

	m.Log.Info("upgrading the store; this is safe to interrupt", "format", store.Format)
	// Logs come first, as they are the best source for any race that the later steps meet again.
	for _, s := range []step{
		{"races", store.KindLog, race.LogKind + "/", m.convertLog},
		{"daily attempts", store.KindValue, attemptPrefix, m.postAttempt},
		{"daily runs", store.KindValue, "daily/", m.convertDailyValue},
		{"streaks", store.KindRanks, playedPrefix, m.keepForGood},
		{"statistics", store.KindRanks, gamesPrefix, m.convertStatistics},
		{"histories", store.KindRanks, recentPrefix, m.deleteSet},
	} {
		if err := m.run(ctx, s); err != nil {
			return fmt.Errorf("converting %s: %w", s.what, err)
		}
	}
	if err := m.Store.Delete(ctx, pendingKey); err != nil {
		return err
	}
	m.Log.Info("the store is upgraded", "format", store.Format)
	return nil
}

// begin notes that there is work to do, and then raises the store's format, which keeps older versions out.
func (m Migration) begin(ctx context.Context) error {
	if err := m.awaitOldServers(ctx); err != nil {
		return err
	}
	if err := m.Store.Put(ctx, pendingKey, []byte("from format 1"), 0); err != nil {
		return err
	}
	return m.Store.SetFormat(ctx, store.Format)
}

// awaitOldServers returns once no server of format 1 runs, as one would take the new logs for damaged.
// A server of format 2 takes no lease until the format has been raised.
func (m Migration) awaitOldServers(ctx context.Context) error {
	warnings := rate.Sometimes{Interval: 10 * time.Second}
	for m.Shared {
		running, err := hub.RunningServers(ctx, m.Store, m.Now())
		if err != nil {
			return err
		}
		if format, err := m.Store.Format(ctx); err != nil || running == 0 || format >= store.Format {
			return err
		}
		warnings.Do(func() {
			m.Log.Warn("waiting for servers of the earlier version to stop, as the two can't share a store", "servers", running)
		})
		select {
		case <-time.After(oldServerPoll):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// step converts everything of one kind whose name has a prefix.
type step struct {
	what    string
	kind    store.Kind
	prefix  string
	convert func(context.Context, store.Item) error
}

func (m Migration) run(ctx context.Context, s step) error {
	total := 0
	if err := m.Store.Scan(ctx, s.kind, s.prefix, func(store.Item) error { total++; return nil }); err != nil || total == 0 {
		return err
	}
	report := func(done int) {
		m.Log.Info("upgrading the store", "step", s.what, "done", min(done, total), "of", total)
	}
	reports, begun := rate.Sometimes{Interval: reportEvery}, 0
	work, ctx := errgroup.WithContext(ctx)
	work.SetLimit(atOnce)
	err := m.Store.Scan(ctx, s.kind, s.prefix, func(item store.Item) error {
		reports.Do(func() { report(begun) })
		begun++
		work.Go(func() error { return m.unlessDamaged(item.Name, func() error { return s.convert(ctx, item) }) })
		return ctx.Err()
	})
	if err = cmp.Or(work.Wait(), err); err == nil {
		report(total)
	}
	return err
}

// unlessDamaged converts one stored thing. One that makes no sense is left as it
// is, with a warning, since it would otherwise stop the server at every start.
func (m Migration) unlessDamaged(name string, convert func() error) (err error) {
	caught := panics.Catch(m.Log, "converting "+name, func() { err = convert() })
	if caught != nil || errors.Is(err, result.ErrDamaged) || errors.Is(err, store.ErrDamaged) {
		m.Log.Warn("something in the store can't be read, and is left as it is", "name", name, "error", cmp.Or(caught, err))
		return nil
	}
	return err
}
