package server

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/night"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/points"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// book makes a night with no countdown, on deals that need no proving.
func (s *site) book(host visitor, in time.Duration, asked protocol.NewNight) protocol.Night {
	s.t.Helper()
	asked.StartsAt, asked.CountdownSeconds, asked.Proven = s.now().Add(in).UnixMilli(), new(0), new(false)
	if asked.Name == "" {
		asked.Name = "Friday"
	}
	return call[protocol.Night](host, http.MethodPost, "/api/nights", asked)
}

func (v visitor) night(code string) protocol.Night {
	v.t.Helper()
	return call[protocol.Night](v, http.MethodGet, "/api/nights/"+code, nil)
}

// nights reads what a server has stored about nights, without its rooms.
func (s *site) nights(n *node) *night.Nights {
	now := func() int64 { return s.now().UnixMilli() }
	return &night.Nights{Store: n.store, Guests: player.Guests{Store: n.store, Now: now}, Now: now}
}

func (s *site) storedAsOver(n *node, id string) bool {
	return must(s.nights(n).Event(s.t.Context(), id))(s.t).Over
}

// drawRound has everyone play a round in which nobody gets a card home, so that all are level.
func drawRound(round int, tabs ...*tab) {
	for _, b := range tabs {
		b.until(func(r protocol.Room) bool { return r.Race == round && r.Phase == protocol.Racing })
		b.send(protocol.Resign{})
	}
	for _, b := range tabs {
		b.phase(protocol.Finished)
	}
}

func wantTable(t *testing.T, got protocol.Night, want string) {
	t.Helper()
	var rows []string
	for _, row := range got.Table {
		rows = append(rows, fmt.Sprint(row.Place, " ", row.Label, " ", row.Points, " ", row.Scores))
	}
	if table := strings.Join(rows, ", "); table != want {
		t.Fatalf("the table is %q, want %q", table, want)
	}
}

func TestANightGoesOnThroughRestartsAndItsTableFollowsMergesAndDeletions(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n, ctx := s.start(), t.Context()
		host, ann, ben, phone := n.guest("Host"), n.guest("Ann"), n.guest("Ben"), n.guest("Phone")
		booked := s.book(host, time.Hour, protocol.NewNight{Rounds: 2})
		restart := func(away time.Duration) {
			n.stop()
			s.advance(away)
			n = s.start()
			host, ann, ben, phone = host.at(n), ann.at(n), ben.at(n), phone.at(n)
		}
		coming := func(v visitor) []protocol.Listing { return must(s.nights(n).Coming(ctx, v.Guest.ID))(t) }

		ann.join(booked.Code)
		leaver := ben.join(booked.Code)
		eventually(t, "the night is coming for those with seats", func() bool { return len(coming(ann))+len(coming(ben))+len(coming(phone)) == 2 })
		if got := ann.night(booked.ID); got.Code != booked.Code || got.Seated != 3 || phone.night(booked.ID).Code != "" {
			t.Errorf("someone with a seat is told %+v, and someone without %+v", got, phone.night(booked.ID))
		}
		leaver.send(protocol.Leave{})
		eventually(t, "it isn't coming for one who left", func() bool { return len(coming(ben)) == 0 })

		restart(59 * time.Minute)
		a, b := ann.join(booked.Code), ben.join(booked.Code)
		s.advance(time.Minute)
		drawRound(1, a, b)
		wantTable(t, n.anyone().night(booked.ID), "1 Ann 50 [{1 50}], 1 Ben 50 [{1 50}]")

		restart(30 * time.Second)
		a, b = ann.join(booked.Code), ben.join(booked.Code)
		p := phone.join(booked.Code)
		if want := a.room.EndsAt + 60_000; a.room.Night.NextRoundAt != want {
			t.Errorf("after a restart the break ends at %d, want %d", a.room.Night.NextRoundAt, want)
		}
		b.send(protocol.Leave{})
		b.closedWith(protocol.CloseLeft)
		s.advance(30 * time.Second)
		drawRound(2, a, p)
		eventually(t, "the final table is stored", func() bool { return s.storedAsOver(n, booked.ID) })
		wantTable(t, n.anyone().night(booked.ID), "1 Ann 100 [{1 50} {2 50}], 2 Ben 50 [{1 50}], 2 Phone 50 [{2 50}]")
		shares := must(s.nights(n).Shares(ctx, booked.ID, []string{host.Guest.ID, ann.Guest.ID, ben.Guest.ID}))(t)
		if len(shares) != 2 || shares[ann.Guest.ID] != points.Full || shares[ben.Guest.ID] != points.Full/4 || len(coming(ann)) != 0 {
			t.Errorf("the shares are %v, and %v is coming", shares, coming(ann))
		}

		ben.absorb(phone)
		wantTable(t, n.anyone().night(booked.ID), "1 Ann 100 [{1 50} {2 50}], 1 Ben 100 [{1 50} {2 50}]")
		if event := must(s.nights(n).Event(ctx, booked.ID))(t); !event.Over || event.Entrants != 2 || len(event.Winners) != 2 {
			t.Errorf("the night is listed as %+v", event)
		}
		if own := call[protocol.Export](ben, http.MethodGet, "/api/me/export", nil).Nights; len(own) != 1 || own[0].Row.Points != 100 {
			t.Errorf("Ben's export has %+v", own)
		}
		call[protocol.Deleted](ben, http.MethodDelete, "/api/me", nil)
		eventually(t, "nothing leads from Ben to the night", func() bool {
			lists := must(n.store.Summarize(ctx, []string{"nights/played/" + ben.Guest.ID, "nights/played/" + phone.Guest.ID}))(t)
			return lists[0].Size+lists[1].Size == 0
		})
		wantTable(t, n.anyone().night(booked.ID), "1 Ann 100 [{1 50} {2 50}], 1 A former player 100 [{1 50} {2 50}]")
	})
}

