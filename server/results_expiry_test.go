package server

import (
	"net/http"
	"reflect"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestHowLongRoomsAndResultsLast(t *testing.T) {
	t.Parallel()
	const day, forGood = 24 * time.Hour, 0
	for name, c := range map[string]struct{ retention, keepResults, room, result time.Duration }{
		"by default":             {room: 30 * day, result: forGood},
		"retention alone":        {retention: 3 * day, room: 3 * day, result: 3 * day},
		"retention as usual":     {retention: 30 * day, room: 30 * day, result: 30 * day},
		"keep-results alone":     {keepResults: 90 * day, room: 30 * day, result: 90 * day},
		"results before rooms":   {retention: 9 * day, keepResults: 2 * day, room: 9 * day, result: 2 * day},
		"retention with forever": {retention: 3 * day, keepResults: KeepForever, room: 3 * day, result: forGood},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			s := expiring(t)
			settings := func(config *Config) { config.Retention, config.KeepResults = c.retention, c.keepResults }
			n := s.start(settings)
			ann := n.guest("Ann")
			if told := call[protocol.Server](ann, http.MethodGet, "/api/server", nil); told.KeepResultsSeconds != int64(c.result.Seconds()) {
				t.Errorf("the server says %d seconds", told.KeepResultsSeconds)
			}
			room := n.playSolo(t, ann, 1)
			for _, days := range []time.Duration{2, 3, 9, 30, 90, 3650} {
				for _, age := range []time.Duration{days*day - time.Hour, days*day + time.Hour} {
					n.stop() // A server keeps a room in memory for some seconds after its last visitor.
					s.skew.Store(int64(age))
					n = s.start(settings)
					hasRoom := n.status(http.MethodGet, "/api/rooms/"+room.Code, "") == http.StatusOK
					hasResult := n.status(http.MethodGet, racePath(room.WatchCode, 1)+"/replay", "") == http.StatusOK
					if hasRoom != (age < c.room) || hasResult != (age < c.result || c.result == forGood) {
						t.Errorf("after %v, the room is there: %v, and the result: %v", age, hasRoom, hasResult)
					}
				}
			}
		})
	}
}

func TestExpiryTakesOnlyReplays(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start(func(c *Config) { c.KeepResults = time.Hour })
	line, ann := n.plantDaily(t, "2028-02-28"), n.guest("Ann")
	group := call[protocol.Group](ann, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: "Club"})
	solo := n.playSolo(t, ann, 7)
	// With no card home it is never among the day's best, so only its seal keeps it.
	attempt := s.enterDaily(ann, line, 0)
	lasting := func() []any {
		calendar := call[protocol.Calendar](ann, http.MethodGet, "/api/daily/calendar?month=2028-02", nil)
		return []any{
			ann.figures(), calendar.BestStreak, calendar.Days, ann.daily("?date=2028-02-28").Leaderboard,
			call[protocol.GroupTables](ann, http.MethodGet, "/api/daily/groups/"+group.ID+"?date=2028-02-28", nil),
		}
	}
	before := lasting()

	s.setClock("2028-02-29 00:30:00")
	wantRefusal(t, ann.failing(http.MethodGet, racePath(solo.WatchCode, 1)+"/replay", nil), protocol.NotFound)
	wantRefusal(t, ann.failing(http.MethodGet, racePath(attempt.WatchCode, 1)+"/replay", nil), protocol.Sealed)
	if games := ann.games("").Games; games[0].Expired || !games[1].Expired {
		t.Errorf("while the attempt is sealed, the games are %+v", games)
	}
	s.setClock("2028-02-29 01:30:00")
	call[protocol.Replay](ann, http.MethodGet, racePath(attempt.WatchCode, 1)+"/replay", nil)

	s.setClock("2028-12-01 12:00:00")
	wantRefusal(t, ann.failing(http.MethodGet, racePath(attempt.WatchCode, 1), nil), protocol.NotFound)
	if after := lasting(); !reflect.DeepEqual(after, before) || ann.figures().BestHome != 7 || len(ann.games("").Games) != 2 {
		t.Errorf("what lasts is %+v, want %+v, and the games are %+v", after, before, ann.games(""))
	}
}

func TestTheRunThatAStrikeBringsAmongTheBestTwentyIsKept(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start(withOperator, func(c *Config) { c.KeepResults = time.Hour })
	line, ann, cheat := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Cheat")
	s.enterDaily(ann, line, 1)
	s.enterDaily(n.guest("Ben"), line, 1)
	for range 19 {
		s.enterDaily(n.guest("Cat"), line, 2)
	}
	s.enterDaily(cheat, line, 3)
	eventually(t, "the runs are posted", func() bool { return n.pendingJobs() == 0 })
	call[protocol.Struck](n.operator(), http.MethodPost, strikes, protocol.Strike{Player: cheat.Guest.ID, Entry: &protocol.DayChoice{}})
	entries := cheat.daily("?offset=19").Leaderboard

	s.advance(90 * 24 * time.Hour)
	runOf := func(e protocol.DailyEntry) string { return "/api/daily/runs/" + e.Player + "?date=2028-02-28" }
	if got := call[protocol.Replay](ann, http.MethodGet, runOf(entries[0]), nil).Room.Standings[0]; got.Place != 20 {
		t.Errorf("the twentieth run is %+v", got)
	}
	wantRefusal(t, ann.failing(http.MethodGet, runOf(entries[1]), nil), protocol.NotFound)
}
