package server

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func TestMyGamesListsEveryKindNewestFirstInPages(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		n := s.start()
		line, ann, ben := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Ben")
		if body := call[[]byte](ann, http.MethodGet, "/api/me/games", nil); strings.TrimSpace(string(body)) != `{"games":[]}` {
			t.Errorf("with no games the answer is %s", body)
		}
		var want []protocol.Game
		played := func(kind protocol.GameKind, room protocol.Room, home, place int) {
			want = slices.Insert(want, 0, protocol.Game{
				Code: room.WatchCode, Race: 1, Variant: "forty-and-eight", Kind: kind, EndedAt: room.EndsAt,
				Home: home, ElapsedMs: room.Standings[place-1].ElapsedMs, Place: place, Players: len(room.Standings),
			})
			s.advance(time.Second)
		}
		played(protocol.SoloGame, n.playSolo(t, ann, 2), 2, 1)
		raced := n.leaveSaved(racePair(t, ann, ben))
		played(protocol.RaceGame, raced, 3, 2)
		played(protocol.DailyGame, s.enterDaily(ann, line, 4), 4, 1)
		b := ann.join(call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: raced.Code, Race: 1}}).Code)
		b.giveUp()
		played(protocol.PracticeGame, n.leaveSaved(b), 3, 1)

		if got := ann.games(""); !slices.Equal(got.Games, want) || got.Next != "" {
			t.Errorf("got %+v, want %+v", got, want)
		}
		first := ann.games("?limit=3")
		if second := ann.games("?limit=3&before=" + first.Next); !slices.Equal(first.Games, want[:3]) || !slices.Equal(second.Games, want[3:]) || second.Next != "" {
			t.Errorf("the pages are %+v and %+v", first, second)
		}
		if got := ben.games("").Games; len(got) != 1 || got[0].Place != 1 || ann.figures().Played != 3 {
			t.Errorf("Ben has %+v, and Ann's figures are %+v", got, ann.figures())
		}
		for _, query := range []string{"limit=0", "limit=101", "limit=ten", "before=yesterday", "before=1835352000000"} {
			wantRefusal(t, ann.failing(http.MethodGet, "/api/me/games?"+query, nil), protocol.BadRequest)
		}
		wantRefusal(t, n.anyone().failing(http.MethodGet, "/api/me/games", nil), protocol.Unauthorized)
	})
}

func TestAnUntouchedSoloGameLeavesNoResultButADailyAttemptAlwaysDoes(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	s.setClock("2028-02-28 12:00:00")
	n := s.start()
	line, ann, ben := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Ben")
	solo := n.playSolo(t, ann, 0)
	if results := n.names(store.KindValue, "result/"); len(results) > 0 || len(ann.games("").Games) > 0 {
		t.Errorf("the store has %q, and Ann %+v", results, ann.games(""))
	}
	left := ben.join(ben.attempt().Code)
	left.send(protocol.Leave{})
	eventually(t, "Ben has left the countdown", func() bool { return len(ben.room(left.room.Code).Players) == 0 })
	idle := s.enterDaily(ann, line, 0)
	eventually(t, "both are entered", func() bool { return ann.daily("").Entries == 2 && n.pendingJobs() == 0 })

	s.advance(7 * 24 * time.Hour)
	if got := ann.race(solo.Code, 1).Standings; !slices.Equal(got, solo.Standings) {
		t.Errorf("while its room lasts, the untouched game shows %+v", got)
	}
	n.stop()
	s.advance(DefaultRetention)
	ann = ann.at(s.start())
	wantRefusal(t, ann.failing(http.MethodGet, racePath(solo.WatchCode, 1), nil), protocol.NotFound)
	for _, code := range []string{idle.WatchCode, left.room.WatchCode} {
		if room := ann.race(code, 1); room.Daily != "2028-02-28" {
			t.Errorf("the attempt is %+v", room)
		}
	}
	if games := ann.games("").Games; len(games) != 1 || games[0].Kind != protocol.DailyGame {
		t.Errorf("Ann has %+v", games)
	}
}