func TestANightOutlastsTheRetentionBeforeItsTimeAndItsPageAfterwards(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	s := expiring(t)
	n := s.start(func(c *Config) { c.Retention, c.KeepResults = 2*day, KeepForever })
	ann, ben := n.guest("Ann"), n.guest("Ben")
	booked, forgotten := s.book(ann, 90*day, protocol.NewNight{Rounds: 1}), s.book(ann, day, protocol.NewNight{Rounds: 1})
	n.stop()
	s.advance(90*day - time.Minute)
	n = s.start(func(c *Config) { c.Retention, c.KeepResults = 2*day, KeepForever })
	ann, ben = ann.at(n), ben.at(n)
	if got := ann.night(forgotten.ID); got.EndedAt == 0 || got.Code != "" {
		t.Errorf("a night whose room expired while no server ran is %+v", got)
	}

	n.anyone().room(booked.ID)
	a, b := ann.join(booked.Code), ben.join(booked.Code)
	s.advance(time.Minute)
	drawRound(1, a, b)
	eventually(t, "the final table is stored", func() bool { return s.storedAsOver(n, booked.ID) })
	n.stop()
	s.advance(100 * day)
	anyone := s.start().anyone()
	wantRefusal(t, anyone.failing(http.MethodGet, "/api/rooms/"+booked.Code, nil), protocol.NotFound)
	wantTable(t, anyone.night(booked.ID), "1 Ann 50 [{1 50}], 1 Ben 50 [{1 50}]")
	if round := call[protocol.Room](anyone, http.MethodGet, "/api/rooms/"+booked.ID+"/races/1", nil); round.Night.Rounds != 1 {
		t.Errorf("the round belongs to %+v", round.Night)
	}
}

func TestANightThatIsPutOffKeepsItsLinksAndItsPlaceInLists(t *testing.T) {
	t.Parallel()
	const day = 24 * time.Hour
	s, brief := expiring(t), func(c *Config) { c.Retention = 2 * day }
	n := s.start(brief)
	ann := n.guest("Ann")
	moved, other := s.book(ann, time.Hour, protocol.NewNight{Rounds: 1}), s.book(ann, day, protocol.NewNight{Rounds: 1})
	startsAt := s.now().Add(80 * day).UnixMilli()
	ann.join(moved.Code).send(protocol.Reschedule{StartsAt: startsAt})
	eventually(t, "the other night comes first", func() bool {
		coming := must(s.nights(n).Coming(t.Context(), ann.Guest.ID))(t)
		return len(coming) == 2 && coming[0].ID == other.ID && coming[1].OpensAt == startsAt
	})
	eventually(t, "the move is stored", func() bool {
		_, last := foldToFinish(must(n.store.Read(t.Context(), "race/"+moved.Code+"/1"))(t))
		return len(last.Tasks(s.now().UnixMilli())) == 0
	})
	n.stop()
	s.advance(80*day - time.Minute)
	ann = ann.at(s.start(brief))
	if got := ann.night(moved.ID); got.EndedAt != 0 || got.StartsAt != startsAt || got.Code != moved.Code {
		t.Errorf("just before its new time, the night is %+v", got)
	}
	if file := string(call[[]byte](ann, http.MethodGet, "/api/nights/"+moved.ID+"/calendar.ics", nil)); !strings.Contains(file, "\r\nSEQUENCE:1\r\n") {
		t.Errorf("a calendar wouldn't take the new time from\n%s", file)
	}
}

func TestADeletedMakersNameLeavesTheirNights(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		maker, ben := n.guest("Zebedee"), n.guest("Ben")
		asked := protocol.NewNight{Name: "Zebedee’s cup", Rounds: 1}
		coming, over := s.book(maker, time.Hour, asked), s.book(maker, 0, asked)
		for _, code := range []string{coming.Code, over.Code} {
			b := maker.join(code)
			b.send(protocol.Leave{})
			b.closedWith(protocol.CloseLeft)
		}
		drawRound(1, ben.join(over.Code), n.guest("Cy").join(over.Code))
		eventually(t, "the final table is stored", func() bool { return s.storedAsOver(n, over.ID) })

		call[protocol.Deleted](maker, http.MethodDelete, "/api/me", nil)
		for _, id := range []string{coming.ID, over.ID} {
			if page, room := ben.night(id).Name, ben.room(id).Night.Name; page != "A former player’s cup" || room != page {
				t.Errorf("the night is %q, and its room %q", page, room)
			}
		}
		eventually(t, "only logs have the name", func() bool {
			return !slices.ContainsFunc(n.holders("Zebedee"), func(item store.Item) bool { return !strings.HasPrefix(item.Name, "race/") })
		})
	})
}

