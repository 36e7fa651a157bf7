package server

import (
	"fmt"
	"net/http"
	"path"
	"sync"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func (v visitor) foundClub(name string, members ...visitor) (id string) {
	v.t.Helper()
	return path.Base(v.foundGroup(name, members...))
}

func (v visitor) club(id string) protocol.Club {
	v.t.Helper()
	return call[protocol.Club](v, http.MethodGet, "/api/groups/"+id, nil)
}

func TestAReplacedLinkNeitherAdmitsNorShows(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 09:00:00")
		n := s.start()
		ann, ben, cat, dan := n.guest("Ann"), n.guest("Ben"), n.guest("Cat"), n.guest("Dan")
		id := ann.foundClub("Club", ben, cat)
		club, old := "/api/groups/"+id, "/api/daily/groups/"+id
		season := "/api/seasons/" + call[protocol.Season](ann, http.MethodPost, club+"/seasons", protocol.SeasonTerms{Name: "Leap", From: "2028-02-28", To: "2028-02-29"}).ID
		if seen := call[protocol.SeasonTable](dan, http.MethodGet, season, nil); seen.Group != nil {
			t.Error("a season's link gave away the group's")
		}
		wantRefusal(t, ben.failing(http.MethodPost, club+"/invitation", nil), protocol.Forbidden)
		call[protocol.GroupList](ann, http.MethodDelete, old+"/members/"+cat.Guest.ID, nil)
		first := call[protocol.Club](ann, http.MethodPost, club+"/invitation", nil).Invitation
		call[protocol.Club](ann, http.MethodPost, club+"/invitation", nil)
		link := "?invite=" + ben.club(id).Invitation

		for _, read := range []string{old, club, club + "/events", club + "/seasons", season} {
			for _, outsider := range []visitor{n.anyone(), cat, dan} {
				wantRefusal(t, outsider.failing(http.MethodGet, read, nil), protocol.Forbidden)
				wantRefusal(t, outsider.failing(http.MethodGet, read+"?invite="+first, nil), protocol.Forbidden)
			}
			call[[]byte](ben, http.MethodGet, read, nil)
			call[[]byte](n.anyone(), http.MethodGet, read+link, nil)
		}
		wantRefusal(t, dan.failing(http.MethodPost, old+"/members", nil), protocol.Forbidden)
		wantRefusal(t, dan.failing(http.MethodPost, old+"/members?invite="+first, nil), protocol.Forbidden)
		wantRefusal(t, cat.failing(http.MethodPost, old+"/members"+link, nil), protocol.Forbidden)
		call[protocol.Group](ben, http.MethodPost, old+"/members", nil)
		if size := call[protocol.Group](dan, http.MethodPost, old+"/members"+link, nil).Size; size != 3 {
			t.Errorf("the group has %d members", size)
		}
	})
}

func TestOrganisersRunAGroupAndTheFounderChoosesThem(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann, ben, cat, dan := n.guest("Ann"), n.guest("Ben"), n.guest("Cat"), n.guest("Dan")
	id := ann.foundClub("Club", ben, cat, dan)
	role := func(v visitor) string { return "/api/groups/" + id + "/organisers/" + v.Guest.ID }
	place := func(v visitor) string { return "/api/daily/groups/" + id + "/members/" + v.Guest.ID }
	wantOrganisers := func(want string) {
		t.Helper()
		var names []string
		for _, member := range cat.club(id).Members {
			if member.Organiser {
				names = append(names, member.Name)
			}
		}
		if got := fmt.Sprint(names); got != want {
			t.Errorf("the organisers are %s, want %s", got, want)
		}
	}
	wantRefusal(t, ben.failing(http.MethodPost, role(ben), nil), protocol.Forbidden)
	wantRefusal(t, ben.failing(http.MethodPatch, "/api/groups/"+id, protocol.Naming{Name: "Mine"}), protocol.Forbidden)
	wantRefusal(t, ann.failing(http.MethodPost, role(n.guest("Stranger")), nil), protocol.NotFound)
	for _, v := range []visitor{ben, cat, cat} {
		call[protocol.Club](ann, http.MethodPost, role(v), nil)
	}
	wantOrganisers("[Ann Ben Cat]")
	for _, refused := range []string{place(ann), place(cat), role(ann), role(cat)} {
		wantRefusal(t, ben.failing(http.MethodDelete, refused, nil), protocol.Forbidden)
	}
	call[protocol.GroupList](ben, http.MethodDelete, place(dan), nil)
	if removed := cat.club(id).Removed; len(removed) != 1 || removed[0].Name != "Dan" {
		t.Errorf("an organiser is told that %v were removed", removed)
	}
	call[protocol.Group](cat, http.MethodDelete, "/api/daily/groups/"+id+"/removed/"+dan.Guest.ID, nil)

	call[protocol.GroupList](ben, http.MethodDelete, place(ben), nil)
	call[protocol.Group](ben, http.MethodPost, "/api/daily/groups/"+id+"/members", nil)
	wantOrganisers("[Ann Cat]")
	call[protocol.Club](cat, http.MethodDelete, role(cat), nil)
	wantOrganisers("[Ann]")
	call[protocol.GroupList](ann, http.MethodDelete, place(ann), nil)
	wantOrganisers("[Cat]")
}

