package server

import (
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

const tourToken = "a-long-secret-for-the-operator"

// tour calls routes, with each exchange held to the description.
type tour struct {
	*description
	site *site
	node *node
}

func TestEveryDescribedRouteAnswersAsDescribed(t *testing.T) {
	t.Parallel()
	r := tour{description: loadDescription(t), site: embedded(t)}
	r.node = r.site.start(func(c *Config) { c.AdminAddr, c.OperatorToken = "127.0.0.1:0", tourToken })
	ada := r.guests()
	room := r.race(ada)
	r.afterwards(ada, room)
	r.solo(ada)
	r.pages(ada, room)
	day := r.daily(ada)
	r.groups(ada, day)
	r.club(ada)
	r.nights(ada)
	r.challenges(ada)
	r.account(ada)
	r.merges()
	r.operator(ada, day)
	r.ownData(ada)

	for pattern := range r.routes {
		if _, ok := r.answered.Load(pattern); !ok {
			t.Errorf("%s is described, but this test never had it succeed", pattern)
		}
	}
}

func (r tour) anyone() visitor {
	v := r.node.anyone()
	v.HTTP = &http.Client{Transport: r.description}
	return v
}

// ask makes a request that must succeed. One with a token is first made without, so that a route
// can't need a token, or do without one, unless the description says so.
func ask[T any](r tour, v visitor, method, path string, body any) T {
	r.t.Helper()
	if _, pattern := r.mux.Handler(must(http.NewRequest(method, path, nil))(r.t)); v.Guest.Token != "" {
		wantRefusal(r.t, r.anyone().Call(r.t.Context(), method, path, body, nil), protocol.Unauthorized)
		if route := r.routes[pattern]; route != nil && route.Operation.Security == nil {
			r.t.Errorf("%s needs a token, and isn't said to", pattern)
		}
	}
	r.checkType(reflect.TypeFor[T]())
	if body != nil {
		r.checkType(reflect.TypeOf(body))
	}
	return call[T](v, method, path, body)
}

func (r tour) get(v visitor, paths ...string) (last string) {
	r.t.Helper()
	for _, path := range paths {
		last = string(ask[[]byte](r, v, http.MethodGet, path, nil))
	}
	return last
}

func (r tour) guests() visitor {
	anyone, ada := r.anyone(), r.anyone()
	r.get(anyone, "/healthz", "/readyz")
	ask[protocol.Server](r, anyone, "GET", "/api/server", nil)
	ada.Guest = ask[protocol.Guest](r, anyone, "POST", "/api/players", protocol.Naming{Name: "Ada"})
	ask[protocol.Guest](r, ada, "GET", "/api/me", nil)
	ask[protocol.Guest](r, ada, "PATCH", "/api/me", protocol.Naming{Name: "Zoë"})
	transfer := ask[protocol.Transfer](r, ada, "POST", "/api/me/transfers", nil)
	ask[protocol.Guest](r, anyone, "POST", "/api/transfers", transfer)

	r.checkType(reflect.TypeFor[protocol.Failure]())
	wantRefusal(r.t, anyone.Call(r.t.Context(), "GET", "/api/rooms/BBBBBB", nil, nil), protocol.NotFound)
	wantRefusal(r.t, ada.Call(r.t.Context(), "POST", "/api/rooms", protocol.Choices{Seats: new(101)}, nil), protocol.BadRequest)
	return ada
}

// race resigns a solo game just short of a win, and visits a public room.
func (r tour) race(ada visitor) protocol.Room {
	anyone, won := r.anyone(), wonGame(r.t, "lower-48")
	room := ask[protocol.Room](r, ada, "POST", "/api/rooms", protocol.NewRoom{
		Choices: protocol.Choices{Rules: &won.Variant.Rules, Seed: new(won.Seed.String()), Seats: new(1)},
	})
	path, tab := "/api/rooms/"+room.Code, ada.join(room.Code)
	startRace(tab)
	last := len(won.Moves) - 3
	tab.playAll(won.Moves[:last])
	ask[protocol.Room](r, anyone, "GET", path, nil)
	ask[protocol.Admission](r, anyone, "GET", path+"/admission", nil)
	ask[protocol.Advice](r, ada, "POST", path+"/hint", nil)
	ask[protocol.Advice](r, ada, "POST", path+"/outlook", nil)
	wantRefusal(r.t, anyone.Call(r.t.Context(), "GET", "/ws/"+room.Code+"?role=spectator", nil, nil), protocol.BadRequest)
	tab.send(protocol.Resign{})

	ada.join(ask[protocol.Room](r, ada, "POST", "/api/match", protocol.VariantChoice{Variant: "forty-nine"}).Code)
	eventually(r.t, "the public room is listed", func() bool {
		return len(ask[protocol.RoomList](r, anyone, "GET", "/api/rooms", nil).Rooms) > 0
	})
	return tab.phase(protocol.Finished)
}

func (r tour) afterwards(ada visitor, room protocol.Room) {
	anyone, path := r.anyone(), "/api/rooms/"+room.Code+"/races/1"
	ask[protocol.Room](r, anyone, "GET", path, nil)
	ask[protocol.Replay](r, anyone, "GET", path+"/replay", nil)
	r.get(anyone, path+"/results.csv", path+"/records/"+ada.Guest.ID)
	ask[protocol.Advice](r, anyone, "POST", path+"/solution", nil)
	ask[protocol.Advice](r, anyone, "POST", path+"/reviews/"+ada.Guest.ID, nil)
	ask[protocol.Room](r, ada, "POST", "/api/rooms", protocol.NewRoom{Ghost: &protocol.Run{Code: room.Code, Race: 1, Player: ada.Guest.ID}})
	ask[protocol.Room](r, ada, "POST", "/api/rooms", protocol.NewRoom{PlayFrom: &protocol.Point{Code: room.Code, Race: 1, Player: ada.Guest.ID}})
	ask[protocol.Slips](r, ada, "GET", "/api/me/slips", nil)
	eventually(r.t, "the race is in the history", func() bool {
		return len(ask[protocol.RecentRaces](r, ada, "GET", "/api/me/races", nil).Races) > 0 &&
			len(ask[protocol.Games](r, ada, "GET", "/api/me/games?limit=1", nil).Games) > 0 &&
			len(ask[protocol.Statistics](r, ada, "GET", "/api/me/statistics", nil).Variants) > 0
	})
}

func (r tour) solo(ada visitor) {
	ask[protocol.Seeds](r, r.anyone(), "POST", "/api/seeds", protocol.SeedOrder{Variant: "lower-48", Difficulty: protocol.Easy, Count: 5})
	ask[protocol.Uploaded](r, ada, "POST", "/api/me/games", uploadOf(wonGame(r.t, "lower-48")))
	question := protocol.Question{Record: engine.Record{Variant: engine.VariantOf(smallRules(r.t)), Seed: 1}.String()}
	for _, route := range []string{"hint", "outlook", "solution"} {
		ask[protocol.Advice](r, r.anyone(), "POST", "/api/solo/"+route, question)
	}
}

func (r tour) pages(ada visitor, room protocol.Room) {
	paths := "/favicon.ico /sw.js /manifest.webmanifest /rules /learn /strategy /me /daily /daily/archive ROOM ROOM/watch ROOM/overlay ROOM/stage ROOM/races/1/stage ROOM/races/1 ROOM/races/1/ghost/" + ada.Guest.ID + " /"
	home := r.get(r.anyone(), strings.Fields(strings.ReplaceAll(paths, "ROOM", "/r/"+room.Code))...)
	r.get(r.anyone(), regexp.MustCompile(`/static/[\w.-]+`).FindString(home))
}

// daily makes an attempt, lets its day close, and returns that day.
func (r tour) daily(ada visitor) protocol.DayChoice {
	var room protocol.Room
	eventually(r.t, "the daily deal is ready", func() bool {
		return ada.Call(r.t.Context(), "POST", "/api/daily/attempts", protocol.VariantChoice{Variant: "lower-48"}, &room) == nil
	})
	day, tab := protocol.DayChoice{Variant: room.Variant, Date: room.Daily}, ada.join(room.Code)
	r.site.advance(5 * time.Second)
	tab.phase(protocol.Racing)
	tab.play("draw")
	tab.send(protocol.Resign{})
	eventually(r.t, "the attempt is on the leaderboard", func() bool {
		return call[protocol.Daily](ada, "GET", "/api/daily"+dayQuery(day)+"&offset=0&limit=10", nil).You != nil
	})
	ask[protocol.Calendar](r, ada, "GET", "/api/daily/calendar?variant=lower-48&month="+day.Date[:7], nil)

	r.site.advance(25 * time.Hour)
	eventually(r.t, "the day has closed", func() bool {
		return ask[protocol.Daily](r, r.anyone(), "GET", "/api/daily"+dayQuery(day), nil).Seed != ""
	})
	ask[protocol.Replay](r, r.anyone(), "GET", "/api/daily/runs/"+ada.Guest.ID+dayQuery(day), nil)
	ask[protocol.Room](r, ada, "POST", "/api/daily/practice", day)
	call[protocol.Daily](ada, "GET", "/api/daily"+dayQuery(day), nil)
	return day
}

func dayQuery(day protocol.DayChoice) string { return "?variant=" + day.Variant + "&date=" + day.Date }

func (r tour) groups(ada visitor, day protocol.DayChoice) {
	path := "/api/daily/groups/" + ask[protocol.Group](r, ada, "POST", "/api/daily/groups", protocol.Naming{Name: "Office"}).ID
	ask[protocol.Group](r, ada, "POST", path+"/members", nil)
	ask[protocol.GroupList](r, ada, "GET", "/api/daily/groups", nil)
	ask[protocol.GroupTables](r, r.anyone(), "GET", path+dayQuery(day), nil)
	gus := r.anyone()
	gus.Guest = r.node.guest("Gus").Guest
	ask[protocol.Group](r, gus, "POST", path+"/members", nil)
	ask[protocol.GroupList](r, ada, "DELETE", path+"/members/"+gus.Guest.ID, nil)
	call[protocol.GroupTables](ada, "GET", path, nil)
	ask[protocol.Group](r, ada, "DELETE", path+"/removed/"+gus.Guest.ID, nil)
	ask[protocol.GroupList](r, ada, "DELETE", path+"/members/"+ada.Guest.ID, nil)
}

func (r tour) operator(ada visitor, day protocol.DayChoice) {
	operator, scraper := r.anyone(), r.anyone()
	operator.Guest.Token, scraper.URL = tourToken, r.node.Admin
	ask[protocol.Struck](r, operator, "POST", "/api/operator/strikes", protocol.Strike{Player: ada.Guest.ID, Entry: &day, Name: true})
	r.get(scraper, "/metrics", "/debug/pprof/heap")
}
