//go:build unix

package chaos

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"syscall"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/bolt"
	redisstore "fortyrace/server/internal/store/redis"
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

	// From format 2 on: the first guest's games, the result of each, and a running game that opened from moves.
	Games     []protocol.Game
	Results   []protocol.Room
	CarriedOn string
	Opening   []protocol.Turn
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
			// A week on, the finished room has no log.
			p.kill()
			p.startSkewed(time.Until(f.Written) + 7*24*time.Hour)
			f.checkFinished(t, &client.Client{URL: p.url(), Guest: f.Guests[0]})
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
	f.checkFinished(t, &c)
	if f.Games != nil {
		if got := games(t, &c); !slices.EqualFunc(got, f.Games, sameGame) {
			t.Errorf("the games are %+v", got)
		}
		if got := turns(t, &c, f.CarriedOn); !reflect.DeepEqual(got, f.Opening) {
			t.Errorf("the game carried on has the turns %v", got)
		}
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

func (f facts) checkFinished(t *testing.T, c *client.Client) {
	ctx := t.Context()
	if got := must(c.Room(ctx, f.Finished)).Standings; !slices.Equal(got, f.Standings) {
		t.Errorf("the finished race has %v", got)
	}
	if got := must(c.Record(ctx, f.Finished, 1, c.Guest.ID)); !slices.Equal(got.Moves, must(engine.ParseRecord([]byte(f.Record))).Moves) {
		t.Errorf("its record is %v", got)
	}
	if got := leaderboard(t, c, f.Date); !slices.Equal(got, []result{{c.Guest.ID, f.DailyHome, f.DailyElapsedMs}}) {
		t.Errorf("the daily has %v", got)
	}
	for i, want := range f.Results {
		// A result from before boards could be chosen shows those that it had.
		if want.Settings.Boards == "" {
			want.Settings.Boards = protocol.LiveBoards
			if want.Settings.Preset == protocol.Strict || want.SealedUntil != 0 {
				want.Settings.Boards = protocol.FairBoards
			}
		}
		if got := resultOf(t, c, f.Games[i]); !slices.Equal(got.Standings, want.Standings) || !reflect.DeepEqual(got.Ghosts, want.Ghosts) || got.Settings != want.Settings {
			t.Errorf("a result is %+v, want %+v", got, want)
		}
	}
}

// sameGame takes a fixture's game as it was written, without the marks that follow from its figures.
func sameGame(got, written protocol.Game) bool {
	written.Cleared = written.Home == 104
	written.Won = written.Kind != protocol.PracticeGame && (written.Players == 1 && written.Cleared || written.Players > 1 && written.Place == 1)
	return got == written
}

func games(t *testing.T, c *client.Client) []protocol.Game {
	var page protocol.Games
	must(0, c.Call(t.Context(), http.MethodGet, "/api/me/games", nil, &page))
	return page.Games
}

func resultOf(t *testing.T, c *client.Client, g protocol.Game) (room protocol.Room) {
	must(0, c.Call(t.Context(), http.MethodGet, fmt.Sprintf("/api/rooms/%s/races/%d", g.Code, g.Race), nil, &room))
	return room
}

func turns(t *testing.T, c *client.Client, code string) []protocol.Turn {
	conn := must(c.Dial(t.Context(), code))
	conn.Close()
	return conn.Welcome.History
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
	save("embedded.json", populate(t, plantDailyIn(t, must(bolt.Open(data, time.Now, slog.Default()))), serve(t, "DATA="+data)))
	must(0, os.Remove(filepath.Join(data, "control.json"))) // It has the port and token of the killed server.
	// Exporting would fold the journal that the killed server left.
	copied := t.TempDir()
	must(0, os.CopyFS(copied, os.DirFS(data)))
	var backup bytes.Buffer
	must(server.Export(t.Context(), server.Config{DataDir: copied}, &backup))
	must(0, os.WriteFile(filepath.Join(dir, "backup.gz"), backup.Bytes(), 0o600))

	redis := redistest.Start(t)
	line := plantDailyIn(t, must(redisstore.Open(t.Context(), redisstore.Options{URL: redis.URL})))
	save("redis.json", populate(t, line, serve(t, "REDIS="+redis.URL)))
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

// populate plays a race, a daily and its practice, and carries the daily on. Then it restarts
// the server, and kills it in the middle of another race. Line wins the daily deal.
func populate(t *testing.T, line []engine.Move, p *process) (f facts) {
	race := startRace(t, p)
	race.finish()
	ctx, c := race.ctx, race.clients[0]
	f.Guests = [2]protocol.Guest{c.Guest, race.clients[1].Guest}
	f.Finished, f.Standings, f.Record = race.code, race.seats[0].Room.Standings, wonGames()[0].String()

	open := func(path string, body any) (room protocol.Room) {
		must(0, c.Call(ctx, http.MethodPost, path, body, &room))
		return room
	}
	giveUpAfter := func(room protocol.Room, moves []engine.Move) protocol.Standing {
		seat := must(c.Sit(ctx, room.Code))
		defer seat.Close()
		must(seat.Deal(ctx))
		for _, move := range moves {
			must(seat.Play(ctx, move))
		}
		return must(seat.Finish(ctx))[0]
	}
	attempt := open("/api/daily/attempts", struct{}{})
	standing := giveUpAfter(attempt, line[:len(line)/2])
	f.Date, f.DailyHome, f.DailyElapsedMs = attempt.Daily, standing.Home, standing.ElapsedMs
	redistest.Await(t, "the leaderboard", func() bool { return len(leaderboard(t, c, f.Date)) > 0 })
	giveUpAfter(open("/api/daily/practice", protocol.DayChoice{Date: f.Date}), line[:10]) // It has the attempt as a ghost.
	redistest.Await(t, "the list of games", func() bool { f.Games = games(t, c); return len(f.Games) == 3 })
	for _, g := range f.Games {
		f.Results = append(f.Results, resultOf(t, c, g))
	}
	f.CarriedOn = open("/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: attempt.Code, Race: 1}}).Code
	f.Opening = turns(t, c, f.CarriedOn)

	p.signal(syscall.SIGTERM)
	<-p.exited
	p.start()
	race = seatPair(t, race.clients)
	race.play(80)
	f.Running, f.Seq, f.Left, f.Written = race.code, 80/perMessage, race.left, time.Now().UTC()
	p.kill()
	return f
}
