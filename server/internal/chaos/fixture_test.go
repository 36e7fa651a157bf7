//go:build unix

package chaos

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server"
	"fortyrace/server/client"
	"fortyrace/server/internal/player/passkeytest"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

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

	// Answers are what everyone else in the story could read.
	Answers []answer
	// Recovery, Passkey and Transfer sign in as the guest whose id is Returning.
	Returning, Recovery, Transfer string
	Passkey                       *passkeytest.Passkey
	// Deleting has a deletion stored, of which nothing has been done.
	Deleting protocol.Guest
}

// reopenedAfter is how long after its server was killed a fixture is first opened. Its jobs are due by then.
const reopenedAfter = 2 * time.Minute

func TestStoresWrittenByEarlierVersionsOpenWhole(t *testing.T) {
	if *newFixture != "" {
		writeFixture(t, *newFixture) // This comes before any parallel test looks for fixtures.
	}
	t.Parallel()
	for _, name := range fixtures(t) {
		t.Run(filepath.Base(name)+"/embedded", func(t *testing.T) {
			t.Parallel()
			f, s := openEmbedded(t, name)
			f.checkSoonAfter(t, s, true)
			// A week on, the finished room has no log.
			s.kill()
			s.setClock(f.Written.AddDate(0, 0, 7))
			s.start()
			f.checkFinished(t, &client.Client{URL: s.url(), Guest: f.Guests[0]})
		})
		t.Run(filepath.Base(name)+"/backup", func(t *testing.T) {
			t.Parallel()
			f, s := openBackup(t, name, 0)
			f.checkSoonAfter(t, s, false)
		})
		t.Run(filepath.Base(name)+"/backup-years-later", func(t *testing.T) {
			t.Parallel()
			f, s := openBackup(t, name, 5) // A backup doesn't age.
			s.start()
			f.check(t, s.process)
			f.checkLasting(t, s.process)
		})
		t.Run(filepath.Base(name)+"/redis", func(t *testing.T) {
			t.Parallel()
			f, s := openRedis(t, name)
			f.checkSoonAfter(t, s, true)
		})
	}
}

func fixtures(t *testing.T) []string {
	names := must(filepath.Glob("testdata/*.zip"))
	if len(names) == 0 {
		t.Fatal("there are no fixtures")
	}
	return names
}

func unzip(t *testing.T, name string) fs.FS {
	archive := must(zip.OpenReader(name))
	t.Cleanup(func() { archive.Close() })
	return archive
}

// openEmbedded puts the clock back to when a fixture was written, or it would all have expired.
func openEmbedded(t *testing.T, name string) (facts, *site) {
	files, s := unzip(t, name), embeddedSite(t, t.TempDir())
	must(0, os.CopyFS(s.dir, must(fs.Sub(files, "embedded"))))
	f := load[facts](files, "embedded.json")
	s.setClock(f.Written)
	return f, s
}

func openBackup(t *testing.T, name string, yearsLater int) (facts, *site) {
	files, s := unzip(t, name), embeddedSite(t, t.TempDir())
	f := load[facts](files, "embedded.json")
	s.setClock(f.Written.AddDate(yearsLater, 0, 0))
	must(server.Import(t.Context(), s.config(), bytes.NewReader(must(fs.ReadFile(files, "backup.gz"))), false))
	return f, s
}

func openRedis(t *testing.T, name string) (facts, *site) {
	files, s := unzip(t, name), redisSite(t, redistest.Start(t))
	restore := []any{"EVAL", `for i = 1, #ARGV, 2 do redis.call('RESTORE', ARGV[i], 0, ARGV[i + 1]) end return 0`, 0}
	for key, dump := range load[map[string][]byte](files, "redis-keys.json") {
		restore = append(restore, key, dump)
	}
	s.redis.Do(restore...)
	return load[facts](files, "redis.json"), s
}

// checkSoonAfter starts a site's server, and wants all that the killed one knew. Only a store itself has the live keys.
func (f facts) checkSoonAfter(t *testing.T, s *site, live bool) {
	s.setClock(f.Written.Add(reopenedAfter))
	s.start()
	if f.Answers == nil {
		f.check(t, s.process)
		return
	}
	shortJob := regexp.MustCompile(`"kind":"log","name":"(history|daily|challenge|merge|erase)/`)
	redistest.Await(t, "the jobs to be done", func() bool {
		time.Sleep(300 * time.Millisecond) // An export is too much work to poll with.
		return !shortJob.Match(must(io.ReadAll(must(gzip.NewReader(bytes.NewReader(s.export()))))))
	})
	checkAnswers(t, s.process, f.Answers)
	f.check(t, s.process)
	f.checkSignIns(t, s.process)
	if live {
		f.checkLive(t, s)
	}
	if err := (&client.Client{URL: s.url(), Guest: f.Deleting}).Call(t.Context(), http.MethodGet, "/api/me", nil, nil); !refusal.Is(err, protocol.Unauthorized) {
		t.Errorf("the guest whose deletion was stored is told %v", err)
	}
}

func (f facts) checkLasting(t *testing.T, p *process) {
	if f.Answers != nil {
		checkAnswers(t, p, slices.DeleteFunc(slices.Clone(f.Answers), func(a answer) bool { return !a.Lasting }))
		f.checkSignIns(t, p)
	}
}

func (f facts) signIn(t *testing.T, p *process, path string, proof any) {
	var guest protocol.Guest
	if err := (&client.Client{URL: p.localhost()}).Call(t.Context(), http.MethodPost, path, proof, &guest); err != nil || guest.ID != f.Returning {
		t.Errorf("%s gives %+v, %v", path, guest, err)
	}
}

func (f facts) checkSignIns(t *testing.T, p *process) {
	f.signIn(t, p, "/api/recoveries", protocol.Recovery{Code: f.Recovery})
	var asked protocol.PasskeyChallenge
	must(0, (&client.Client{URL: p.localhost()}).Call(t.Context(), http.MethodPost, "/api/passkeys/challenges", nil, &asked))
	f.Passkey.Origin = p.localhost()
	f.signIn(t, p, "/api/passkeys/sign-ins", f.Passkey.Prove(asked))
}

// checkLive relies on the server proving no deals of its own.
func (f facts) checkLive(t *testing.T, s *site) {
	f.signIn(t, s.process, "/api/transfers", protocol.Transfer{Code: f.Transfer})
	v := s.guest("Newcomer", false)
	if shared := post[protocol.Seeds](v, "/api/seeds", protocol.SeedOrder{Endgame: true}).Deals; len(shared) != 1 || len(shared[0].Opening) == 0 {
		t.Errorf("the shared deals are %+v", shared)
	}
	b := v.join(post[protocol.Room](v, "/api/rooms", protocol.Choices{CountdownSeconds: new(0)}).Code)
	if b.send(protocol.Start{}); !*b.phase(protocol.Racing).Proven {
		t.Error("the pool had no proven deal for a race")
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
		if got := games(t, &c); !slices.Equal(got, f.Games) {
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
		if got := resultOf(t, c, f.Games[i]); !slices.Equal(got.Standings, want.Standings) || !reflect.DeepEqual(got.Ghosts, want.Ghosts) || got.Settings != want.Settings {
			t.Errorf("a result is %+v, want %+v", got, want)
		}
	}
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
