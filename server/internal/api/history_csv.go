package api

import (
	"bytes"
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"strconv"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/protocol"
)

const gamesHeader = "endedAtUtc,variant,kind,counted,won,cleared,home,elapsedMs,place,players,hints,startHome,link\n"

// gamesCSV sends all of the caller's games, a page of the list at a time.
func (a *API) gamesCSV(c *call) error {
	return c.readHistory(a.queues.largeReads, func(pace archive.Pace) error {
		// From here on the reader sets the pace, within ResponseTimeout.
		until := time.Now().Add(ResponseTimeout)
		ctx, cancel := context.WithDeadline(context.WithoutCancel(c.Context()), until)
		defer cancel()
		c.Request = c.WithContext(ctx)

		var part bytes.Buffer
		origin, begun := c.origin(), false
		err := a.Archive.EachGame(ctx, c.guest.ID, pace, func(games []protocol.Game) error {
			if !begun {
				begun = true
				c.downloadCSV("fortyrace-games.csv", []byte(gamesHeader))
			}
			err := pace(len(games), func() error {
				rows := make([][]string, len(games))
				for i, g := range games {
					rows[i] = gameRow(g, origin)
				}
				return csv.NewWriter(&part).WriteAll(rows)
			})
			if err != nil {
				return err
			}
			return c.sendSteadily(&part, until)
		})
		if err != nil && begun {
			// The status has been sent. A broken connection tells the reader that the file isn't whole.
			_ = http.NewResponseController(c.w).SetWriteDeadline(time.Unix(1, 0))
			return nil
		}
		return err
	})
}

// gameRow leaves empty whatever isn't known of an undated game.
func gameRow(g protocol.Game, origin string) []string {
	bit := func(set bool) string {
		if set {
			return "1"
		}
		return "0"
	}
	var ended, elapsedMs, place, players, hints, link string
	if g.Code != "" {
		ended = time.UnixMilli(g.EndedAt).UTC().Format(time.DateTime)
		place, players, hints = strconv.Itoa(g.Place), strconv.Itoa(g.Players), strconv.Itoa(g.Hints)
		link = fmt.Sprintf("%s/r/%s/races/%d", origin, g.Code, g.Race)
	}
	if g.Code != "" || g.Cleared {
		elapsedMs = strconv.FormatInt(g.ElapsedMs, 10)
	}
	return []string{
		ended, g.Variant, string(g.Kind), bit(g.Kind != protocol.PracticeGame && !g.NoMoves), bit(g.Won), bit(g.Cleared),
		strconv.Itoa(g.Home), elapsedMs, place, players, hints, strconv.Itoa(g.StartHome), link,
	}
}
