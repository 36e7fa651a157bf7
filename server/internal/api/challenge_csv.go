package api

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"strconv"

	"fortyrace/server/protocol"
)

// resultsPerRead is how many places for a result in a challenge's CSV count as one read.
const resultsPerRead = 100

func (a *API) challengeCSV(c *call) error {
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	return c.queueFor(a.queues.largeReads, func() error {
		event, pages, err := a.Challenges.Rows(c.Context(), c.PathValue("id"))
		if err != nil {
			return err
		}
		a.rates.reads.Charge(c.address(), event.Entrants*event.Rounds/resultsPerRead)
		file := new(bytes.Buffer)
		w := csv.NewWriter(file)
		header := []string{"place", "name", "played", "points", "player"}
		for deal := 1; deal <= event.Rounds; deal++ {
			header = append(header, fmt.Sprint("home", deal), fmt.Sprint("elapsedMs", deal), fmt.Sprint("points", deal))
		}
		_ = w.Write(header) // A buffer takes anything.
		for rows, err := range pages {
			if err == nil {
				err = c.compute(len(rows)*event.Rounds, func() error { return w.WriteAll(challengeCells(rows, event.Rounds)) })
			}
			if err != nil {
				return err
			}
		}
		w.Flush()
		c.downloadCSV("fortyrace-challenge-"+event.ID+".csv", file.Bytes())
		return nil
	})
}

// challengeCells leaves the three cells of a deal that wasn't played empty.
func challengeCells(rows []protocol.ChallengeRow, deals int) (cells [][]string) {
	number := func(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }
	for _, row := range rows {
		results := make([]string, 3*deals)
		for _, r := range row.Results {
			copy(results[3*(r.Deal-1):], []string{strconv.Itoa(r.Home), strconv.FormatInt(r.ElapsedMs, 10), number(r.Points)})
		}
		cells = append(cells, append([]string{strconv.Itoa(row.Place), asText(row.Label), strconv.Itoa(row.Played), number(row.Points), row.Player}, results...))
	}
	return cells
}
