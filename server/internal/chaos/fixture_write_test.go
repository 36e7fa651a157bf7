//go:build unix

package chaos

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"flag"
	"io/fs"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/job"
	"fortyrace/server/internal/metrics"
	"fortyrace/server/internal/race"
	results "fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

// A fixture is never rewritten: a new format, or a new kind of key or entry, adds one.
var newFixture = flag.String("write-fixture", "", "the `file` in which to keep stores written by this version, which takes about five minutes")

func writeFixture(t *testing.T, name string) {
	dir := t.TempDir()
	save := func(name string, value any) {
		must(0, os.WriteFile(filepath.Join(dir, name), must(json.Marshal(value)), 0o600))
	}
	// Both stories wait minutes for the same deadlines, so they run side by side.
	var both sync.WaitGroup
	both.Go(func() {
		t.Run("writing/embedded", func(t *testing.T) {
			s := embeddedSite(t, filepath.Join(dir, "embedded"))
			save("embedded.json", tellStory(t, s))
			must(0, os.Remove(filepath.Join(s.dir, "control.json"))) // It has the port and token of the killed server.
			// Exporting would fold the journal that the killed server left.
			must(0, os.WriteFile(filepath.Join(dir, "backup.gz"), s.copy().export(), 0o600))
		})
	})
	both.Go(func() {
		t.Run("writing/redis", func(t *testing.T) {
			s := redisSite(t, redistest.Start(t))
			save("redis.json", tellStory(t, s))
			dumps := map[string][]byte{}
			for _, key := range s.redis.Do("KEYS", "*").([]any) {
				dumps[key.(string)] = []byte(s.redis.Do("DUMP", key).(string))
			}
			save("redis-keys.json", dumps)
		})
	})
	if both.Wait(); t.Failed() {
		t.FailNow()
	}
	file := must(os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
	archive := zip.NewWriter(file)
	must(0, archive.AddFS(os.DirFS(dir)))
	must(0, archive.Close())
	must(0, file.Close())
}

// skipTo stops the server, if it runs, and lets time pass until the clock is so far from the real one.
func (s *site) skipTo(skew time.Duration) {
	if s.running() {
		s.signal(syscall.SIGTERM)
		<-s.exited
	}
	passed := skew - time.Duration(s.skew.Swap(int64(skew)))
	if s.redis != nil {
		s.redis.Do("EVAL", `for _, key in ipairs(redis.call('KEYS', '*')) do
			local left = redis.call('PTTL', key)
			if left > 0 then redis.call('PEXPIRE', key, left - ARGV[1]) end
		end return 0`, 0, passed.Milliseconds())
	}
}

// importFormat1 brings in a race that began in format 1, whose log is raised to this format when it ends.
func (s *site) importFormat1() {
	must(server.Import(s.t.Context(), s.config(), bytes.NewReader(must(fs.ReadFile(unzip(s.t, "testdata/format-1.zip"), "backup.gz"))), true))
}

// fillPool proves some deals of the default game for races and for solo play, and shares one.
func (s *site) fillPool(st store.Store) {
	ctx, stop := context.WithCancel(s.t.Context())
	defer stop()
	queues := &countingQueues{Queues: st, enough: stop}
	pool := deals.NewPool(deals.Config{
		Store: queues, Search: deals.NewSearch(deals.RandomSeed, func() int { return 0 }), Log: slog.Default(), Metrics: metrics.New(), Size: 1,
	})
	pool.Fill(ctx)
	order := race.Order{Rules: engine.Variants()[0].Rules, Proven: true, Solo: true}
	must(deals.NewStock(pool, st, func() int64 { return s.now().UnixMilli() }).Take(s.t.Context(), order, 1))
}

// countingQueues calls enough after two deals, which the pool finds for the default game's two kinds of seed.
type countingQueues struct {
	store.Queues
	pushed atomic.Int32
	enough func()
}

func (q *countingQueues) Push(ctx context.Context, queue string, item []byte, keep time.Duration) error {
	err := q.Queues.Push(ctx, queue, item, keep)
	if q.pushed.Add(1) == 2 {
		q.enough()
	}
	return err
}

// leaveJobs stores what a server would leave if it died at the right moments: results on their way
// to each consumer, and a deletion of which nothing is done yet. They fall due after the fixture is written.
func (s *site) leaveJobs(st store.Store, games []protocol.Game, deleted string) {
	ctx, now := s.t.Context(), func() int64 { return s.now().UnixMilli() }
	jobs, due := job.NewRunner(st, now, slog.Default()), s.now().Add(reopenedAfter/2).UnixMilli()
	for _, g := range games {
		if g.Kind == protocol.DailyGame || g.Kind == protocol.ChallengeGame {
			r := must(archive.Archive{Store: st, Now: now}.Read(ctx, results.ID{WatchCode: g.Code, Race: g.Race}, archive.NoGames))
			must(0, jobs.AddAt(ctx, r.String(), r.Encode(), due, "history", string(g.Kind)))
		}
	}
	must(0, jobs.AddAt(ctx, deleted+"/UNBEGUN", must(json.Marshal(map[string][]string{"ids": {deleted}})), due, "erase"))
}
