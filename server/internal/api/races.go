package api

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"net/http"
	"strconv"
	"strings"

	"fortyrace/server/protocol"
)

// findRace returns one race of a room, which may mean reading a whole log.
func (c *call) findRace(code string, number int) (found, error) {
	if err := c.api.rates.reads.Spend(c.address()); err != nil {
		return found{}, err
	}
	f, err := c.find(code)
	if err == nil && f.Race != number {
		f.State, err = c.api.Hub.Race(c.Context(), f.Code, number)
	}
	return f, err
}

// raceInPath returns the race that {code} and {n} name.
func (c *call) raceInPath() (found, error) {
	number, err := strconv.Atoi(c.PathValue("n"))
	if err != nil {
		return found{}, protocol.NotFound.Errorf("Races are numbered from 1.")
	}
	return c.findRace(c.PathValue("code"), number)
}

func (a *API) race(c *call) error {
	f, err := c.raceInPath()
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, a.view(f))
}

func (a *API) replay(c *call) error {
	f, err := c.raceInPath()
	if err != nil {
		return err
	}
	return c.answer(f.Replay(f.viewer(), a.Clock.Now()))
}

func (a *API) record(c *call) error {
	f, err := c.raceInPath()
	if err != nil {
		return err
	}
	record, err := f.Record(c.PathValue("player"), a.Clock.Now())
	if err != nil {
		return err
	}
	c.download(fmt.Sprintf("%s-%s.txt", record.Variant.ID, record.Seed), "text/plain; charset=utf-8", []byte(record.String()))
	return nil
}

func (a *API) resultsCSV(c *call) error {
	f, err := c.raceInPath()
	if err != nil {
		return err
	}
	room := a.view(f)
	if room.Phase != protocol.Finished {
		return protocol.WrongPhase.Errorf("Results come once the race is over.")
	}
	rows := [][]string{{"place", "name", "home", "elapsedMs", "outcome", "moves", "hints", "bot", "player"}}
	for _, s := range room.Standings {
		rows = append(rows, []string{
			strconv.Itoa(s.Place), asText(s.Label), strconv.Itoa(s.Home), strconv.FormatInt(s.ElapsedMs, 10),
			string(s.Outcome), strconv.Itoa(s.Moves), strconv.Itoa(s.Hints), string(s.Bot), s.Player,
		})
	}
	// Without a byte-order mark, Excel misreads accents.
	file := bytes.NewBufferString("\uFEFF")
	if err := csv.NewWriter(file).WriteAll(rows); err != nil {
		return err
	}
	c.download(fmt.Sprintf("fortyrace-%s-%d.csv", room.Code, room.Race), "text/csv; charset=utf-8", file.Bytes())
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
