package server

import (
	"net/http"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"fortyrace/server/protocol"
)

// tour calls routes, with each exchange held to the description.
type tour struct {
	*description
	site *site
	node *node
}

func TestEveryDescribedRouteAnswersAsDescribed(t *testing.T) {
	t.Parallel()
	r := tour{description: loadDescription(t), site: embedded(t)}
	r.node = r.site.start(func(c *Config) { c.AdminAddr = "127.0.0.1:0" })
	ada := r.guests()
	room := r.race(ada)
	r.afterwards(ada, room)
	r.pages(ada, room)
	r.operator()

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
	eventually(r.t, "the race is in the history", func() bool {
		return len(ask[protocol.RecentRaces](r, ada, "GET", "/api/me/races", nil).Races) > 0 &&
			len(ask[protocol.Statistics](r, ada, "GET", "/api/me/statistics", nil).Variants) > 0
	})
}

func (r tour) pages(ada visitor, room protocol.Room) {
	paths := "/favicon.ico /manifest.webmanifest /rules /me /daily /daily/archive ROOM ROOM/watch ROOM/overlay ROOM/races/1 ROOM/races/1/ghost/" + ada.Guest.ID + " /"
	home := r.get(r.anyone(), strings.Fields(strings.ReplaceAll(paths, "ROOM", "/r/"+room.Code))...)
	r.get(r.anyone(), regexp.MustCompile(`/static/[\w.-]+`).FindString(home))
}

func (r tour) operator() {
	operator := r.anyone()
	operator.URL = r.node.Admin
	r.get(operator, "/metrics", "/debug/pprof/heap")
}
