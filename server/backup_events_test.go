package server

import (
	"bytes"
	"fmt"
	"net/http"
	"testing"
	"time"

	"fortyrace/server/internal/backup"
	"fortyrace/server/internal/store/redis"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/internal/store/storetest"
	"fortyrace/server/protocol"
)

func TestAClubsEventsAndSeasonGoOnFromABackupThatWasMadeAsSomeEnded(t *testing.T) {
	t.Parallel()
	s := &site{t: t, open: storetest.Redis(t, redis.Options{URL: redistest.Start(t).URL}), shared: true}
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	id := ann.foundClub("Club", ben)
	season := call[protocol.Season](ann, http.MethodPost, "/api/groups/"+id+"/seasons", protocol.SeasonTerms{Name: "Leap", From: "2028-02-28", To: "2028-02-29"})
	booked := s.book(ann, 2*time.Hour, protocol.NewNight{Rounds: 1, Group: id})
	var open []plantedChallenge
	for i := range 8 {
		open = append(open, s.makeChallenge(n, ann, protocol.NewChallenge{Name: fmt.Sprint("Cup ", i), Deals: 1, Group: id}))
	}
	last := open[7]
	last.enter(ben, 1, 2)
	last.begin(ann, 1).playUntil(last.line, 3)

	// Before each scan, a challenge moves to the group's past.
	var file bytes.Buffer
	must(backup.Export(t.Context(), interrupted{n.store, func() {
		call[protocol.Challenge](ann, http.MethodPatch, open[0].path, protocol.Closing{Now: true})
		ann.club(id)
		open = open[1:]
	}}, &file))(t)
	n.stop()

	dir := t.TempDir()
	must(Import(t.Context(), Config{DataDir: dir, Clock: s.now}, bytes.NewReader(file.Bytes()), false))(t)
	restored := &site{t: t}
	restored.open = storetest.BoltIn(t, dir, restored.now)
	restored.setClock("2028-02-28 13:59:30")
	n = restored.start()
	ann, ben = ann.at(n), ben.at(n)
	if club := ann.club(id); len(club.Unfinished)+len(club.Past.Events) != 9 {
		t.Fatalf("of 9 events, the group has %d unfinished and %d past", len(club.Unfinished), len(club.Past.Events))
	}
	wantRefusal(t, ann.failing(http.MethodGet, last.path+"/deals/1/runs/"+ben.Guest.ID, nil), protocol.Sealed)
	a, b := ann.join(booked.Code), ben.join(booked.Code)
	restored.advance(time.Minute)
	drawRound(1, a, b)

	restored.setClock("2028-03-01 00:00:01")
	var final protocol.SeasonTable
	eventually(t, "the season finishes", func() bool {
		final = call[protocol.SeasonTable](ann, http.MethodGet, "/api/seasons/"+season.ID, nil)
		return final.Finished
	})
	wantPoints(t, last.seenBy(ben), "1 Ann 1 100, 2 Ben 1 0")
	if rows := final.Table; len(final.Events) != 9 || len(rows) != 2 || rows[0].Points != 150 || rows[1].Points != 50 {
		t.Errorf("the season is %+v", final)
	}
	call[protocol.Replay](ben, http.MethodGet, last.path+"/deals/1/runs/"+ann.Guest.ID, nil)
}
