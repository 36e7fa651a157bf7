package server

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func TestAChallengeScoresEachDealByTheFieldAndCountsTheBest(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		n, far := nodes[0], nodes[len(nodes)-1]
		ann, ben, cy := n.guest("Ann"), far.guest("=Ben"), n.guest("Cy")
		c := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Cup", Deals: 3, Best: 2})
		c.enter(ann, 1, 3)
		wantPoints(t, c.seenBy(far.anyone()), "1 Ann 1 100")
		c.enter(ben, 1, 0)
		if ghosts := c.enter(cy, 1, 0).Ghosts; len(ghosts) != 1 || ghosts[0].Name != "Ann" {
			t.Errorf("the ghosts are %+v", ghosts)
		}
		if level := c.seenBy(ben).Table[1:]; level[0].Place != 2 || level[1].Place != 2 || level[0].Points != 25 {
			t.Errorf("the two with nothing home are %+v", level)
		}
		c.enter(ann, 2, 1)
		c.enter(ben, 2, 2)
		c.enter(ann, 3, 1)
		seen := c.seenBy(cy)
		wantPoints(t, seen, "1 Ann 3 200, 2 =Ben 2 125, 3 Cy 1 25")
		if dropped := seen.Table[0].Results[1]; !dropped.Dropped || seen.You.Place != 3 || seen.Rounds[1].Played != 2 || seen.Manages {
			t.Errorf("Cy sees %+v", seen)
		}
		wantPoints(t, call[protocol.Challenge](cy, http.MethodGet, strings.Replace(c.path, c.id, strings.ToUpper(c.id), 1)+"?offset=1&limit=1", nil), "2 =Ben 2 125")

		rows := must(csv.NewReader(strings.NewReader(string(call[[]byte](n.anyone(), http.MethodGet, c.path+"/table.csv", nil)))).ReadAll())(t)
		if want := []string{"2", "'=Ben", "2", "125", ben.Guest.ID, "0", "0", "25", "2", fmt.Sprint(seen.Table[1].Results[1].ElapsedMs), "100", "", "", ""}; len(rows) != 4 || !slices.Equal(rows[2], want) {
			t.Errorf("the CSV is %q", rows)
		}
		if own := call[protocol.OwnChallenges](ben, http.MethodGet, "/api/challenges", nil).Challenges; len(own) != 1 || own[0].Begun != 2 || own[0].Made {
			t.Errorf("Ben's challenges are %+v", own)
		}
		s.until("the games are listed", func() bool { return len(ann.games("?kind=challenge").Games) == 3 })
	})
}

func TestAChallengesDealIsProvenOnceAndGivesOneAttemptEvenAfterItsRoomHasExpired(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	n := s.start(func(c *Config) { c.searchSeed, c.Retention = func() engine.Seed { return 10 }, 72*time.Hour })
	ann := n.guest("Ann")
	made := call[protocol.Challenge](ann, http.MethodPost, "/api/challenges", protocol.NewChallenge{Name: "Long", Deals: 2, ClosesAt: s.now().AddDate(0, 0, 90).UnixMilli()})
	c := plantedChallenge{site: s, id: made.ID, path: "/api/challenges/" + made.ID}
	rooms := make([]protocol.Room, 4)
	var askers sync.WaitGroup
	for i := range rooms {
		askers.Go(func() {
			for ann.Call(t.Context(), http.MethodPost, c.attempts(2), nil, &rooms[i]) != nil && t.Context().Err() == nil {
				time.Sleep(50 * time.Millisecond)
			}
		})
	}
	askers.Wait()
	first := c.enter(ann, 2, 0)
	for _, r := range rooms {
		if r.Code != first.Code || !*r.Proven || r.Settings.Preset != protocol.Strict || *r.Challenge != (protocol.ChallengePart{ID: c.id, Deal: 2}) {
			t.Fatalf("got the attempt %+v beside %+v", r, first)
		}
	}
	n.awaitAllSaved()
	s.advance(91 * 24 * time.Hour / 2)
	s.until("the room has expired", func() bool { return ann.failing(http.MethodGet, "/api/rooms/"+first.Code, nil) != nil })
	wantRefusal(t, ann.failing(http.MethodPost, c.attempts(2), nil), protocol.WrongPhase)

	s.advance(91 * 24 * time.Hour / 2)
	deal := c.seenBy(ann).Rounds[1]
	if deal.Seed != "10" || (race.Deal{Seed: 10, Salt: deal.Salt}).Commitment() != first.Commitment || deal.Attempt == nil {
		t.Errorf("at the end the deal is %+v", deal)
	}
	call[protocol.Replay](ann, http.MethodGet, c.path+"/deals/2/runs/"+ann.Guest.ID, nil)
}

