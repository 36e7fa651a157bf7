package server

import (
	"fmt"
	"net/http"
	"slices"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const merges = "/api/me/merges"

// absorb merges another guest in, as a program with both tokens does.
func (v visitor) absorb(other visitor) protocol.Merged {
	v.t.Helper()
	return call[protocol.Merged](v, http.MethodPost, merges, protocol.Merge{Token: other.Guest.Token})
}

func (v visitor) offers() []protocol.MergeOffer {
	v.t.Helper()
	return call[protocol.MergeOffers](v, http.MethodGet, merges, nil).Offers
}

func (v visitor) foundGroup(name string, members ...visitor) (path string) {
	v.t.Helper()
	path = "/api/daily/groups/" + call[protocol.Group](v, http.MethodPost, "/api/daily/groups", protocol.Naming{Name: name}).ID
	for _, member := range members {
		call[protocol.Group](member, http.MethodPost, path+"/members", nil)
	}
	return path
}

func (v visitor) gameCount() int {
	v.t.Helper()
	return len(call[protocol.Games](v, http.MethodGet, "/api/me/games", nil).Games)
}

// become signs a browser in as a guest, by a link.
func (b browser) become(n *node, v visitor) visitor {
	b.t.Helper()
	call[protocol.Guest](b.at(n), http.MethodPost, "/api/transfers", call[protocol.Transfer](v, http.MethodPost, "/api/me/transfers", nil))
	return b.at(n)
}

// ownGuest makes a browser a new guest, and returns them with the very token that the browser has.
func (b browser) ownGuest(n *node, name string) visitor {
	v := n.anyone()
	v.Guest = b.register(n, name)
	return v
}

// ban has a host remove a guest from a new room, and returns its code.
func ban(host, guest visitor) string {
	code := host.create(protocol.Choices{}).Code
	hosting, seated := host.join(code), guest.join(code)
	hosting.send(protocol.Remove{Player: guest.Guest.ID})
	seated.closedWith(protocol.CloseLeft)
	return code
}

func (v visitor) admitted(code string) bool {
	v.t.Helper()
	return call[protocol.Admission](v, http.MethodGet, "/api/rooms/"+code+"/admission", nil).Refusal == nil
}

// until waits for something that a sweep of the jobs brings about.
func (s *site) until(what string, holds func() bool) {
	s.t.Helper()
	eventually(s.t, what, func() bool {
		s.advance(200 * time.Millisecond)
		return holds()
	})
}

func TestAMergeIsOfferedToTheBrowserThatHeldBothTokensAndBringsEverything(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		nodes := s.startSome(2)
		n, far, phone := nodes[0], nodes[len(nodes)-1], newBrowser(t)
		line := n.plantDaily(t, "2028-02-28", "2028-02-29")
		old, ann, ben := phone.ownGuest(n, "Old"), n.guest("Ann"), n.guest("Ben")
		club := old.foundGroup("Club", ben)
		s.enterDaily(old, line, 2)
		recovery := call[protocol.Recovery](old, http.MethodPost, "/api/me/recovery", nil)
		lobby := old.at(far).join(old.create(protocol.Choices{}).Code)

		here := phone.become(n, ann)
		offers := phone.at(far).offers()
		want := protocol.MergeOffer{Player: old.Guest.ID, Name: "Old", NameAfter: "Ann", Games: 1, Days: 1, Streak: 1, Groups: []string{"Club"}, Recovery: true}
		if fmt.Sprint(offers) != fmt.Sprint([]protocol.MergeOffer{want}) || len(ann.offers()) != 0 {
			t.Fatalf("the browser is offered %+v, and Ann's other device %+v", offers, ann.offers())
		}
		accept := protocol.Merge{Player: old.Guest.ID}
		wantRefusal(t, ann.failing(http.MethodPost, merges, accept), protocol.NotFound)
		wantRefusal(t, ann.failing(http.MethodPost, merges, protocol.Merge{Token: old.Guest.ID + ".WRONG"}), protocol.Forbidden)
		wantRefusal(t, ann.failing(http.MethodPost, merges, protocol.Merge{Token: ann.Guest.Token}), protocol.BadRequest)
		wantRefusal(t, ann.failing(http.MethodPost, merges, nil), protocol.BadRequest)
		for range 2 {
			if merged := call[protocol.Merged](here, http.MethodPost, merges, accept); !merged.Finished || !slices.Equal(merged.Aliases, []string{old.Guest.ID}) {
				t.Fatalf("the merge gave %+v", merged)
			}
		}

		lobby.closedWith(protocol.CloseRefused)
		wantRefusal(t, old.failing(http.MethodGet, "/api/me", nil), protocol.Unauthorized)
		wantRefusal(t, n.anyone().failing(http.MethodPost, "/api/recoveries", recovery), protocol.NotFound)
		if back := ann.join(lobby.room.Code).room; back.Host != old.Guest.ID || len(back.Players) != 1 || back.Players[0].Name != "Ann" {
			t.Errorf("the guest's room is now %+v", back)
		}
		tables := call[protocol.GroupTables](ann, http.MethodGet, club, nil)
		if wantPlacings(t, tables.Day, "1 Ann 2"); tables.Founder != ann.Guest.ID || tables.Size != 2 || ann.gameCount() != 1 || len(here.offers()) != 0 {
			t.Errorf("Ann has %d games, the offers %+v and the group %+v", ann.gameCount(), here.offers(), tables.Group)
		}

		s.setClock("2028-02-29 12:00:00")
		s.enterDaily(ann, line, 1)
		if calendar := call[protocol.Calendar](ann, http.MethodGet, "/api/daily/calendar", nil); calendar.Streak != 2 {
			t.Errorf("the calendar is %+v", calendar)
		}
		for _, id := range []string{old.Guest.ID, ann.Guest.ID} {
			run := call[protocol.Replay](ben, http.MethodGet, "/api/daily/runs/"+id+"?date=2028-02-28", nil)
			if row := run.Room.Standings[0]; row.Player != ann.Guest.ID || row.Name != "Ann" || run.Games[0].Player != row.Player {
				t.Errorf("the run is %+v", row)
			}
		}
	})
}

