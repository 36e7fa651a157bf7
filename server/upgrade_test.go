package server

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"maps"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/migrate/migratetest"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

// atRelease sets the clock to the moment at which the release wrote its installation.
func (s *site) atRelease() *site {
	s.skew.Store(int64(time.Until(migratetest.Release().Written)))
	return s
}

// withFormat1 gives a site the release's installation, as the release left it.
func (s *site) withFormat1() *site {
	s.open = migratetest.Format1(s.t, migratetest.Backup, s.atRelease().open)
	return s
}

// importRelease imports the release's backup into the store that config names.
func (s *site) importRelease(config Config, merge bool) (summary string) {
	config.Clock, config.Logger = s.now, slog.New(slog.DiscardHandler)
	return must(Import(s.t.Context(), config, bytes.NewReader(migratetest.Backup), merge))(s.t)
}

// oldGuest is one of the release's guests, or anyone for "".
func (n *node) oldGuest(name string) visitor {
	v := n.anyone()
	v.Guest = migratetest.Release().Guests[name]
	return v
}

func oldRoom(name string) struct{ Code, WatchCode string } { return migratetest.Release().Rooms[name] }

// eachUpgrade runs a test on the release's installation, by each way that there is of bringing it over.
func eachUpgrade(t *testing.T, test func(*testing.T, *site)) {
	eachStore(t, func(t *testing.T, s *site) { test(t, s.withFormat1()) })
	t.Run("backup to bolt", func(t *testing.T) {
		s, dir := (&site{t: t}).atRelease(), t.TempDir()
		s.importRelease(Config{DataDir: dir}, false)
		s.open = storetest.BoltIn(t, dir, s.now)
		test(t, s)
	})
	t.Run("backup to redis", func(t *testing.T) {
		s, url := (&site{t: t}).atRelease(), redistest.Start(t).URL
		s.importRelease(Config{Redis: url}, false)
		s.open = storetest.Redis(t, redis.Options{URL: url})
		test(t, s)
	})
}

// differences lists where got departs from the JSON value want. A field that only got has is none.
func differences(at string, got, want any) (found []string) {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok {
			for _, key := range slices.Sorted(maps.Keys(want)) {
				found = append(found, differences(at+"."+key, got[key], want[key])...)
			}
			return found
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				found = append(found, differences(fmt.Sprintf("%s[%d]", at, i), got[i], want[i])...)
			}
			return found
		}
	}
	if strings.Contains(at, ".ghosts[") && strings.HasSuffix(at, ".name") {
		want = "Someone"
	}
	// A result doesn't record who was connected, or who asked for a rematch.
	passing := at == ".now" || strings.HasSuffix(at, ".online") || strings.HasSuffix(at, ".ready")
	if !passing && !reflect.DeepEqual(got, want) {
		found = append(found, fmt.Sprintf("%s is %.200v, want %.200v", at, fmt.Sprint(got), fmt.Sprint(want)))
	}
	return found
}

// wantAnswer asks what the release was asked, and wants what it said.
func (n *node) wantAnswer(a migratetest.Answer) {
	n.t.Helper()
	var body []byte
	err := n.oldGuest(a.Guest).Call(n.t.Context(), http.MethodGet, a.Path, nil, &body)
	if refusal, _ := errors.AsType[protocol.Error](err); refusal.Code != a.Refusal {
		n.t.Errorf("%s for %q gives the error %v, want %q", a.Path, a.Guest, err, a.Refusal)
		return
	}
	var got, want any
	if json.Unmarshal([]byte(a.Body), &want) != nil || json.Unmarshal(body, &got) != nil {
		got, want = string(body), a.Body
	}
	for _, difference := range differences("", got, want) {
		n.t.Errorf("%s for %q: %s", a.Path, a.Guest, difference)
	}
}

