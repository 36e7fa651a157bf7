package server

import (
	"net/http"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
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

func TestPracticeNamesItsDayForAsLongAsItIsThatDaysDeal(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	n.plantDaily(t, "2028-02-28")
	ann := n.guest("Ann")
	ann.daily("")
	s.setClock("2028-02-29 12:00:00")
	practise := func() *tab {
		return ann.join(call[protocol.Room](ann, http.MethodPost, "/api/daily/practice", protocol.DayChoice{Date: "2028-02-28"}).Code)
	}
	want := func(when string, room protocol.Room, date string) {
		t.Helper()
		if room.PracticeOf != date {
			t.Errorf("%s, the room is practice of %q, want %q", when, room.PracticeOf, date)
		}
	}

	b := practise()
	b.send(protocol.Configure{Choices: protocol.Choices{Variant: new("forty-and-eight-one-pass")}})
	want("under other rules", b.until(func(r protocol.Room) bool { return r.Rules.Passes == 1 }), "")

	b = practise()
	b.play("draw")
	code := b.giveUp().Code
	eventually(t, "the room is saved", func() bool { return len(n.names(store.KindValue, "room/"+code)) == 1 })
	n.stop()
	s.advance(2 * race.LogGrace)
	ann = ann.at(s.start())
	b = ann.join(code)
	want("once the room is restored", b.room, "2028-02-28")
	want("in its result", call[protocol.Room](ann, http.MethodGet, "/api/rooms/"+b.room.WatchCode+"/races/1", nil), "2028-02-28")
	b.send(protocol.Rematch{})
	want("on a new deal", b.until(func(r protocol.Room) bool { return r.Race == 2 }), "")
}