func TestAnUnansweredOfferFollowsTheBrowserUntilEitherTokenEnds(t *testing.T) {
	t.Parallel()
	n, phone := embedded(t).start(), newBrowser(t)
	first, second, ann := phone.ownGuest(n, "First"), n.guest("Second"), n.guest("Ann")
	first.foundGroup("One")
	second.foundGroup("Two")
	names := func(v visitor) (text string) {
		for _, offer := range v.offers() {
			text += fmt.Sprintf("%s+%d ", offer.Name, offer.OtherDevices)
		}
		return text
	}
	for _, step := range []struct {
		as   visitor
		want string
	}{{second, "First+0 "}, {ann, "First+0 Second+1 "}, {ann, "First+0 Second+1 "}} {
		if got := names(phone.become(n, step.as)); got != step.want {
			t.Fatalf("as %s the offers are %q, want %q", step.as.Guest.Name, got, step.want)
		}
	}
	for _, device := range call[protocol.Account](second, http.MethodGet, "/api/me/account", nil).Devices[1:] {
		call[[]byte](second, http.MethodDelete, "/api/me/devices/"+device.ID, nil)
	}
	here := phone.at(n)
	wantRefusal(t, here.failing(http.MethodPost, merges, protocol.Merge{Player: second.Guest.ID}), protocol.NotFound)
	if left := call[protocol.MergeOffers](here, http.MethodDelete, merges+"/"+first.Guest.ID, nil); len(left.Offers) != 0 {
		t.Errorf("after declining, the offers are %+v", left)
	}
	wantRefusal(t, here.failing(http.MethodPost, merges, protocol.Merge{Player: first.Guest.ID}), protocol.NotFound)

	// A cookie that only names a guest proves nothing.
	other := newBrowser(t)
	other.setShared(second.Guest.ID + ".WRONG")
	if got := names(other.become(n, ann)); got != "" {
		t.Errorf("a wrong token is offered %q", got)
	}
}