func TestAnUpgradedInstallationAnswersAsTheReleaseDid(t *testing.T) {
	eachUpgrade(t, func(t *testing.T, s *site) {
		n := s.start()
		for _, a := range migratetest.Release().Answers {
			s.atRelease() // However slow the machine is, no race runs out of time.
			// A day's best runs gain a permanent address, though their races had expired.
			if !strings.HasPrefix(a.Path, "/api/rooms/"+oldRoom("expired attempt").WatchCode+"/races/") {
				n.wantAnswer(a)
			}
		}
		var listed []string
		for _, g := range n.oldGuest("Ann").games("").Games {
			listed = append(listed, fmt.Sprintf("%s %d, %d of %d", g.Kind, g.Home, g.Place, g.Players))
		}
		want := []string{
			"practice 2, 1 of 1", "daily 6, 1 of 1", "daily 13, 1 of 1", "race 8, 2 of 3", "race 4, 3 of 3", "race 104, 1 of 3", "race 12, 3 of 3",
			"solo 104, 1 of 1", "daily 4, 1 of 1", "daily 4, 1 of 1", "daily 104, 1 of 1",
		}
		if !slices.Equal(listed, want) {
			t.Errorf("Ann's games are %q", listed)
		}
	})
}

// resume joins a running game of the won deal, and plays it to its end.
func (v visitor) resume(code string, line []engine.Move) *tab {
	v.t.Helper()
	b := v.join(code)
	for _, turn := range b.Welcome.History {
		line = line[len(turn.Moves):]
	}
	if b.seq == 0 {
		v.t.Fatalf("the game in %s has lost its moves", code)
	}
	b.playUntil(line, b.room.Goal-in(b.room, v).Home)
	b.until(func(r protocol.Room) bool { return in(r, v).Outcome == protocol.Cleared })
	return b
}

func TestWhatWasUnderWayAtAnUpgradeGoesOn(t *testing.T) {
	eachUpgrade(t, func(t *testing.T, s *site) {
		n, line := s.start(), wonGame(t, "forty-and-eight").Moves
		ann, ben, cat, dan := n.oldGuest("Ann"), n.oldGuest("Ben"), n.oldGuest("Cat"), n.oldGuest("Dan")

		ben.resume(oldRoom("running").Code, line)
		if room := ann.resume(oldRoom("running").Code, line).phase(protocol.Finished); room.Standings[0].Name != "Ben" {
			t.Errorf("the race ended as %+v", room.Standings)
		}
		ben.resume(oldRoom("running attempt").Code, line)
		wantPlacings(t, ben.daily("").Leaderboard, "1 Ben 104, 2 Ann 6")
		ben.resume(oldRoom("running carried on").Code, line)
		dan.resume(oldRoom("running ghost").Code, line)
		eventually(t, "the games are listed", func() bool { return n.pendingJobs() == 0 && dan.games("").Games[0].Home == 104 })
		if ghosts := dan.race(oldRoom("running ghost").WatchCode, 1).Ghosts; len(ghosts) != 1 || ghosts[0].Name != "Someone" || len(ghosts[0].Marks) != 20 {
			t.Errorf("the ghosts are %+v", ghosts)
		}
		// He had played four ranked games, of which two have expired, and a game carried on doesn't count.
		eventually(t, "Ben's wins are counted", func() bool { return ben.figures().Won == 2 })
		if got := ben.figures(); got.Played != 6 {
			t.Errorf("Ben's figures are %+v", got)
		}

		// One series stood in its third lobby, one was long over, and one was within its log's last hour.
		for name, c := range map[string]struct {
			host  visitor
			score string
		}{
			"series":          {ann, "Ann 1/2, Cat 0/1"},
			"finished series": {ann, "Ann 0/1, ann (2) 2/4, Easy bot 0/1"},
			"just finished":   {cat, "Cat 0/0, Dan 2/2"},
		} {
			b := c.host.join(oldRoom(name).Code)
			b.send(protocol.Rematch{})
			if room := b.phase(protocol.Lobby); room.Race != 3 || series(room) != c.score {
				t.Errorf("the %s goes on with race %d and the score %q", name, room.Race, series(room))
			}
		}
		if _, err := cat.Dial(t.Context(), oldRoom("finished series").Code); err == nil {
			t.Error("someone who was removed can come back")
		}
	})
}

