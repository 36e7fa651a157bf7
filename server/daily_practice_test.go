package server

import (
	"net/http"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestADayLeadsBackToItsUnfinishedGames(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	line, ann, ben := n.plantDaily(t, "2028-02-28", "2028-02-29"), n.guest("Ann"), n.guest("Ben")
	want := func(v visitor, query, practice, carriedOn string) {
		t.Helper()
		if day := v.daily(query); day.Practice != practice || day.CarriedOn != carriedOn {
			t.Fatalf("%q leads %s to %q and %q, want %q and %q", query, v.Guest.Name, day.Practice, day.CarriedOn, practice, carriedOn)
		}
	}
	attempt := s.beginAttempt(ann)
	attempt.playUntil(line, 2)
	s.advance(31 * time.Minute)
	over := attempt.phase(protocol.Finished)
	want(ann, "", "", "")

	carried := call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: over.WatchCode, Race: 1}})
	call[protocol.Room](ann, http.MethodPost, "/api/daily/practice", nil)
	practice := call[protocol.Room](ann, http.MethodPost, "/api/daily/practice", nil)
	want(ann, "", practice.Code, carried.Code)
	want(ben, "", "", "")

	s.setClock("2028-02-29 12:00:00")
	want(ann, "", "", "")
	ann.join(practice.Code).giveUp()
	want(ann, "?date=2028-02-28", "", carried.Code)
	ann.join(carried.Code).giveUp()
	want(ann, "?date=2028-02-28", "", "")
}
