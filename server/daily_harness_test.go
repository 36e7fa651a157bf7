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

// setClock takes a UTC time like "2028-02-29 23:59:50".
func (s *site) setClock(text string) {
	s.skew.Store(int64(time.Until(must(time.Parse(time.DateTime, text))(s.t))))
}

// plantDaily makes a won game the deal of some days, and returns its moves.
func (n *node) plantDaily(t *testing.T, dates ...string) []engine.Move {
	record := wonGame(t, "forty-and-eight")
	proof := deals.Proof{Deal: race.Deal{Seed: record.Seed, Salt: "PLANTEDSALT", Proven: true, Difficulty: protocol.Hard}, Line: record.Moves}
	for _, date := range dates {
		if err := n.store.Put(t.Context(), "daily/"+date+"/forty-and-eight/deal", must(json.Marshal(proof))(t), 0); err != nil {
			t.Fatal(err)
		}
	}
	return record.Moves
}

func (v visitor) daily(query string) protocol.Daily {
	v.t.Helper()
	return call[protocol.Daily](v, http.MethodGet, "/api/daily"+query, nil)
}

func (v visitor) attempt() protocol.Room {
	v.t.Helper()
	return call[protocol.Room](v, http.MethodPost, "/api/daily/attempts", nil)
}

// beginAttempt returns a tab with the cards dealt.
func (s *site) beginAttempt(v visitor) *tab {
	v.t.Helper()
	code := v.attempt().Code
	s.advance(3 * time.Second)
	return v.join(code)
}

// playUntil plays a secret deal's line until some cards are home, and returns the rest of it.
func (b *tab) playUntil(line []engine.Move, home int) []engine.Move {
	b.t.Helper()
	var message []string
	for ; home > 0; line = line[1:] {
		message = append(message, line[0].String())
		if strings.Contains(line[0].String(), "-f") {
			home--
		}
		if line[0] == engine.Draw || home == 0 || len(message) == 64 {
			b.play(strings.Join(message, " "))
			message = nil
		}
	}
	return line
}

func (b *tab) giveUp() protocol.Room {
	b.t.Helper()
	b.send(protocol.Resign{})
	return b.phase(protocol.Finished)
}

// enterDaily plays a whole attempt that ends with some cards home.
func (s *site) enterDaily(v visitor, line []engine.Move, home int) protocol.Room {
	v.t.Helper()
	b := s.beginAttempt(v)
	b.playUntil(line, home)
	if home < b.room.Goal {
		b.send(protocol.Resign{})
	}
	room := b.phase(protocol.Finished)
	if day := v.daily("?date=" + room.Daily); day.You == nil || day.You.Home != home {
		v.t.Fatalf("right after finishing with %d home, the entry is %+v", home, day.You)
	}
	eventually(v.t, "the result is posted", func() bool {
		races := call[protocol.RecentRaces](v, http.MethodGet, "/api/me/races", nil).Races
		return len(races) > 0 && races[0].Code == room.Code
	})
	return room
}

// placings writes a table like "1 Ann 104, 2 Ben 3".
func placings(entries []protocol.DailyEntry) string {
	rows := make([]string, len(entries))
	for i, e := range entries {
		rows[i] = fmt.Sprintf("%d %s %d", e.Place, e.Name, e.Home)
	}
	return strings.Join(rows, ", ")
}

func wantPlacings(t *testing.T, entries []protocol.DailyEntry, want string) {
	t.Helper()
	if got := placings(entries); got != want {
		t.Fatalf("the table is %q, want %q", got, want)
	}
}

func (v visitor) failing(method, path string, body any) error {
	return v.Call(v.t.Context(), method, path, body, nil)
}