func TestAChallengeWaitsForItsLastAttemptThoughEveryServerIsDownAtTheClosing(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann, ben, late := n.guest("Ann"), n.guest("Ben"), n.guest("Late")
		c := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Cup", Deals: 2, ClosesAt: s.now().Add(time.Minute).UnixMilli()})
		c.enter(ann, 1, 1)
		across := c.begin(ben, 1)
		rest := across.playUntil(c.line, 1)
		n.stop()
		s.advance(2 * time.Minute)
		n = s.start()
		ann, ben = ann.at(n), ben.at(n)

		wantRefusal(t, late.at(n).failing(http.MethodPost, c.attempts(1), nil), protocol.WrongPhase)
		wantRefusal(t, ann.failing(http.MethodPatch, c.path, protocol.Closing{ClosesAt: s.now().Add(time.Hour).UnixMilli()}), protocol.WrongPhase)
		if seen := c.seenBy(ben); seen.Over || seen.Rounds[0].Seed != "" || !seen.Rounds[0].Attempt.Running {
			t.Fatalf("with an attempt under way, the challenge is %+v", seen)
		}
		c.begin(ben, 1).playUntil(rest, 1)
		s.advance(30 * time.Minute)
		s.until("it is over", func() bool { return c.seenBy(n.anyone()).Over })
		wantPoints(t, c.seenBy(n.anyone()), "1 Ben 1 100, 2 Ann 1 0")
	})
}

func TestOnlyItsMakerExtendsAChallengeClosesItOrRemovesAnEntry(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	ann, ben, cy := n.guest("Ann"), n.guest("Ben"), n.guest("Cy")
	c := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Cup", Deals: 2})
	inDays := func(days int) protocol.Closing {
		return protocol.Closing{ClosesAt: s.now().AddDate(0, 0, days).UnixMilli()}
	}
	attempt := c.enter(ann, 1, 1)
	c.enter(ben, 1, 2)
	running := c.begin(cy, 1)
	wantRefusal(t, ben.failing(http.MethodPatch, c.path, inDays(2)), protocol.Forbidden)
	wantRefusal(t, ben.failing(http.MethodDelete, c.path+"/entries/"+ann.Guest.ID, nil), protocol.Forbidden)
	wantRefusal(t, ann.failing(http.MethodDelete, c.path+"/entries/"+n.guest("Nobody").Guest.ID, nil), protocol.NotFound)

	call[protocol.Challenge](ann, http.MethodDelete, c.path+"/entries/"+cy.Guest.ID, nil)
	running.playUntil(c.line, 3)
	running.giveUp()
	wantRefusal(t, cy.failing(http.MethodPost, c.attempts(2), nil), protocol.Forbidden)
	wantPoints(t, c.seenBy(cy), "1 Ben 1 100, 2 Ann 1 0")

	// The attempts that were made before an extension stay sealed for the whole of it.
	call[protocol.Challenge](ann, http.MethodPatch, c.path, inDays(90))
	wantRefusal(t, ann.failing(http.MethodPatch, c.path, inDays(89)), protocol.BadRequest)
	wantRefusal(t, ann.failing(http.MethodPatch, c.path, inDays(91)), protocol.BadRequest)
	s.advance(89 * 24 * time.Hour)
	call[protocol.Challenge](ann, http.MethodPatch, c.path, inDays(90))
	s.advance(89 * 24 * time.Hour)
	wantRefusal(t, ann.failing(http.MethodPatch, c.path, inDays(3)), protocol.BadRequest)
	replay := "/api/rooms/" + attempt.WatchCode + "/races/1/replay"
	wantRefusal(t, ann.failing(http.MethodGet, replay, nil), protocol.Sealed)

	for range 2 {
		if closed := call[protocol.Challenge](ann, http.MethodPatch, c.path, protocol.Closing{Now: true}); !closed.Over {
			t.Fatalf("closed with nothing under way, it is %+v", closed)
		}
	}
	call[protocol.Replay](n.anyone(), http.MethodGet, replay, nil)
	wantPoints(t, call[protocol.Challenge](ann, http.MethodDelete, c.path+"/entries/"+ben.Guest.ID, nil), "1 Ann 1 100")
}

