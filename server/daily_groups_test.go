package server

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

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

func TestARemovedMemberStaysOutUntilTheFounderLetsThemBack(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann, ben, cat, dan := n.guest("Ann"), n.guest("Ben"), n.guest("Cat"), n.guest("Dan")
	path := "/api/daily/groups/" + call[protocol.Group](ann, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: "Club"}).ID
	join := func(v visitor) error { return v.failing(http.MethodPost, path+"/members", nil) }
	remove := func(by, v visitor) error { return by.failing(http.MethodDelete, path+"/members/"+v.Guest.ID, nil) }
	lift := func(by, v visitor) error { return by.failing(http.MethodDelete, path+"/removed/"+v.Guest.ID, nil) }
	wantRemoved := func(v visitor, want ...string) {
		t.Helper()
		var got []string
		for _, each := range call[protocol.GroupTables](v, http.MethodGet, path, nil).Removed {
			got = append(got, each.Label)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q is told that %q were removed, want %q", v.Guest.Name, got, want)
		}
	}
	// Ben leaves by his own wish, which doesn't keep him out.
	if err := errors.Join(join(ben), join(cat), join(dan), remove(ben, ben), join(ben), remove(ann, cat), remove(ann, dan)); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, join(cat), protocol.Forbidden)
	wantRefusal(t, lift(cat, cat), protocol.Forbidden)
	wantRefusal(t, lift(ben, cat), protocol.Forbidden)
	wantRefusal(t, lift(n.anyone(), cat), protocol.Unauthorized)
	wantRemoved(ann, "Cat", "Dan")
	wantRemoved(cat, "Cat")
	wantRemoved(ben)
	wantRemoved(n.anyone())

	if err := remove(ann, ann); err != nil {
		t.Fatal(err)
	}
	wantRefusal(t, join(cat), protocol.Forbidden)
	if err := errors.Join(lift(ben, cat), lift(ben, cat)); err != nil {
		t.Fatal(err)
	}
	if groups := call[protocol.GroupList](cat, http.MethodGet, "/api/daily/groups", nil).Groups; len(groups) != 0 {
		t.Errorf("without asking, Cat is in %+v", groups)
	}
	if err := join(cat); err != nil {
		t.Errorf("once let back, Cat gets %v", err)
	}
	wantRefusal(t, join(dan), protocol.Forbidden)
	wantRemoved(ben, "Dan")
}

func TestNamesThatLookAlikeHaveTheSameNumbersInEveryList(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	line := n.plantDaily(t, "2028-02-28")
	const joined, cyrillic = "Sam\u200d", "S\u0430m"
	// The oldest guest is the last to take the name.
	third, first := n.guest("Pat"), n.guest("Sam")
	s.advance(time.Second)
	second := n.guest(joined)
	s.advance(time.Second)
	call[protocol.Guest](third, http.MethodPatch, "/api/me", protocol.Naming{Name: cyrillic})
	call[protocol.Guest](first, http.MethodPatch, "/api/me", protocol.Naming{Name: "Sam"})

	path := "/api/daily/groups/" + call[protocol.Group](second, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: "Club"}).ID
	room := first.create(protocol.Choices{}).Code
	for i, v := range []visitor{first, second, third} {
		call[protocol.Group](v, http.MethodPost, path+"/members", nil)
		if ghosts := s.enterDaily(v, line, i+1).Ghosts; i == 1 && ghosts[0].Name != "Sam (2) (day’s best)" {
			t.Errorf("beside a player of the same name, the ghost is %q", ghosts[0].Name)
		}
		v.join(room)
	}
	want := []string{cyrillic + " (3)", joined + " (2)", "Sam"}
	check := func(list string, got []string) {
		t.Helper()
		if !slices.Equal(got, want) {
			t.Errorf("%s has %+q, want %+q", list, got, want)
		}
	}
	day, tables := first.daily("?limit=1"), call[protocol.GroupTables](first, http.MethodGet, path, nil)
	entry := func(e protocol.DailyEntry) string { return e.Label }
	check("the leaderboard", labelsOf(n.anyone().daily("").Leaderboard, entry))
	check("a page with the neighbours", labelsOf(append(day.Leaderboard, day.Neighbours[1], *day.You), entry))
	check("the group's day", labelsOf(tables.Day, entry))
	check("the group's week", labelsOf(tables.Week, func(w protocol.WeekTotal) string { return w.Label }))
	players := first.room(room).Players
	slices.Reverse(players)
	check("the room", labelsOf(players, func(p protocol.Player) string { return p.Label }))
	wantPlacings(t, tables.Day, "1 "+cyrillic+" 3, 2 "+joined+" 2, 3 Sam 1")

	late := n.guest("Lee")
	call[protocol.Group](late, http.MethodPost, path+"/members", nil)
	want[0] += " (day’s best)"
	check("the track of ghosts", labelsOf(late.attempt().Ghosts, func(g protocol.Ghost) string { return g.Name }))
}

func labelsOf[T any](list []T, label func(T) string) (labels []string) {
	for _, each := range list {
		labels = append(labels, label(each))
	}
	return labels
}
