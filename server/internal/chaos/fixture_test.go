//go:build unix

package chaos

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"flag"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"syscall"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

// A fixture is never rewritten: a new format adds one.
var newFixture = flag.String("write-fixture", "", "the `file` in which to keep stores written by this version")

// facts are what a fixture's store must show. Their JSON is in the fixtures.
type facts struct {
	Written           time.Time
	Guests            [2]protocol.Guest
	Finished, Running string
	Standings         []protocol.Standing
	Record            string
	Seq               int
	Left              []engine.Move
	Date              string
	DailyHome         int
	DailyElapsedMs    int64
}

func TestStoresWrittenByEarlierVersionsOpenWhole(t *testing.T) {
	t.Parallel()
	if *newFixture != "" {
		writeFixture(t, *newFixture)
	}
	fixtures := must(filepath.Glob("testdata/*.zip"))
	if len(fixtures) == 0 {
		t.Fatal("there are no fixtures")
	}
	for _, name := range fixtures {
		dir := t.TempDir()
		archive := must(zip.OpenReader(name))
		must(0, os.CopyFS(dir, archive))
		archive.Close()
		files := os.DirFS(dir)
		t.Run(filepath.Base(name)+"/embedded", func(t *testing.T) {
			f := load[facts](files, "embedded.json")
			// The clock goes back to when it was written, or it would all have expired.
			p := newProcess(t, "DATA="+filepath.Join(dir, "embedded"))
			p.startSkewed(time.Until(f.Written))
			f.check(t, p)
		})
		t.Run(filepath.Base(name)+"/backup", func(t *testing.T) {
			const later = 5 * 365 * 24 * time.Hour // a backup does not age
			config := server.Config{DataDir: t.TempDir(), Clock: func() time.Time { return time.Now().Add(later) }}
			must(server.Import(t.Context(), config, bytes.NewReader(must(fs.ReadFile(files, "backup.gz"))), false))
			p := newProcess(t, "DATA="+config.DataDir)
			p.startSkewed(later)
			load[facts](files, "embedded.json").check(t, p)
		})
		t.Run(filepath.Base(name)+"/redis", func(t *testing.T) {
			redis := redistest.Start(t)
			for key, dump := range load[map[string][]byte](files, "redis-keys.json") {
				redis.Do("RESTORE", key, 0, dump)
			}
			load[facts](files, "redis.json").check(t, serve(t, "REDIS="+redis.URL))
		})
	}
}

func load[T any](files fs.FS, name string) (value T) {
	must(0, json.Unmarshal(must(fs.ReadFile(files, name)), &value))
	return value
}

func (f facts) check(t *testing.T, p *process) {
	ctx := t.Context()
	for i, guest := range f.Guests {
		c := client.Client{URL: p.url(), Guest: guest}
		var me protocol.Guest
		var stats protocol.Statistics
		must(0, c.Call(ctx, http.MethodGet, "/api/me", nil, &me))
		must(0, c.Call(ctx, http.MethodGet, "/api/me/statistics", nil, &stats))
		if me.ID != guest.ID || me.Name != guest.Name || !slices.ContainsFunc(stats.Variants, func(v protocol.VariantStatistics) bool { return v.Won == 1 }) {
			t.Errorf("guest %d is %+v, with %+v", i, me, stats)
		}
	}
	c := client.Client{URL: p.url(), Guest: f.Guests[0]}
	if got := must(c.Room(ctx, f.Finished)).Standings; !slices.Equal(got, f.Standings) {
		t.Errorf("the finished race has %v", got)
	}
	if got := must(c.Record(ctx, f.Finished, 1, c.Guest.ID)); !slices.Equal(got.Moves, must(engine.ParseRecord([]byte(f.Record))).Moves) {
		t.Errorf("its record is %v", got)
	}
	if got := leaderboard(t, &c, f.Date); !slices.Equal(got, []result{{c.Guest.ID, f.DailyHome, f.DailyElapsedMs}}) {
		t.Errorf("the daily has %v", got)
	}

	conn := must(c.Dial(ctx, f.Running))
	conn.Close()
	if seq := conn.Welcome.Seq; seq == nil || *seq != f.Seq {
		t.Fatalf("the running race welcomes with %+v", conn.Welcome)
	}
	seat := must(c.Sit(ctx, f.Running))
	defer seat.Close()
	for moves := range slices.Chunk(f.Left, 64) {
		must(seat.Play(ctx, moves...))
	}
	if room := must(c.Room(ctx, f.Running)); room.Players[0].Outcome != protocol.Cleared {
		t.Errorf("played to its end, the running race is %+v", room)
	}
}

func leaderboard(t *testing.T, c *client.Client, date string) []result {
	var day struct{ Leaderboard []result }
	must(0, c.Call(t.Context(), http.MethodGet, "/api/daily?date="+date, nil, &day))
	return day.Leaderboard
}

func writeFixture(t *testing.T, name string) {
	dir := t.TempDir()
	save := func(name string, value any) {
		must(0, os.WriteFile(filepath.Join(dir, name), must(json.Marshal(value)), 0o600))
	}
	data := filepath.Join(dir, "embedded")
	save("embedded.json", populate(t, serve(t, "DATA="+data)))
	// Exporting would fold the journal that the killed server left.
	copied := t.TempDir()
	must(0, os.CopyFS(copied, os.DirFS(data)))
	var backup bytes.Buffer
	must(server.Export(t.Context(), server.Config{DataDir: copied}, &backup))
	must(0, os.WriteFile(filepath.Join(dir, "backup.gz"), backup.Bytes(), 0o600))

	redis := redistest.Start(t)
	save("redis.json", populate(t, serve(t, "REDIS="+redis.URL)))
	dumps := map[string][]byte{}
	for _, key := range redis.Do("KEYS", "*").([]any) {
		dumps[key.(string)] = []byte(redis.Do("DUMP", key).(string))
	}
	save("redis-keys.json", dumps)

	file := must(os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o644))
	archive := zip.NewWriter(file)
	must(0, archive.AddFS(os.DirFS(dir)))
	must(0, archive.Close())
	must(0, file.Close())
}

// populate plays a race and a daily, restarts the server, and kills it in the middle of another race.
func populate(t *testing.T, p *process) (f facts) {
	race := startRace(t, p)
	race.finish()
	ctx, c := race.ctx, race.clients[0]
	f.Guests = [2]protocol.Guest{c.Guest, race.clients[1].Guest}
	f.Finished, f.Standings, f.Record = race.code, race.seats[0].Room.Standings, wonGames()[0].String()

	var room protocol.Room
	redistest.Await(t, "the daily deal", func() bool { return c.Call(ctx, http.MethodPost, "/api/daily/attempts", struct{}{}, &room) == nil })
	seat := must(c.Sit(ctx, room.Code))
	defer seat.Close()
	for _, message := range (plan{}).script(room.Rules, must(seat.Deal(ctx)), seeded(0)) {
		for _, move := range message {
			must(seat.Play(ctx, must(engine.ParseMove(move))))
		}
	}
	standing := must(seat.Finish(ctx))[0]
	f.Date, f.DailyHome, f.DailyElapsedMs = room.Daily, standing.Home, standing.ElapsedMs
	redistest.Await(t, "the leaderboard", func() bool { return len(leaderboard(t, c, f.Date)) > 0 })

	p.signal(syscall.SIGTERM)
	<-p.exited
	p.start()
	race = seatPair(t, race.clients)
	race.play(80)
	f.Running, f.Seq, f.Left, f.Written = race.code, 80/perMessage, race.left, time.Now().UTC()
	p.kill()
	return f
}