func TestBadChallengesAreRefusedWithTheirCauseAndTheOpenOnesAreLimited(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start(limit("challenge-deals-per-player", 60), func(c *Config) { c.searchSeed = func() engine.Seed { return 10 } })
	ann, tomorrow := n.guest("Ann"), s.now().AddDate(0, 0, 1).UnixMilli()
	for cause, asked := range map[string]protocol.NewChallenge{
		"name":              {Deals: 1, ClosesAt: tomorrow},
		"1 to 20 deals":     {Name: "Cup", Deals: 21, ClosesAt: tomorrow},
		"from 1 to 2":       {Name: "Cup", Deals: 2, Best: 3, ClosesAt: tomorrow},
		"Unix milliseconds": {Name: "Cup", Deals: 1, ClosesAt: tomorrow / 1000},
		"has passed":        {Name: "Cup", Deals: 1, ClosesAt: s.now().UnixMilli() - 5000},
		"90 days":           {Name: "Cup", Deals: 1, ClosesAt: s.now().AddDate(0, 0, 91).UnixMilli()},
		"named variants":    {Name: "Cup", Deals: 1, ClosesAt: tomorrow, Variant: "custom"},
		"group's":           {Name: "Cup", Deals: 1, ClosesAt: tomorrow, MembersOnly: true},
	} {
		err := ann.failing(http.MethodPost, "/api/challenges", asked)
		if wantRefusal(t, err, protocol.BadRequest); !strings.Contains(err.Error(), cause) {
			t.Errorf("%+v is refused with %q, which doesn't say %q", asked, err, cause)
		}
	}
	var last plantedChallenge
	for range protocol.MaxOpenChallenges {
		last = s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Cup", Deals: 1})
	}
	wantRefusal(t, ann.failing(http.MethodPost, last.attempts(2), nil), protocol.NotFound)
	wantRefusal(t, ann.failing(http.MethodGet, last.path+"x", nil), protocol.NotFound)
	long := protocol.NewChallenge{Name: "Cup", Deals: 20, ClosesAt: tomorrow}
	wantRefusal(t, ann.failing(http.MethodPost, "/api/challenges", long), protocol.RoomFull)
	for range 2 {
		call[protocol.Challenge](ann, http.MethodPatch, last.path, protocol.Closing{Now: true})
		last = s.makeChallenge(n, ann, long)
	}
	wantRefusal(t, ann.failing(http.MethodPost, "/api/challenges", long), protocol.RateLimited)
}

