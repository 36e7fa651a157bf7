package server

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"fortyrace/server/protocol"
)

// What a room sends is covered by the property test in package race. This is every route that leads to one.
func TestNoRouteGivesAChallengesDealAwayUntilItIsOver(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	maker, ben, cy := n.guest("Maker"), n.guest("Ben"), n.guest("Cy")
	c := s.makeChallenge(n, maker, protocol.NewChallenge{Name: "Cup", Deals: 1})
	attempt := c.enter(ben, 1, 5)
	carried := call[protocol.Room](ben, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: attempt.Code, Race: 1}})
	on := ben.join(carried.Code)
	on.play("draw")
	wantRefusal(t, ben.failing(http.MethodPost, "/api/rooms/"+carried.Code+"/hint", nil), protocol.Forbidden)
	wantRefusal(t, ben.failing(http.MethodPost, "/api/rooms/"+carried.Code+"/outlook", nil), protocol.Sealed)
	on.giveUp()
	on.refused(protocol.Rematch{SameDeal: true}, protocol.Forbidden)
	last := c.begin(cy, 1)
	maker.watch(last.room.Code).refused(protocol.Watch{Player: cy.Guest.ID}, protocol.Sealed)
	call[protocol.Challenge](maker, http.MethodPatch, c.path, protocol.Closing{Now: true})
	s.until("the games are listed", func() bool { return ben.gameCount() == 2 })

	closed := []string{c.path + "/deals/1/runs/" + ben.Guest.ID}
	open := []string{c.path, c.path + "/table.csv", "/api/challenges", "/api/me/races", "/api/me/games", "/api/me/games.csv", exportPath}
	for _, room := range []protocol.Room{attempt, carried} {
		race := "/api/rooms/" + room.WatchCode + "/races/1"
		open = append(open, "/api/rooms/"+room.Code, race, race+"/results.csv")
		closed = append(closed, race+"/replay", race+"/records/"+room.Host)
		wantRefusal(t, maker.failing(http.MethodPost, race+"/solution", nil), protocol.Sealed)
		wantRefusal(t, ben.failing(http.MethodPost, race+"/reviews/"+room.Host, nil), protocol.Sealed)
		wantRefusal(t, maker.failing(http.MethodPost, "/api/rooms", protocol.NewRoom{Ghost: &protocol.Run{Code: room.Code, Race: 1, Player: room.Host}}), protocol.Sealed)
	}
	secret := regexp.MustCompile(`"seed"|PLANTEDSALT|tableau|draw|"[2-9TJQKA][CDHS]"`)
	for _, v := range []visitor{maker, ben} {
		for _, path := range closed {
			wantRefusal(t, v.failing(http.MethodGet, path, nil), protocol.Sealed)
		}
		for _, path := range open {
			if body := call[[]byte](v, http.MethodGet, path, nil); secret.Match(body) {
				t.Errorf("%s gives %s", path, body)
			}
		}
	}

	last.giveUp()
	for _, path := range closed {
		call[[]byte](n.anyone(), http.MethodGet, path, nil)
	}
	for _, path := range []string{c.path, exportPath, "/api/rooms/" + attempt.Code, "/api/rooms/" + carried.WatchCode + "/races/1"} {
		if body := string(call[[]byte](ben, http.MethodGet, path, nil)); !strings.Contains(body, `"seed"`) {
			t.Errorf("once it is over, %s gives %s", path, body)
		}
	}
}