func TestAGroupsNightIsBookedByAnOrganiserAndSeatsOnlyMembers(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	n := s.start()
	ann, ben, stranger := n.guest("Ann"), n.guest("Ben"), n.guest("Stranger")
	path := ann.foundGroup("Office", ben)
	asked := protocol.NewNight{Name: "Friday", StartsAt: s.now().UnixMilli(), Rounds: 2, Group: path[strings.LastIndex(path, "/")+1:], MembersOnly: true}
	wantRefusal(t, ben.failing(http.MethodPost, "/api/nights", asked), protocol.Forbidden)
	booked := s.book(ann, time.Hour, asked)

	if got := ben.night(booked.ID); got.Code != booked.Code || got.Group != asked.Group || !ben.admitted(booked.Code) {
		t.Errorf("a member is told %+v", got)
	}
	for _, v := range []visitor{stranger, n.anyone()} {
		if v.admitted(booked.Code) || v.night(booked.ID).Code != "" {
			t.Errorf("%q is let in", v.Guest.Name)
		}
		for _, route := range []string{"/api/nights/CODE", "/api/nights/CODE/calendar.ics", "/api/rooms/CODE", "/api/rooms/CODE/admission", "/r/CODE"} {
			if strings.Contains(string(call[[]byte](v, http.MethodGet, strings.Replace(route, "CODE", booked.Code, 1), nil)), asked.Group) {
				t.Errorf("%s tells the group's id", route)
			}
		}
	}
	wantRefusal(t, stranger.failing(http.MethodGet, "/ws/"+booked.Code, nil), protocol.Forbidden)
	asked.MembersOnly = false
	open := s.book(ann, time.Hour, asked)
	seated, guest := ben.join(booked.Code), ben.join(open.Code)
	call[protocol.GroupList](ann, http.MethodDelete, path+"/members/"+ben.Guest.ID, nil)
	seated.closedWith(protocol.CloseLeft)
	wantRefusal(t, ben.failing(http.MethodGet, "/ws/"+booked.Code, nil), protocol.Forbidden)
	guest.send(protocol.Rename{Name: "Still here"})
	guest.until(func(r protocol.Room) bool { return r.Players[1].Name == "Still here" })

	call[protocol.Group](ann, http.MethodDelete, path+"/removed/"+ben.Guest.ID, nil)
	call[protocol.Group](ben, http.MethodPost, path+"/members", nil)
	ben.join(booked.Code)
}

func TestANightsCalendarFileKeepsItsNameAsTextAndFollowsACallingOff(t *testing.T) {
	t.Parallel()
	s := embedded(t)
	s.setClock("2028-02-28 23:30:00")
	n := s.start()
	ann := n.guest("Ann")
	booked := s.book(ann, time.Hour, protocol.NewNight{Rounds: 2, Name: "a;b,c\\\r\nEND:VEVENT " + strings.Repeat("é", 40)})
	want := func(v visitor, lines ...string) {
		t.Helper()
		file := string(call[[]byte](v, http.MethodGet, "/api/nights/"+booked.ID+"/calendar.ics", nil))
		for line := range strings.SplitSeq(file, "\r\n") {
			if len(line) > 75 || strings.ToValidUTF8(line, "") != line {
				t.Errorf("the line %q is badly folded", line)
			}
		}
		for _, line := range lines {
			if !strings.Contains(strings.ReplaceAll(file, "\r\n ", ""), "\r\n"+line) {
				t.Errorf("%q is missing from\n%s", line, file)
			}
		}
	}
	want(ann, "DTSTART:20280229T0030", "DTEND:20280229T0111", "STATUS:CONFIRMED", "URL:"+n.Local+"/r/"+booked.Code,
		`SUMMARY:a\;b\,c\\ END:VEVENT `+strings.Repeat("é", 40)+"\r\n")
	want(n.anyone(), "URL:"+n.Local+"/n/"+booked.ID)

	ann.join(booked.Code).send(protocol.End{Night: true})
	eventually(t, "the end is stored", func() bool { return s.storedAsOver(n, booked.ID) })
	want(ann, "STATUS:CANCELLED")
	for _, code := range []string{ann.create(protocol.Choices{}).Code, "%00%ff", strings.Repeat("B", 5000)} {
		wantRefusal(t, ann.failing(http.MethodGet, "/api/nights/"+code, nil), protocol.NotFound)
	}
}
