package server

import (
	"fmt"
	"net/http"
	"strings"
	"testing"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func (v visitor) games(query string) protocol.Games {
	v.t.Helper()
	return call[protocol.Games](v, http.MethodGet, "/api/me/games"+query, nil)
}

// figures returns the statistics of the first variant that the visitor has played.
func (v visitor) figures() (first protocol.VariantStatistics) {
	v.t.Helper()
	if variants := call[protocol.Statistics](v, http.MethodGet, "/api/me/statistics", nil).Variants; len(variants) > 0 {
		return variants[0]
	}
	return first
}

func racePath(code string, number int) string {
	return fmt.Sprintf("/api/rooms/%s/races/%d", code, number)
}

func (v visitor) race(code string, number int) protocol.Room {
	v.t.Helper()
	return call[protocol.Room](v, http.MethodGet, racePath(code, number), nil)
}

// series writes a room's wins and points like "Ann 1/2, Ben 0/0".
func series(room protocol.Room) string {
	rows := make([]string, len(room.Players))
	for i, p := range room.Players {
		rows[i] = fmt.Sprintf("%s %d/%d", p.Label, p.Wins, p.Points)
	}
	return strings.Join(rows, ", ")
}

// wonDeal chooses the deal of the default variant's won game.
func wonDeal(t *testing.T) protocol.Choices {
	return protocol.Choices{Seed: new(wonGame(t, "forty-and-eight").Seed.String())}
}

// playSolo plays the won deal alone, and gives up with some cards home.
func (n *node) playSolo(t *testing.T, v visitor, home int) protocol.Room {
	t.Helper()
	choices := wonDeal(t)
	choices.Seats = new(1)
	b := v.join(v.create(choices).Code)
	startRace(b)
	b.playUntil(wonGame(t, "forty-and-eight").Moves, home)
	b.giveUp()
	return n.leaveSaved(b)
}

// racePair has two race the won deal, and the second get further: 5 cards to 3.
func racePair(t *testing.T, host, other visitor) (first, second *tab) {
	t.Helper()
	code, line := host.create(wonDeal(t)).Code, wonGame(t, "forty-and-eight").Moves
	first, second = host.join(code), other.join(code)
	startRace(first, second)
	first.playUntil(line, 3)
	second.playUntil(line, 5)
	first.send(protocol.End{})
	first.phase(protocol.Finished)
	second.phase(protocol.Finished)
	return first, second
}

// leaveSaved closes a finished room's tabs, and waits until they are offline, the log is in its last hour and the jobs are done.
func (n *node) leaveSaved(tabs ...*tab) protocol.Room {
	n.t.Helper()
	room := tabs[0].phase(protocol.Finished)
	for _, b := range tabs {
		b.Close()
	}
	eventually(n.t, "the room is saved", func() (saved bool) {
		for _, p := range n.anyone().room(room.Code).Players {
			if p.Online {
				return false
			}
		}
		must(0, n.store.Scan(n.t.Context(), store.KindLog, fmt.Sprintf("race/%s/%d", room.Code, room.Race), func(log store.Item) error {
			saved = log.Keep <= race.LogGrace
			return nil
		}))(n.t)
		return saved && n.pendingJobs() == 0
	})
	return room
}