func TestBansRemovalsAndStruckNamesAreNotShed(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.OperatorToken = tourToken })
	host, operator := n.guest("Host"), n.anyone()
	operator.Guest.Token = tourToken
	for way, leave := range map[string]func(phone browser, old, next visitor){
		"merging": func(_ browser, old, next visitor) { next.absorb(old) },
		"merging twice": func(_ browser, old, next visitor) {
			between := n.guest("Between")
			between.absorb(old)
			next.absorb(between)
		},
		"having nothing to bring": func(phone browser, _, next visitor) {
			if offers := phone.become(n, next).offers(); len(offers) != 0 {
				t.Errorf("an empty guest is offered: %+v", offers)
			}
		},
		"declining": func(phone browser, old, next visitor) {
			old.foundGroup("Own")
			call[protocol.MergeOffers](phone.become(n, next), http.MethodDelete, merges+"/"+old.Guest.ID, nil)
		},
	} {
		phone, next := newBrowser(t), n.guest("Next")
		old := phone.ownGuest(n, "Rude")
		code, club := ban(host, old), host.foundGroup("Club", old)
		call[protocol.GroupList](host, http.MethodDelete, club+"/members/"+old.Guest.ID, nil)
		call[protocol.Struck](operator, http.MethodPost, "/api/operator/strikes", protocol.Strike{Player: old.Guest.ID, Name: true})

		leave(phone, old, next)
		if _, err := next.Dial(t.Context(), code); err == nil || next.admitted(code) {
			t.Errorf("%s sheds a ban", way)
		}
		wantRefusal(t, next.failing(http.MethodPost, club+"/members", nil), protocol.Forbidden)
		wantRefusal(t, next.failing(http.MethodPatch, "/api/me", protocol.Naming{Name: "Rude"}), protocol.Forbidden)
		if own := call[protocol.GroupTables](next, http.MethodGet, club, nil).Removed; len(own) != 1 || own[0].Player != next.Guest.ID {
			t.Errorf("after %s, the group's page tells of %+v", way, own)
		}
		removed := call[protocol.GroupTables](host, http.MethodGet, club, nil).Removed
		call[protocol.Group](host, http.MethodDelete, club+"/removed/"+removed[0].Player, nil)
		call[protocol.Group](next, http.MethodPost, club+"/members", nil)
	}

	// A guest who lives on elsewhere may be someone else, at a shared computer. And no host bans themselves.
	shared, sister := newBrowser(t), n.guest("Sister")
	brother := n.guest("Brother")
	code := ban(host, brother)
	shared.become(n, brother)
	shared.become(n, sister)
	if host.absorb(brother); !sister.admitted(code) || !host.admitted(code) {
		t.Errorf("the sister is admitted: %t, and the host: %t", sister.admitted(code), host.admitted(code))
	}
}

func TestAMergeGivesNoSecondAttemptAndOpensNoSealedDeal(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-29 12:00:00")
		n := s.start()
		line := n.plantDaily(t, "2028-02-29")
		old, ann, fresh := n.guest("Old"), n.guest("Ann"), n.guest("Fresh")
		first := s.beginAttempt(old)
		rest := first.playUntil(line, 1)
		later := s.enterDaily(ann, line, 5)
		ann.absorb(old)
		fresh.absorb(ann)

		if again, day := fresh.attempt(), fresh.daily(""); again.Code != first.room.Code || !day.Attempt.Running || day.Attempt.Code != again.Code {
			t.Fatalf("the attempt is %s, and the page has %+v; want %s", again.Code, day.Attempt, first.room.Code)
		}
		wantRefusal(t, fresh.failing(http.MethodPost, "/api/daily/practice", nil), protocol.Sealed)
		carryOn := protocol.NewRoom{CarryOn: &protocol.Run{Code: later.WatchCode, Race: 1}}
		wantRefusal(t, fresh.failing(http.MethodPost, "/api/rooms", carryOn), protocol.Sealed)

		resumed := fresh.join(first.room.Code)
		resumed.playUntil(rest, 1)
		resumed.giveUp()
		wantPlacings(t, fresh.daily("").Leaderboard, "1 Fresh 2")
		if again := fresh.attempt(); again.Code != first.room.Code || again.Seed != "" {
			t.Errorf("once it is over, the attempt is %+v", again)
		}
		if on := call[protocol.Room](fresh, http.MethodPost, "/api/rooms", carryOn); on.Seed != "" || on.Host != fresh.Guest.ID {
			t.Errorf("carrying on gives %+v", on)
		}
		s.until("the late result is listed", func() bool { return fresh.gameCount() == 2 })
		wantPlacings(t, fresh.daily("").Leaderboard, "1 Fresh 2")
	})
}

