package migrate

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/migrate/migratetest"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
)

const retention = 30 * 24 * time.Hour

var release = migratetest.Release()

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func logOf(room string, race int) string {
	return fmt.Sprintf("race/%s/%d", release.Rooms[room].Code, race)
}

// emptyStores makes a new store for each call.
type emptyStores func(*testing.T) (open func() store.Store)

func eachKind(t *testing.T, test func(*testing.T, emptyStores)) {
	t.Parallel()
	t.Run("bolt", func(t *testing.T) {
		t.Parallel()
		test(t, func(t *testing.T) func() store.Store { return storetest.Bolt(t) })
	})
	t.Run("redis", func(t *testing.T) {
		t.Parallel()
		url, count := redistest.Start(t).URL, 0
		test(t, func(t *testing.T) func() store.Store {
			count++
			return storetest.Redis(t, redis.Options{URL: url, Prefix: fmt.Sprint("store", count, ":")})
		})
	})
}

// migration runs at the moment when the release wrote its installation. Results expire, so that what is pinned shows.
func migration(st store.Store) Migration {
	now, log := release.Written.UnixMilli, slog.New(slog.DiscardHandler)
	results := archive.Archive{Store: st, Now: now, Keep: retention}
	daily := challenge.NewDaily(challenge.Config{Store: st, Guests: player.Guests{Store: st}, Archive: results, Log: log, Now: now, Retention: retention})
	return Migration{Store: st, Archive: results, Daily: daily, Log: log, Now: now, Retention: retention}
}

// logged returns what a migration logs. It can be read once the migration has returned.
func (m *Migration) logged() *bytes.Buffer {
	text := new(bytes.Buffer)
	m.Log = slog.New(slog.NewTextHandler(text, nil))
	return text
}

// restore does what the import command does.
func restore(ctx context.Context, m Migration, file []byte, merge bool) (backup.Summary, error) {
	checked := must(backup.Check(ctx, bytes.NewReader(file)))
	summary, err := checked.Import(ctx, m.Store, merge, &Importer{Migration: m, Version: checked.Version()})
	if err != nil {
		return summary, err
	}
	return summary, m.Run(ctx)
}

func export(t *testing.T, st store.Store) []byte {
	var file bytes.Buffer
	must(backup.Export(t.Context(), st, &file))
	return file.Bytes()
}

// only lists nothing but the names that hold one of some parts.
type only struct {
	store.Store
	parts []string
}

func (o only) Scan(ctx context.Context, kind store.Kind, prefix string, visit func(store.Item) error) error {
	return o.Store.Scan(ctx, kind, prefix, func(item store.Item) error {
		if slices.ContainsFunc(o.parts, func(part string) bool { return strings.Contains(item.Name, part) }) {
			return visit(item)
		}
		return nil
	})
}

// smallBackup is a part of the release's with one of everything that a migration converts.
func smallBackup(t *testing.T) []byte {
	return export(t, only{migratetest.Format1(t, migratetest.Backup, storetest.Bolt(t))(), []string{
		release.Rooms["just finished"].Code, logOf("series", 2), logOf("series", 3), logOf("attempt", 1), logOf("untouched", 1),
		release.Guests["Ben"].ID, "2028-02-28/forty-and-eight/run/" + release.Guests["Ann"].ID, "/board",
	}})
}

// thing is what a store has under a name.
type thing struct {
	content string
	keep    time.Duration
}

// contents leaves out the ids of records, which are random, and logs that have been deleted.
func contents(t *testing.T, st store.Store) map[string]thing {
	ctx, all := t.Context(), map[string]thing{}
	for kind, read := range map[store.Kind]func(name string) any{
		store.KindValue: func(key string) any { return must(st.Get(ctx, key)) },
		store.KindIndex: func(index string) any { return must(st.Entries(ctx, index, "", 1000)) },
		store.KindRanks: func(set string) any { return fmt.Sprint(must(st.Range(ctx, set, 0, 1000))) },
		store.KindLog: func(log string) any {
			var data []byte
			for _, record := range must(st.Read(ctx, log)) {
				data = append(data, record.Data...)
			}
			return data
		},
	} {
		must(0, st.Scan(ctx, kind, "", func(item store.Item) error {
			if item.Keep != time.Millisecond {
				all[item.Name] = thing{fmt.Sprintf("%q", read(item.Name)), item.Keep}
			}
			return nil
		}))
	}
	return all
}

func wantContents(t *testing.T, st store.Store, want map[string]thing) {
	t.Helper()
	got := contents(t, st)
	for name, w := range want {
		if g := got[name]; g.content != w.content || (g.keep-w.keep).Abs() > 10*time.Minute {
			t.Errorf("%s is %.80s for %v, want %.80s for %v", name, g.content, g.keep, w.content, w.keep)
		}
		delete(got, name)
	}
	for name := range got {
		t.Errorf("%s shouldn't be there", name)
	}
}

// upgraded returns what a backup's store holds after a migration that nothing disturbs.
func upgraded(t *testing.T, file []byte) map[string]thing {
	st := migratetest.Format1(t, file, storetest.Bolt(t))()
	must(0, migration(st).Run(t.Context()))
	return contents(t, st)
}

var errKilled = errors.New("the server was killed")

// mortal is the store of a server that is killed after some writes.
type mortal struct {
	store.Store
	writes *atomic.Int64
}

func killedAfter(st store.Store, writes int) mortal {
	m := mortal{st, new(atomic.Int64)}
	m.writes.Store(int64(writes))
	return m
}

func (m mortal) write(do func() error) error {
	if m.writes.Add(-1) < 0 {
		return errKilled
	}
	return do()
}

func (m mortal) Append(ctx context.Context, batch []store.Append) (results []store.Result) {
	if err := m.write(func() error { results = m.Store.Append(ctx, batch); return nil }); err != nil {
		return slices.Repeat([]store.Result{{Err: err}}, len(batch))
	}
	return results
}

func (m mortal) Swap(ctx context.Context, key string, old, next []byte, keep time.Duration) (held []byte, err error) {
	err = m.write(func() error { held, err = m.Store.Swap(ctx, key, old, next, keep); return err })
	return held, err
}

func (m mortal) Put(ctx context.Context, key string, value []byte, keep time.Duration) error {
	return m.write(func() error { return m.Store.Put(ctx, key, value, keep) })
}

func (m mortal) Delete(ctx context.Context, key string) error {
	return m.write(func() error { return m.Store.Delete(ctx, key) })
}

func (m mortal) Rank(ctx context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	return m.write(func() error { return m.Store.Rank(ctx, set, keep, members...) })
}

func (m mortal) Unrank(ctx context.Context, set string, members ...string) error {
	return m.write(func() error { return m.Store.Unrank(ctx, set, members...) })
}

func (m mortal) Trim(ctx context.Context, set string, bound int64) error {
	return m.write(func() error { return m.Store.Trim(ctx, set, bound) })
}

func (m mortal) Insert(ctx context.Context, index string, entries ...string) error {
	return m.write(func() error { return m.Store.Insert(ctx, index, entries...) })
}

func (m mortal) SetFormat(ctx context.Context, format int) error {
	return m.write(func() error { return m.Store.SetFormat(ctx, format) })
}