func TestARoomWorksNextWeekWithoutItsLog(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	n := s.start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	a, b := racePair(t, ann, ben)
	code := a.room.Code
	eventually(t, "the race is listed", func() bool { return len(ben.games("").Games) == 1 })
	b.send(protocol.Rename{Name: "Benjamin"})
	a.until(func(r protocol.Room) bool { return in(r, ben).Name == "Benjamin" })
	n.leaveSaved(a, b)
	before := ann.room(code)

	// At first the server still has the room in memory.
	for _, wait := range []time.Duration{61 * time.Minute, 7 * 24 * time.Hour} {
		s.advance(wait)
		if logs := n.names(store.KindLog, "race/"); len(logs) > 0 {
			t.Fatalf("after %v there are still the logs %q", wait, logs)
		}
		if got := ann.room(code); !reflect.DeepEqual(got, before) || ann.room(before.WatchCode).Race != 1 {
			t.Errorf("after %v the room is %+v, want %+v", wait, got, before)
		}
		n.stop()
		n = s.start()
		ann, ben = ann.at(n), ben.at(n)
	}
	if status := n.status(http.MethodGet, "/r/"+code, ""); status != http.StatusOK {
		t.Errorf("its link gives %d", status)
	}

	a, b = ann.join(code), ben.join(code)
	b.send(protocol.Rematch{SameDeal: true})
	if room := a.phase(protocol.Lobby); room.Race != 2 || room.Host != ann.Guest.ID || series(room) != "Ann 0/0, Benjamin 1/1" {
		t.Fatalf("the rematch is %+v", room)
	}
	startRace(a, b)
	a.playUntil(wonGame(t, "forty-and-eight").Moves, 1)
	a.send(protocol.End{})
	n.leaveSaved(a, b)

	s.advance(DefaultRetention - time.Hour)
	if room := ann.room(code); room.Race != 2 || series(room) != "Ann 1/1, Benjamin 1/1" {
		t.Errorf("counted from its last change, the room is %+v", room)
	}
	if first := ann.race(code, 1); series(first) != "Ann 0/0, Ben 1/1" {
		t.Errorf("the first race, with the names that it was run under, is %+v", first)
	}
}

func TestAMoveSentAgainAfterTheFinishGetsItsAck(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	n := s.start()
	ann := n.guest("Ann")
	b := ann.join(ann.create(wonDeal(t)).Code)
	startRace(b)
	b.play("draw")
	b.giveUp()
	code := n.leaveSaved(b).Code
	n.stop()

	s.advance(59 * time.Minute)
	b = ann.at(s.start()).join(code)
	if ack := b.play("draw"); ack.Seq != 1 {
		t.Errorf("the ack is %+v", ack)
	}
}

func TestARacesPermanentAddressOutlastsItsRoom(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	n := s.start()
	ann, ben := n.guest("Ann"), n.guest("Ben")
	room := n.leaveSaved(racePair(t, ann, ben))
	address := racePath(room.WatchCode, 1)
	bodies := map[string]string{}
	for _, path := range []string{"", "/replay", "/results.csv", "/records/" + ben.Guest.ID} {
		bodies[path] = string(call[[]byte](n.anyone(), http.MethodGet, address+path, nil))
	}
	call[protocol.Guest](ben, http.MethodPatch, "/api/me", protocol.Naming{Name: "Benjamin"})
	n.stop()

	s.advance(3 * DefaultRetention)
	n = s.start()
	ann = ann.at(n)
	for _, path := range []string{"/api/rooms/" + room.Code, "/api/rooms/" + room.WatchCode, racePath(room.Code, 1), racePath(room.WatchCode, 2)} {
		wantRefusal(t, ann.failing(http.MethodGet, path, nil), protocol.NotFound)
	}
	for path, want := range bodies {
		if got := string(call[[]byte](n.anyone(), http.MethodGet, address+path, nil)); got != want || strings.Contains(got, room.Code) {
			t.Errorf("%s gives %s, want %s", address+path, got, want)
		}
	}
	page := "/r/" + room.WatchCode + "/races/1"
	for path, want := range map[string]int{page: 200, page + "/ghost/" + ben.Guest.ID: 200, page + "0": 404, "/r/" + room.Code + "/races/1": 404} {
		if status := n.status(http.MethodGet, path, ""); status != want {
			t.Errorf("%s gives %d, want %d", path, status, want)
		}
	}

	run := &protocol.Run{Code: room.WatchCode, Race: 1, Player: ben.Guest.ID}
	if ghosts := call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{Ghost: run}).Ghosts; len(ghosts) != 1 || ghosts[0].Name != "Ben" || len(ghosts[0].Marks) != 5 {
		t.Errorf("the ghosts are %+v", ghosts)
	}
	if carried := call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{CarryOn: run}); in(carried, ann).Home != 3 {
		t.Errorf("carried on, the game is %+v", carried)
	}
}