func TestARaceInWhichBothIDsPlayedKeepsBothRows(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		old, ann := n.guest("Old"), n.guest("Ann")
		room := ann.create(protocol.Choices{Seed: new(easySeed.String())})
		own, other := ann.join(room.Code), old.join(room.Code)
		startRace(own, other)
		other.play("draw draw")
		own.play("draw")
		ann.absorb(old)
		// Nothing but the result's own arrival is left to move it.
		s.until("the merge's job is over", func() bool {
			return len(must(n.store.Read(t.Context(), "merge/"+old.Guest.ID+"/"+ann.Guest.ID))(t)) == 0
		})
		own.send(protocol.Resign{})
		own.until(func(r protocol.Room) bool { return in(r, ann).Outcome != "" })
		if rows := ann.join(room.Code).giveUp().Standings; len(rows) != 2 || rows[0].Player == rows[1].Player {
			t.Fatalf("the standings are %+v", rows)
		}
		s.until("both games are listed", func() bool { return ann.gameCount() == 2 })

		if races := call[protocol.RecentRaces](ann, http.MethodGet, "/api/me/races", nil).Races; len(races) != 2 || races[0].Result.Player == races[1].Result.Player {
			t.Errorf("the recent races are %+v", races)
		}
		for player, moves := range map[string]int{"": 1, old.Guest.ID: 2} {
			on := call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: room.WatchCode, Race: 1, Player: player}})
			if got := ann.join(on.Code).giveUp().Standings[0].Moves; got != moves {
				t.Errorf("the game of %q goes on from %d moves, want %d", player, got, moves)
			}
		}
	})
}

func TestDeletingAPersonDeletesTheGuestsMergedIntoThem(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		first, second, ann, ben := n.guest("First"), n.guest("Second"), n.guest("Ann"), n.guest("Ben")
		room := ben.create(protocol.Choices{Seed: new(easySeed.String())})
		own, other := ben.join(room.Code), first.join(room.Code)
		startRace(own, other)
		other.play("draw")
		other.send(protocol.Resign{})
		own.until(func(r protocol.Room) bool { return in(r, first).Outcome != "" })
		own.giveUp()
		solo := n.playSolo(t, second, 1)
		second.absorb(first)
		ann.absorb(second)
		s.until("both games are Ann's", func() bool { return ann.gameCount() == 2 })

		call[[]byte](ann, http.MethodDelete, "/api/me", nil)
		s.until("the jobs are over", func() bool { return len(n.names(store.KindLog, "merge/"))+len(n.names(store.KindLog, "erase/")) == 0 })
		if left := n.names(store.KindValue, "player/"); !slices.Equal(left, []string{"player/" + ben.Guest.ID}) {
			t.Errorf("the guests left are %v", left)
		}
		wantRefusal(t, ben.failing(http.MethodGet, "/api/rooms/"+solo.WatchCode+"/races/1", nil), protocol.NotFound)
		rows := call[protocol.Room](ben, http.MethodGet, "/api/rooms/"+room.WatchCode+"/races/1", nil).Standings
		if len(rows) != 2 || !slices.ContainsFunc(rows, func(row protocol.Standing) bool { return row.Name == "A former player" }) {
			t.Errorf("the shared race has %+v", rows)
		}
	})
}
