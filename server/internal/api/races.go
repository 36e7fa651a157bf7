package api

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// findRace returns one race of a room, with the games that are wanted if it is over.
func (c *call) findRace(code string, number int, wanted archive.Games) (f lobby.Race, err error) {
	if err := c.api.rates.reads.Spend(c.address()); err != nil {
		return f, err
	}
	err = c.limitGuesses(func() (func(string) bool, error) {
		f, err = c.api.Lobby.Race(c.Context(), code, number, wanted)
		return f.Includes, err
	})
	return f, err
}

// findResult is findRace for a race that must be over.
func (c *call) findResult(code string, number int, wanted archive.Games) (lobby.Race, error) {
	f, err := c.findRace(code, number, wanted)
	if err == nil && f.Result == nil {
		err = f.State.NotOver(c.api.Clock.Now())
	}
	return f, err
}

// raceNumber returns the path's {n}, or 0, which no race has.
func (c *call) raceNumber() int {
	number, _ := strconv.Atoi(c.PathValue("n"))
	return number
}

// resultInPath returns the finished race that {code} and {n} name.
func (c *call) resultInPath(wanted archive.Games) (lobby.Race, error) {
	return c.findResult(c.PathValue("code"), c.raceNumber(), wanted)
}

func (a *API) race(c *call) error {
	f, err := c.findRace(c.PathValue("code"), c.raceNumber(), archive.NoGames)
	if err != nil {
		return err
	}
	if f.Result == nil {
		return c.json(http.StatusOK, a.view(lobby.Room{State: f.State, ByWatchCode: f.ByWatchCode}))
	}
	return c.json(http.StatusOK, f.Result.View(f.ByWatchCode, a.Clock.Now()))
}

// withGame runs work on one player's game of a result, in the caller's turn if the game is long.
func (c *call) withGame(r *result.Result, player string, work func() error) error {
	moves := result.MovesOf(r.Racer(player))
	return c.withMoves(moves, func() error { return c.compute(moves, work) })
}

// recordOf returns a player's game as a record.
func (c *call) recordOf(r *result.Result, player string) (record engine.Record, err error) {
	err = c.withGame(r, player, func() (err error) {
		record, err = r.Record(player, c.api.Clock.Now())
		return err
	})
	return record, err
}

func (a *API) record(c *call) error {
	player := c.PathValue("player")
	f, err := c.resultInPath(archive.GameOf(player))
	if err != nil {
		return err
	}
	record, err := c.recordOf(f.Result, player)
	if err != nil {
		return err
	}
	c.download(fmt.Sprintf("%s-%s.txt", record.Variant.ID, record.Seed), "text/plain; charset=utf-8", []byte(record.String()))
	return nil
}

func (a *API) resultsCSV(c *call) error {
	f, err := c.findRace(c.PathValue("code"), c.raceNumber(), archive.NoGames)
	if err != nil {
		return err
	} else if f.Result == nil {
		return protocol.WrongPhase.Errorf("Results come once the race is over.")
	}
	room := f.Result.View(f.ByWatchCode, a.Clock.Now())
	rows := [][]string{{"place", "name", "home", "elapsedMs", "outcome", "moves", "hints", "bot", "player", "reason"}}
	for _, s := range room.Standings {
		rows = append(rows, []string{
			strconv.Itoa(s.Place), asText(s.Label), strconv.Itoa(s.Home), strconv.FormatInt(s.ElapsedMs, 10),
			string(s.Outcome), strconv.Itoa(s.Moves), strconv.Itoa(s.Hints), string(s.Bot), s.Player, string(s.Reason),
		})
	}
	if room.EndReason == "" {
		// A race from before reasons were kept gives the file that it always has.
		for i, row := range rows {
			rows[i] = row[:len(row)-1]
		}
	}
	if slices.ContainsFunc(room.Standings, func(s protocol.Standing) bool { return s.StartHome > 0 }) {
		rows[0] = append(rows[0], "startHome")
		for i, s := range room.Standings {
			rows[i+1] = append(rows[i+1], strconv.Itoa(s.StartHome))
		}
	}
	file := new(bytes.Buffer)
	if err := csv.NewWriter(file).WriteAll(rows); err != nil {
		return err
	}
	c.downloadCSV(fmt.Sprintf("fortyrace-%s-%d.csv", room.Code, room.Race), file.Bytes())
	return nil
}

// formulaStart is what makes a spreadsheet take a cell for a formula.
const formulaStart = "=+-@＝＋－＠"

// asText marks a name as text wherever a cell could begin: at its start, and
// after a semicolon, where spreadsheets in much of the world split lines.
func asText(name string) string {
	parts := strings.Split(name, ";")
	for i, part := range parts {
		if rest := strings.TrimLeft(part, ` "`); strings.IndexAny(rest, formulaStart) == 0 {
			parts[i] = "'" + part
		}
	}
	return strings.Join(parts, ";")
}
