package server

import (
	"fmt"
	"net/http"
	"slices"
	"testing"

	"fortyrace/server/protocol"
)

func TestAGroupHasItsOwnDayAndWeekAndItsMembersRaceEachOthersGhosts(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-27 12:00:00") // A Sunday.
		n := s.start()
		line := n.plantDaily(t, "2028-02-27", "2028-02-28", "2028-02-29")
		ann, ben, cat, dan := n.guest("Ann"), n.guest("Ben"), n.guest("Cat"), n.guest("Dan")
		path := "/api/daily/groups/" + call[protocol.Group](ann, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: "Club"}).ID
		s.enterDaily(ben, line, 9)
		s.setClock("2028-02-28 12:00:00")
		s.enterDaily(ann, line, 3)
		for _, v := range []visitor{ben, cat, ben} {
			call[protocol.Group](v, http.MethodPost, path+"/members", nil)
		}
		s.setClock("2028-02-29 12:00:00")
		s.enterDaily(dan, line, 8)
		s.enterDaily(n.guest("Eve"), line, 7)
		s.enterDaily(ben, line, 4)
		var ghosts []string
		for _, ghost := range s.enterDaily(ann, line, 2).Ghosts {
			ghosts = append(ghosts, fmt.Sprint(ghost.Name, " ", len(ghost.Marks)))
		}
		if !slices.Equal(ghosts, []string{"Dan (day’s best) 8", "Ben 4"}) {
			t.Errorf("Ann's ghosts are %q", ghosts)
		}

		tables := call[protocol.GroupTables](n.anyone(), http.MethodGet, path, nil)
		wantPlacings(t, tables.Day, "1 Ben 4, 2 Ann 2")
		var week []protocol.DailyEntry
		for _, total := range tables.Week {
			week = append(week, total.DailyEntry)
		}
		if wantPlacings(t, week, "1 Ann 5, 2 Ben 4, 3 Cat 0"); tables.Monday != "2028-02-28" || tables.Week[0].Days != 2 {
			t.Errorf("the tables are %+v", tables)
		}

		wantRefusal(t, ben.failing(http.MethodDelete, path+"/members/"+cat.Guest.ID, nil), protocol.Forbidden)
		call[protocol.GroupList](ann, http.MethodDelete, path+"/members/"+cat.Guest.ID, nil)
		if left := call[protocol.GroupList](ann, http.MethodDelete, path+"/members/"+ann.Guest.ID, nil); len(left.Groups) != 0 {
			t.Errorf("after leaving, Ann is in %+v", left)
		}
		if g := call[protocol.GroupList](ben, http.MethodGet, "/api/daily/groups", nil).Groups; len(g) != 1 || g[0].Size != 1 || g[0].Founder != ben.Guest.ID {
			t.Errorf("Ben is in %+v", g)
		}
		call[protocol.GroupList](ben, http.MethodDelete, path+"/members/"+ben.Guest.ID, nil)
		wantRefusal(t, cat.failing(http.MethodPost, path+"/members", nil), protocol.NotFound)
	})
}