func TestOldRunsAreGhostsAndOldGamesCanBeCarriedOn(t *testing.T) {
	eachUpgrade(t, func(t *testing.T, s *site) {
		n := s.start()
		ann, cat := n.oldGuest("Ann"), n.oldGuest("Cat")
		var ghosts []string
		for _, g := range call[protocol.Room](cat, http.MethodPost, "/api/daily/practice", protocol.DayChoice{Date: "2028-01-20"}).Ghosts {
			ghosts = append(ghosts, fmt.Sprint(g.Name, " ", len(g.Marks)))
		}
		if want := []string{"Ann (day’s best) 104", "Ben 9"}; !slices.Equal(ghosts, want) {
			t.Errorf("an expired day has the ghosts %q", ghosts)
		}
		room := call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: oldRoom("series").Code, Race: 1}})
		ann.resume(room.Code, wonGame(t, "forty-and-eight").Moves)
	})
}

func TestAfterAnUpgradeRoomsExpireWhenTheyWouldHaveAndResultsAsTheSettingsSay(t *testing.T) {
	t.Parallel()
	for name, retention := range map[string]time.Duration{"by default": 0, "with retention set": DefaultRetention} {
		t.Run(name, func(t *testing.T) {
			s := expiring(t).withFormat1()
			settings := func(c *Config) { c.Retention = retention }
			n := s.start(settings)
			ann, win := n.oldGuest("Ann"), oldRoom("win")
			s.setClock("2028-03-21 11:00:00") // Its last change was on 20 February, at noon.
			ann.room(win.Code)
			ann.race(win.WatchCode, 1)
			n.stop()
			s.setClock("2028-03-21 13:00:00")
			n = s.start(settings)
			ann = ann.at(n)
			wantRefusal(t, ann.failing(http.MethodGet, "/api/rooms/"+win.Code, nil), protocol.NotFound)
			if err := ann.failing(http.MethodGet, racePath(win.WatchCode, 1), nil); (err == nil) != (retention == 0) {
				t.Errorf("reading the result gives %v", err)
			}

			s.setClock("2028-12-01 12:00:00")
			for _, a := range migratetest.Release().Answers {
				// Runs past the twentieth last only as long as other results.
				lasts := strings.HasPrefix(a.Path, "/api/daily/runs/") && regexp.MustCompile(`"place":(1?\d|20),`).MatchString(a.Body)
				if lasts || a.Path == "/api/me/statistics" && a.Guest == "Cat" {
					n.wantAnswer(a)
				}
			}
		})
	}
}

func TestMergingAnOldBackupRestartsNoRaceThatHasFinishedSince(t *testing.T) {
	t.Parallel()
	s, dir := (&site{t: t}).atRelease(), t.TempDir()
	s.importRelease(Config{DataDir: dir}, false)
	s.open = storetest.BoltIn(t, dir, s.now)
	n, code := s.start(), oldRoom("running ghost").Code
	dan := n.oldGuest("Dan")
	b := dan.resume(code, wonGame(t, "forty-and-eight").Moves)
	n.leaveSaved(b)
	games, figures := dan.games(""), dan.figures()
	n.stop()

	s.advance(2 * time.Hour)
	s.importRelease(Config{DataDir: dir}, true)
	dan = dan.at(s.start())
	if room := dan.room(code); room.Phase != protocol.Finished || !reflect.DeepEqual(dan.games(""), games) || dan.figures() != figures {
		t.Errorf("the room is %+v, and Dan has %+v and %+v", room, dan.games(""), dan.figures())
	}
}
