package server

import (
	"encoding/csv"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

func TestFortyCallersAtOnceFillFiveRooms(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(3)
		var (
			callers sync.WaitGroup
			guests  [40]visitor
			rooms   [40]protocol.Room
			errs    [40]error
		)
		for i := range guests {
			guests[i] = nodes[i%len(nodes)].guest("")
		}
		for i, v := range guests {
			callers.Go(func() { rooms[i], errs[i] = v.Match(t.Context(), "Lower 48") })
		}
		callers.Wait()
		seated := map[string][]visitor{}
		for i, room := range rooms {
			if errs[i] != nil || room.Variant != "lower-48" || room.Settings.Preset != protocol.Strict {
				t.Fatalf("a caller got %+v, %v", room, errs[i])
			}
			seated[room.Code] = append(seated[room.Code], guests[i])
		}
		if len(seated) != 5 {
			t.Fatalf("forty callers are in %d rooms", len(seated))
		}

		code := rooms[0].Code
		first := seated[code][0].join(code)
		eventually(t, "the room with someone in it is the one listed", func() bool {
			listed := call[protocol.RoomList](nodes[0].anyone(), http.MethodGet, "/api/rooms", nil).Rooms
			return len(listed) == 1 && listed[0].Code == code
		})
		seated[code][1].join(code)
		first.until(func(r protocol.Room) bool { return r.CountdownAt != 0 })
		s.advance(5 * time.Second)
		first.phase(protocol.Countdown)
		if other := must(guests[0].Match(t.Context(), ""))(t); seated[other.Code] != nil {
			t.Errorf("a caller for another variant was put in %s", other.Code)
		}
	})
}

func TestTenRematchesAtOnceGiveOneRaceWithTheSameHost(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(3)
		host := nodes[0].guest("Host")
		created := host.create(seed83)
		tabs := []*tab{host.join(created.Code)}
		for i := range 9 {
			tabs = append(tabs, nodes[i%len(nodes)].guest("").join(created.Code))
		}
		fan := nodes[len(nodes)-1].anyone().watch(created.WatchCode)
		startRace(tabs...)
		tabs[4].play("t2-f")
		tabs[0].send(protocol.End{})
		for _, b := range tabs {
			b.phase(protocol.Finished)
		}
		for _, b := range slices.Backward(tabs) {
			b.send(protocol.Rematch{})
		}
		for _, b := range append(tabs, fan) {
			room := b.until(func(r protocol.Room) bool { return r.Race > 1 && r.Phase == protocol.Racing })
			if room.Race != 2 || room.Host != host.Guest.ID || len(room.Players) != 10 || room.Players[4].Wins != 1 || room.Seed != "" {
				t.Fatalf("the rematch is %+v", room)
			}
		}
		tabs[9].play("draw")

		for _, n := range nodes {
			n.stop()
		}
		later := s.start().anyone()
		if room := later.room(created.Code); room.Race != 2 {
			t.Errorf("a new server finds race %d", room.Race)
		}
		if first := call[protocol.Room](later, http.MethodGet, "/api/rooms/"+created.Code+"/races/1", nil); first.Standings[0].Home != 1 {
			t.Errorf("the first race reads %+v", first)
		}
		wantRefusal(t, later.Call(t.Context(), http.MethodGet, "/api/rooms/"+created.Code+"/races/3", nil, nil), protocol.NotFound)
	})
}

func TestChatReactionsAndTheAudienceReachTheWholeRoom(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		here, there := nodes[0], nodes[len(nodes)-1]
		ann := here.guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		a, b, fan := ann.join(code), there.guest("Ann").join(code), there.guest("Fan").watch(code)

		b.send(protocol.Say{Text: " <b>gl</b>\u202e  hf\n"})
		if chat := await[protocol.Chat](a); chat.Text != "<b>gl</b> hf" || chat.From.Name != "Ann (2)" {
			t.Errorf("the chat is %+v", chat)
		}
		a.send(protocol.React{Emoji: "👏"})
		for event := fan.next(); event != (protocol.Reaction{From: protocol.Speaker{ID: ann.Guest.ID, Name: "Ann"}, Emoji: "👏"}); event = fan.next() {
			if _, isChat := event.(protocol.Chat); isChat || event == nil {
				t.Fatalf("a spectator got %+v before the host opened the chat", event)
			}
		}
		a.refused(protocol.React{Emoji: "<img>"}, protocol.BadRequest)
		fan.refused(protocol.Say{Text: "hello"}, protocol.Forbidden)

		a.send(protocol.Configure{Choices: protocol.Choices{SpectatorChat: new(true)}})
		fan.until(func(r protocol.Room) bool { return r.Settings.SpectatorChat })
		fan.send(protocol.Say{Text: "hello"})
		await(a, func(c protocol.Chat) bool { return c.From.Spectator && c.Text == "hello" })
		if backlog := ann.join(code).Welcome.Chat; len(backlog) != 2 {
			t.Errorf("after a reload the chat is %+v", backlog)
		}
		eventually(t, "the spectator is counted", func() bool { return ann.room(code).Spectators == 1 })

		public := ann.join(must(ann.Match(t.Context(), ""))(t).Code)
		public.refused(protocol.Say{Text: "hello"}, protocol.Forbidden)
	})
}

