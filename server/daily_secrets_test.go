package server

import (
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestNothingGivesTheDailyDealAwayBeforeItsDayCloses(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	line, ann, ben := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Ben")
	const practice = "/api/daily/practice"
	day := protocol.DayChoice{Date: "2028-02-28"}

	wantRefusal(t, ben.failing(http.MethodPost, practice, day), protocol.Sealed)
	b := s.beginAttempt(ben)
	wantRefusal(t, ben.failing(http.MethodPost, practice, day), protocol.Sealed)
	b.giveUp()
	ranked := s.enterDaily(ann, line, 104)
	practising := call[protocol.Room](ben, http.MethodPost, practice, day)
	p, spectator := ben.join(practising.Code), ann.watch(practising.Code)
	spectator.refused(protocol.Watch{Player: ben.Guest.ID}, protocol.Sealed)
	p.playUntil(line, 2)
	p.play("restart")
	wantRefusal(t, ben.failing(http.MethodPost, "/api/rooms/"+practising.Code+"/hint", nil), protocol.Forbidden)
	wantRefusal(t, ben.failing(http.MethodPost, "/api/rooms/"+practising.Code+"/outlook", nil), protocol.Sealed)
	p.giveUp()
	for spectator.room.Phase != protocol.Finished {
		if frame := string(protocol.Encode(spectator.next())); strings.Contains(frame, "tableau") {
			t.Fatalf("a spectator of practice got %s", frame)
		}
	}
	carried := call[protocol.Room](ben, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: b.room.Code, Race: 1}})
	ben.join(carried.Code).giveUp()

	s.setClock("2028-02-29 00:29:00")
	closed := []string{"GET /api/daily/runs/" + ann.Guest.ID + "?date=2028-02-28"}
	open := []string{"/api/daily?date=2028-02-28", "/api/me/races"}
	for _, room := range []protocol.Room{ranked, practising, carried} {
		race := "/api/rooms/" + room.Code + "/races/1"
		open = append(open, "/api/rooms/"+room.Code, race)
		closed = append(closed, "GET "+race+"/replay", "GET "+race+"/records/"+room.Host)
		wantRefusal(t, ben.failing(http.MethodPost, race+"/solution", nil), protocol.Sealed)
		wantRefusal(t, ben.failing(http.MethodPost, race+"/reviews/"+room.Host, nil), protocol.Sealed)
		ghost := protocol.NewRoom{Ghost: &protocol.Run{Code: room.Code, Race: 1, Player: room.Host}}
		wantRefusal(t, ben.failing(http.MethodPost, "/api/rooms", ghost), protocol.Sealed)
	}
	for _, v := range []visitor{ann, ben} {
		for _, route := range closed {
			method, path, _ := strings.Cut(route, " ")
			wantRefusal(t, v.failing(method, path, nil), protocol.Sealed)
		}
		for _, path := range open {
			body := string(call[[]byte](v, http.MethodGet, path, nil))
			if slices.ContainsFunc([]string{`"seed"`, "PLANTEDSALT", "tableau", "draw"}, func(secret string) bool { return strings.Contains(body, secret) }) {
				t.Errorf("%s gives %s", path, body)
			}
		}
	}
	wantPlacings(t, ben.daily("?date=2028-02-28").Leaderboard, "1 Ann 104, 2 Ben 0")

	s.advance(2 * time.Minute)
	for _, route := range closed {
		method, path, _ := strings.Cut(route, " ")
		call[[]byte](n.anyone(), method, path, nil)
	}
}

func TestADaysBestRunsOutlastTheirRoomsAndFollowRenames(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start(func(c *Config) { c.Retention = 72 * time.Hour })
	line, ann, ben := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Ben")
	s.enterDaily(ben, line, 1)
	for range 19 {
		s.enterDaily(n.guest("Cat"), line, 2)
	}
	s.enterDaily(ann, line, 5)
	call[protocol.Guest](ann, http.MethodPatch, "/api/me", protocol.Naming{Name: "Anna"})
	runOf := func(v visitor) string { return "/api/daily/runs/" + v.Guest.ID + "?date=2028-02-28" }
	eventually(t, "the runs are posted", func() bool { return n.pendingJobs() == 0 })
	s.advance(24 * time.Hour)
	if last := call[protocol.Replay](ann, http.MethodGet, runOf(ben), nil).Room.Standings[0]; last.Place != 21 || last.Home != 1 {
		t.Errorf("while results last, the last run is %+v", last)
	}

	s.advance(365 * 24 * time.Hour)
	wantRefusal(t, ann.failing(http.MethodGet, runOf(ben), nil), protocol.NotFound)
	best := call[protocol.Replay](ann, http.MethodGet, runOf(ann), nil)
	turns := best.Games[0].Turns
	if best.Room.Standings[0].Name != "Anna" || best.Room.Code != "" || turns[len(turns)-1].Home != 5 || len(best.Layout.Stock) != 64 {
		t.Errorf("the best run is %+v", best)
	}
	wantPlacings(t, ann.daily("?date=2028-02-28&limit=1").Leaderboard, "1 Anna 5")
}
