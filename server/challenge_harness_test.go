package server

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// plantedChallenge is a challenge whose every deal is one won game.
type plantedChallenge struct {
	site *site
	id   string
	path string
	line []engine.Move
}

// makeChallenge has a challenge close in a day, unless it is asked to close at another time.
func (s *site) makeChallenge(n *node, maker visitor, asked protocol.NewChallenge) plantedChallenge {
	maker.t.Helper()
	if asked.ClosesAt == 0 {
		asked.ClosesAt = s.now().Add(24 * time.Hour).UnixMilli()
	}
	return s.plantChallenge(n, call[protocol.Challenge](maker, http.MethodPost, "/api/challenges", asked))
}

// plantChallenge must come before any attempt.
func (s *site) plantChallenge(n *node, made protocol.Challenge) plantedChallenge {
	record := wonGame(n.t, "forty-and-eight")
	proof := deals.Proof{Deal: race.Deal{Seed: record.Seed, Salt: "PLANTEDSALT", Proven: true, Difficulty: protocol.Hard}, Line: record.Moves}
	for deal := range made.Deals {
		must(0, n.store.Put(n.t.Context(), fmt.Sprintf("challenge/%s/%d/deal", made.ID, deal+1), must(json.Marshal(proof))(n.t), 0))(n.t)
	}
	return plantedChallenge{s, made.ID, "/api/challenges/" + made.ID, record.Moves}
}

func (c plantedChallenge) attempts(deal int) string {
	return fmt.Sprintf("%s/deals/%d/attempts", c.path, deal)
}

func (c plantedChallenge) seenBy(v visitor) protocol.Challenge {
	v.t.Helper()
	return call[protocol.Challenge](v, http.MethodGet, c.path, nil)
}

// begin returns a tab with the cards dealt.
func (c plantedChallenge) begin(v visitor, deal int) *tab {
	v.t.Helper()
	code := call[protocol.Room](v, http.MethodPost, c.attempts(deal), nil).Code
	c.site.advance(3 * time.Second)
	return v.join(code)
}

// enter plays a whole attempt that ends with some cards home, short of a clear.
func (c plantedChallenge) enter(v visitor, deal, home int) protocol.Room {
	v.t.Helper()
	b := c.begin(v, deal)
	b.playUntil(c.line, home)
	room := b.giveUp()
	if own := c.seenBy(v).Rounds[deal-1].Attempt; own == nil || own.Running || own.Home != home {
		v.t.Fatalf("right after finishing with %d home, the attempt is %+v", home, own)
	}
	return room
}

// wantPoints takes a table written like "1 Ann 2 150, 2 Ben 1 50", with the deals played and the points.
func wantPoints(t *testing.T, challenge protocol.Challenge, want string) {
	t.Helper()
	rows := make([]string, len(challenge.Table))
	for i, row := range challenge.Table {
		rows[i] = fmt.Sprintf("%d %s %d %v", row.Place, row.Name, row.Played, row.Points)
	}
	if got := strings.Join(rows, ", "); got != want {
		t.Fatalf("the table is %q, want %q", got, want)
	}
}

// challenges is the part of the tour of the routes that makes, plays and ends one.
func (r tour) challenges(ada visitor) {
	anyone, closesAt := r.anyone(), r.site.now().Add(time.Hour).UnixMilli()
	c := r.site.plantChallenge(r.node, ask[protocol.Challenge](r, ada, "POST", "/api/challenges", protocol.NewChallenge{Name: "Cup", Deals: 2, Best: 1, ClosesAt: closesAt}))
	ask[protocol.Room](r, ada, "POST", c.attempts(1), nil)
	c.enter(ada, 1, 1)
	ask[protocol.OwnChallenges](r, ada, "GET", "/api/challenges", nil)
	ask[protocol.Waiting](r, ada, "GET", "/api/me/waiting", nil)
	ask[protocol.Challenge](r, ada, "PATCH", c.path, protocol.Closing{Now: true})
	ask[protocol.Challenge](r, ada, "POST", c.path+"/again?timeZone=Europe/Paris", nil)
	ask[protocol.Challenge](r, anyone, "GET", c.path+"?offset=0&limit=1", nil)
	ask[protocol.Replay](r, anyone, "GET", c.path+"/deals/1/runs/"+ada.Guest.ID, nil)
	r.get(anyone, c.path+"/table.csv", "/c", "/c/new", "/c/"+c.id, "/c/"+c.id+"/deals/1/runs/"+ada.Guest.ID)
	ask[protocol.Challenge](r, ada, "DELETE", c.path+"/entries/"+ada.Guest.ID, nil)
}