func TestPresenceLeavingAndRemoval(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		nodes := s.startSome(2)
		there := nodes[len(nodes)-1]
		ann, ben, cat := nodes[0].guest("Ann"), there.guest("Ben"), there.guest("Cat")
		code := ann.create(protocol.Choices{}).Code
		a, b, c := ann.join(code), ben.join(code), cat.join(code)

		b.send(protocol.Rename{Name: "Benoît"})
		a.until(func(r protocol.Room) bool { return in(r, ben).Name == "Benoît" })
		if me := call[protocol.Guest](ben, http.MethodGet, "/api/me", nil); me.Name != "Benoît" || me.Token != "" {
			t.Errorf("after a rename the guest is %+v", me)
		}
		a.send(protocol.Remove{Player: cat.Guest.ID})
		c.closedWith(protocol.CloseLeft)
		_, err := cat.Dial(t.Context(), code)
		wantRefusal(t, err, protocol.Forbidden)

		a.Close()
		b.until(func(r protocol.Room) bool { return !in(r, ann).Online })
		s.advance(10 * time.Second)
		b.until(func(r protocol.Room) bool { return r.Host == ben.Guest.ID })
		a = ann.join(code)
		b.send(protocol.Leave{})
		b.closedWith(protocol.CloseLeft)
		a.until(func(r protocol.Room) bool { return r.Host == ann.Guest.ID && len(r.Players) == 1 })
	})
}

func TestPlayersOfAServerThatIsGoneGoOfflineWhenItsLeaseEnds(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		ann.join(code)
		n.stop()
		fan := s.start().anyone().watch(code)
		s.advance(11 * time.Second)
		fan.until(func(r protocol.Room) bool { return !in(r, ann).Online })
	})
}

func TestAWatchCodeNeverGivesTheRoomCodeAway(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	ann := n.guest("Ann")
	room := ann.create(protocol.Choices{})
	a, stranger := ann.join(room.Code), n.guest("Stranger")
	fan := stranger.watch(room.WatchCode)
	startRace(a)
	a.send(protocol.Resign{})
	seen := fmt.Sprint(fan.Welcome, fan.phase(protocol.Finished))
	for _, path := range []string{"/api/rooms/%s", "/api/rooms/%s/races/1", "/api/rooms/%s/races/1/replay", "/r/%s/watch", "/r/%s/overlay", "/r/%s/stage"} {
		seen += string(call[[]byte](stranger, http.MethodGet, fmt.Sprintf(path, room.WatchCode), nil))
	}
	if strings.Contains(seen, room.Code) {
		t.Errorf("the room's code %s is in %s", room.Code, seen)
	}
	_, err := stranger.Dial(t.Context(), room.WatchCode)
	wantRefusal(t, err, protocol.Forbidden)
}

func TestCodesWorkAsPeopleTypeThem(t *testing.T) {
	t.Parallel()
	ann := embedded(t).start().guest("Ann")
	code := ann.create(protocol.Choices{}).Code
	for _, typed := range []string{
		strings.ToLower(code), " " + code[:3] + "–" + code[3:] + "\u00a0", "#" + code, "https://cards.example.org/r/" + code + "/watch?x=1",
	} {
		if room := ann.room(typed); room.Code != code {
			t.Errorf("%q leads to %s, not %s", typed, room.Code, code)
		}
	}
	for _, typed := range []string{code[:5], code + "2222", "race/" + code, "OOOOOO"} {
		_, err := ann.Room(t.Context(), typed)
		wantRefusal(t, err, protocol.NotFound)
	}
}

func TestAnInvitesPreviewNamesTheGameAndKeepsANameAsText(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.PublicURL = "https://cards.example.org/" })
	ann := n.guest(`"><script>x</script>`)
	code := ann.create(protocol.Choices{Variant: new("forty thieves")}).Code
	page := string(call[[]byte](n.anyone(), http.MethodGet, "/r/"+code, nil))
	if !strings.Contains(page, "Forty Thieves") || !strings.Contains(page, "https://cards.example.org/r/"+code) || strings.Contains(page, "<script>x") {
		t.Errorf("the page is %s", page)
	}
	if server := call[protocol.Server](ann, http.MethodGet, "/api/server", nil); server.InviteURL != "https://cards.example.org" {
		t.Errorf("invites go to %q", server.InviteURL)
	}
}