func TestAGameCanBeReviewedAndSolvedAfterItsRoomHasExpired(t *testing.T) {
	t.Parallel()
	s := expiring(t)
	n := s.start()
	ann := n.guest("Ann")
	b := ann.join(ann.create(protocol.Choices{Rules: new(smallRules(t)), Seed: new(easySeed.String())}).Code)
	startRace(b)
	b.play("draw")
	b.giveUp()
	room := n.leaveSaved(b)

	s.advance(3 * DefaultRetention)
	wantRefusal(t, ann.failing(http.MethodGet, "/api/rooms/"+room.Code, nil), protocol.NotFound)
	wantWin(t, room, ann.advice("%s/solution", racePath(room.WatchCode, 1)).Moves)
	if review := ann.advice("%s/reviews/%s", racePath(room.WatchCode, 1), ann.Guest.ID); !review.Found {
		t.Errorf("the review is %+v", review)
	}
}

// stuckIndexes refuses to add to any index while it is stuck.
type stuckIndexes struct {
	store.Store
	stuck *atomic.Bool
}

func (s stuckIndexes) Insert(ctx context.Context, index string, entries ...string) error {
	if s.stuck.Load() {
		return errors.New("the indexes are stuck")
	}
	return s.Store.Insert(ctx, index, entries...)
}

func TestNeitherARematchNorTheDailyWaitsForTheListOfGames(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-28 12:00:00")
		open, stuck := s.open, new(atomic.Bool)
		stuck.Store(true)
		s.open = func() store.Store { return stuckIndexes{open(), stuck} }
		n := s.start()
		line, ann, ben := n.plantDaily(t, "2028-02-28"), n.guest("Ann"), n.guest("Ben")

		a, b := racePair(t, ann, ben)
		b.send(protocol.Rematch{})
		if room := a.phase(protocol.Lobby); ann.race(room.WatchCode, 1).Standings[0].Name != "Ben" {
			t.Errorf("the first race is %+v", ann.race(room.WatchCode, 1))
		}
		b = s.beginAttempt(ann)
		b.playUntil(line, 2)
		b.giveUp()
		eventually(t, "the attempt is entered", func() bool { return placings(n.anyone().daily("").Leaderboard) == "1 Ann 2" })
		if games := ann.games("").Games; len(games) > 0 {
			t.Fatalf("the list isn't stuck: %+v", games)
		}

		stuck.Store(false)
		s.advance(10 * time.Second)
		eventually(t, "both are listed", func() bool { return len(ann.games("").Games) == 2 && ann.figures().Played == 2 })
	})
}

func TestWhatANewerVersionStoredGetsComeBackAndIsLeftAlone(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		finished, lobby := n.playSolo(t, ann, 1), ann.create(protocol.Choices{})
		n.stop()

		st, log := s.open(), "race/"+lobby.Code+"/1"
		newer := fmt.Sprintf("%[1]d upgraded {\"format\":%[2]d}\n%[1]d handicapped {}\n", s.now().UnixMilli(), result.Format+1)
		head := store.Head{}.After(must(st.Read(t.Context(), log))(t)...)
		must(0, st.Append(t.Context(), []store.Append{{Log: log, Head: head, Record: store.Record{ID: 1, Data: []byte(newer)}, Due: 1}})[0].Err)(t)
		must(0, st.Put(t.Context(), "result/"+finished.WatchCode+"/1", []byte{result.Format + 1, 0}, 0))(t)
		records := must(st.Read(t.Context(), log))(t)

		n = s.start()
		ann = ann.at(n)
		for _, path := range []string{"/api/rooms/" + lobby.Code, racePath(lobby.WatchCode, 1), racePath(finished.WatchCode, 1)} {
			wantRefusal(t, ann.failing(http.MethodGet, path, nil), protocol.Unavailable)
		}
		_, err := ann.Dial(t.Context(), lobby.Code)
		wantRefusal(t, err, protocol.Unavailable)
		// A race that runs out of time with nobody there shows that a sweep has passed.
		b := ann.join(ann.create(protocol.Choices{LimitSeconds: new(60)}).Code)
		startRace(b)
		b.Close()
		s.advance(2 * time.Minute)
		eventually(t, "the due logs are swept", func() bool { return len(ann.games("").Games) == 2 })
		n.stop()

		st, now := s.open(), s.now().Add(10*time.Second).UnixMilli()
		if due := must(st.Claim(t.Context(), now, now+1, 100))(t); !slices.Contains(due, log) || !reflect.DeepEqual(must(st.Read(t.Context(), log))(t), records) {
			t.Errorf("the log has changed, or isn't among those due for a newer server: %q", due)
		}
	})
}