func TestAChallengeIsRunAgainOnceHoweverManyTap(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		n := nodes[0]
		ann, ben, cat := n.guest("Ann"), n.guest("Ben").at(nodes[len(nodes)-1]), n.guest("Cat")
		id := ann.foundClub("Club", ben, cat)
		call[protocol.Club](ann, http.MethodPost, "/api/groups/"+id+"/organisers/"+ben.Guest.ID, nil)
		first := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Week 1", Deals: 3, Best: 2, Group: id, MembersOnly: true})
		wantRefusal(t, ann.failing(http.MethodPost, first.path+"/again", nil), protocol.WrongPhase)
		s.advance(25 * time.Hour)
		wantRefusal(t, cat.failing(http.MethodPost, first.path+"/again", nil), protocol.Forbidden)
		if again := ann.club(id).Again; again != first.id {
			t.Errorf("the page offers to run %q again", again)
		}

		var taps sync.WaitGroup
		answers := make([]protocol.Challenge, 8)
		for i := range answers {
			taps.Go(func() {
				if err := []visitor{ann, ben}[i%2].Call(t.Context(), http.MethodPost, first.path+"/again", nil, &answers[i]); err != nil {
					t.Error(err)
				}
			})
		}
		taps.Wait()
		club, closesAt := cat.club(id), first.seenBy(ann).ClosesAt+(7*24*time.Hour).Milliseconds()
		if len(club.Unfinished) != 1 || club.Again != "" {
			t.Fatalf("the group's page is %+v", club)
		}
		for _, c := range answers {
			if c.ID != club.Unfinished[0].ID || c.Name != "Week 2" || c.Deals != 3 || c.Best != 2 || !c.MembersOnly || c.ClosesAt != closesAt || c.Rounds[0].Commitment == first.seenBy(ann).Rounds[0].Commitment {
				t.Errorf("a tap was given %+v", c)
			}
		}

		second := answers[0].ID
		call[protocol.Challenge](ann, http.MethodPatch, "/api/challenges/"+second, protocol.Closing{Now: true})
		call[protocol.Club](ann, http.MethodDelete, "/api/groups/"+id+"/events/challenge/"+second, nil)
		if c := call[protocol.Challenge](ann, http.MethodPost, first.path+"/again", nil); c.ID != second || len(ann.club(id).Past.Events) != 1 {
			t.Errorf("after the second was taken off the page, a tap gives %s, and the past is %+v", c.ID, ann.club(id).Past)
		}
	})
}

func TestAMergeCountsInARunningSeasonWhichFinishesUnwatched(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 09:00:00")
		n := s.start()
		ann, ben, phone := n.guest("Ann"), n.guest("Ben"), n.guest("Phone")
		id := ann.foundClub("Club", ben)
		season := "/api/seasons/" + call[protocol.Season](ann, http.MethodPost, "/api/groups/"+id+"/seasons", protocol.SeasonTerms{Name: "Leap", From: "2028-02-28", To: "2028-02-29"}).ID
		table := func() (rows string) {
			for _, row := range call[protocol.SeasonTable](ann, http.MethodGet, season, nil).Table {
				rows += fmt.Sprint(row.Name, " ", row.Points, ";")
			}
			return rows
		}
		c := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Open", Deals: 1, Group: id})
		c.enter(ann, 1, 1)
		c.enter(phone, 1, 2)
		s.advance(25 * time.Hour)
		if got := table(); got != "Ann 0;" {
			t.Errorf("before the merge the table is %q", got)
		}
		ben.absorb(phone)
		eventually(t, "the merged guest's result is Ben's", func() bool { return table() == "Ben 100;Ann 0;" })
		call[protocol.Challenge](ann, http.MethodDelete, c.path+"/entries/"+ben.Guest.ID, nil)
		if got := table(); got != "Ann 100;" {
			t.Errorf("without Ben's entry the table is %q", got)
		}

		s.setClock("2028-03-01 00:00:01")
		eventually(t, "the season has finished", func() bool { return ann.club(id).Seasons.Seasons[0].Finished })
		if own := call[protocol.Export](ann, http.MethodGet, "/api/me/export", nil).Seasons; len(own) != 1 || own[0].Place != 1 {
			t.Errorf("Ann's export has %+v", own)
		}
	})
}