func TestAHostOnLocalhostIsGivenTheNetworkAddressForInvites(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.Addr = ":0" })
	invite := call[protocol.Server](n.anyone(), http.MethodGet, "/api/server", nil).InviteURL
	addr, connected := networkAddr()
	if want := "http://" + addr.String() + ":" + must(url.Parse(n.Local))(t).Port(); connected && invite != want || !connected && invite != "" {
		t.Errorf("invites go to %q, and the machine's address is %v", invite, addr)
	}
}

func TestAfterARace(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n, won := s.start(), wonGame(t, "forty-and-eight")
		ann, ben := n.guest(`=HYPERLINK("x");+1`), n.guest("Bénédicte, \"B\"")
		code := ann.create(seed83).Code
		a, b := ann.join(code), ben.join(code)
		startRace(a, b)
		b.play("t2-f draw")
		s.advance(time.Minute)
		a.playAll(won.Moves)
		s.advance(20 * time.Minute)
		result := b.phase(protocol.Finished).Standings
		race := "/api/rooms/" + code + "/races/1"

		file := string(call[[]byte](ben, http.MethodGet, race+"/results.csv", nil))
		rows := must(csv.NewReader(strings.NewReader(file)).ReadAll())(t)
		if len(rows) != 3 || rows[1][1] != `'=HYPERLINK("x");'+1` || rows[2][1] != ben.Guest.Name || rows[2][4] != "timeout" || rows[0][9] != "reason" || rows[2][9] != "time-limit" {
			t.Errorf("the results file is %q", rows)
		}

		replay := call[protocol.Replay](n.anyone(), http.MethodGet, race+"/replay", nil)
		if turns := replay.Games[0].Turns; turns[len(turns)-1].Home != 104 || turns[len(turns)-1].Ms != result[0].ElapsedMs || len(replay.Layout.Stock) != 64 {
			t.Errorf("the replay is %+v", replay)
		}

		ghost := call[protocol.Room](ben, http.MethodPost, "/api/rooms", protocol.NewRoom{Ghost: &protocol.Run{Code: code, Race: 1, Player: ann.Guest.ID}})
		if marks := ghost.Ghosts[0].Marks; ghost.Seed != "83" || len(marks) != 104 || marks[103] != result[0].ElapsedMs || len(ghost.Players) != 1 {
			t.Errorf("the ghost's room is %+v", ghost)
		}

		alone := ben.join(call[protocol.Room](ben, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: code, Race: 1}}).Code)
		if w := alone.Welcome; !w.Room.Unranked || w.Room.EndsAt != 0 || w.Board.Stock != 63 || w.Room.Players[0].Home != 1 {
			t.Errorf("carrying on begins with %+v", w)
		}
		alone.play("t2-f")
		alone.send(protocol.Resign{})

		eventually(t, "both of his races are listed, newest first", func() bool {
			races := call[protocol.RecentRaces](ben, http.MethodGet, "/api/me/races", nil).Races
			return len(races) == 2 && races[1].Code == code && races[1].Result.Place == 2
		})
		for v, want := range map[visitor]protocol.VariantStatistics{
			ann: {Played: 1, Won: 1, BestMs: result[0].ElapsedMs, BestHome: 104},
			ben: {Played: 1, BestHome: 1},
		} {
			want.Variant, want.VariantName = "forty-and-eight", "Forty and Eight"
			eventually(t, fmt.Sprintf("the statistics are %+v", want), func() bool {
				return slices.Equal(call[protocol.Statistics](v, http.MethodGet, "/api/me/statistics", nil).Variants, []protocol.VariantStatistics{want})
			})
		}
	})
}

func TestSoloPlayHasAShortKnownSeedAndNoClock(t *testing.T) {
	t.Parallel()
	n := embedded(t).start()
	room := must(n.guest("Ann").CreateRoom(t.Context(), protocol.Choices{Seats: new(1)}))(t)
	if len(room.Seed) < 1 || len(room.Seed) > 9 || !room.Known || room.Settings.LimitSeconds+room.Settings.CountdownSeconds != 0 {
		t.Errorf("the solo room is %+v", room)
	}
	_, err := n.guest("Ben").Dial(t.Context(), room.Code)
	wantRefusal(t, err, protocol.RoomFull)
}