func TestAGroupsChallengeIsItsOrganisersAndCanBeForMembersOnly(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	ann, ben, stranger := n.guest("Ann"), n.guest("Ben"), n.guest("Stranger")
	group := strings.TrimPrefix(ann.foundGroup("Club", ben), "/api/daily/groups/")
	asked := protocol.NewChallenge{Name: "Cup", Deals: 1, ClosesAt: s.now().Add(time.Hour).UnixMilli(), Group: group, MembersOnly: true}
	wantRefusal(t, ben.failing(http.MethodPost, "/api/challenges", asked), protocol.Forbidden)
	c := s.makeChallenge(n, ann, asked)
	c.enter(ben, 1, 1)
	wantRefusal(t, stranger.failing(http.MethodPost, c.attempts(1), nil), protocol.Forbidden)
	if inside, outside := c.seenBy(ben), c.seenBy(stranger); inside.Group != group || inside.Refusal != nil || outside.Group != "" || outside.Refusal == nil {
		t.Errorf("a member sees %+v, and a stranger %+v", inside, outside)
	}
}

func TestMergingAndDeletingPlayersLeavesAChallengesTableTrue(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		old, ann, ben := n.guest("Oldname"), n.guest("Annabel"), n.guest("Ben")
		c := s.makeChallenge(n, old, protocol.NewChallenge{Name: "Oldname’s cup", Deals: 2})
		c.enter(old, 1, 1)
		c.enter(ann, 1, 3)
		c.enter(ben, 1, 2)
		c.enter(old, 2, 1)
		ann.absorb(old)
		if again := call[protocol.Room](ann, http.MethodPost, c.attempts(2), nil); again.Phase != protocol.Finished {
			t.Errorf("a merge gives another attempt: %+v", again)
		}
		if seen := c.seenBy(ann); !seen.Manages || seen.You.Played != 2 || seen.You.Results[0].Home != 1 || seen.Entrants != 2 {
			t.Fatalf("after the merge Ann sees %+v", seen)
		}
		s.until("her games are listed", func() bool { return ann.gameCount() == 3 })
		export := call[protocol.Export](ann, http.MethodGet, exportPath, nil)
		if own := export.Challenges; len(own) != 1 || !own[0].Made || len(own[0].Results) != 2 || !export.Games[0].Sealed || export.Games[0].Record != "" {
			t.Errorf("the export has %+v and %+v", own, export.Games)
		}

		c.enter(ben, 2, 0)
		call[[]byte](ann, http.MethodDelete, "/api/me", nil)
		if name := c.seenBy(ben).Name; name != "A former player’s cup" {
			t.Errorf("the challenge is called %q", name)
		}
		s.until("the store has let go of her", func() bool {
			return !slices.ContainsFunc(n.holders("Oldname", "Annabel"), func(item store.Item) bool { return item.Keep == 0 })
		})
		if table := c.seenBy(ben).Table; len(table) != 2 || table[0].Points != 100 || table[1].Points != 100 || table[0].Name+table[1].Name == "BenAnnabel" {
			t.Errorf("the table is now %+v", table)
		}
	})
}

func TestAFinalTableHasTheAttemptOfAPlayerWhoWasDeletedDuringIt(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	c := s.makeChallenge(n, ann, protocol.NewChallenge{Name: "Cup", Deals: 1})
	c.enter(ann, 1, 1)
	// He is dealt in but never connects, so nothing loads his room after the restart.
	call[protocol.Room](ben, http.MethodPost, c.attempts(1), nil)
	s.advance(2 * time.Minute)
	n.anyone().room(c.seenBy(ben).Rounds[0].Attempt.Code)
	n.stop()
	n = s.start()
	ann, ben = ann.at(n), ben.at(n)
	call[[]byte](ben, http.MethodDelete, "/api/me", nil)
	eventually(t, "he is erased", func() bool { return n.pendingJobs() == 0 })
	seen := call[protocol.Challenge](ann, http.MethodPatch, c.path, protocol.Closing{Now: true})
	if !seen.Over {
		s.advance(30 * time.Minute)
		eventually(t, "it is over", func() bool { seen = c.seenBy(ann); return seen.Over })
	}
	wantPoints(t, seen, "1 Ann 1 100, 2 A former player 1 0")
	s.until("nothing leads to his room", func() bool { return len(n.names(store.KindValue, "challenge/"+c.id+"/1/attempt/"+ben.Guest.ID)) == 0 })
}
