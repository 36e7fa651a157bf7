package group

import (
	"cmp"
	"slices"

	"fortyrace/server/internal/points"
	"fortyrace/server/protocol"
)

// table is a season's, and knows players by id alone.
type table struct {
	Events []eventRef `json:"events"`
	Rows   []row      `json:"rows"`
}

type row struct {
	Player string        `json:"player"`
	Place  int           `json:"place"`
	Points points.Points `json:"points"`
	// Shares has one for each event.
	Shares []points.Points `json:"shares"`
}

// absent is the share of someone who didn't play.
const absent points.Points = -1

// rank makes the rows of those members who played, from every member's share in each event. Level rows keep the members' order.
func rank(members []string, events []map[string]points.Points, best int) (rows []row) {
	for _, member := range members {
		r := row{Player: member}
		for _, shares := range events {
			r.Shares = append(r.Shares, shares[member])
		}
		played := slices.DeleteFunc(slices.Clone(r.Shares), func(share points.Points) bool { return share == absent })
		if len(played) > 0 {
			r.Points = points.Best(played, cmp.Or(best, len(played)))
			rows = append(rows, r)
		}
	}
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(b.Points, a.Points) })
	for i := range rows {
		if rows[i].Place = i + 1; i > 0 && rows[i].Points == rows[i-1].Points {
			rows[i].Place = rows[i-1].Place
		}
	}
	return rows
}

// view marks the results that don't count. Of equal ones, the earlier counts.
func (r row) view(name protocol.Named, best int) protocol.SeasonRow {
	var played []int
	for event, share := range r.Shares {
		if share != absent {
			played = append(played, event)
		}
	}
	slices.SortStableFunc(played, func(a, b int) int { return cmp.Compare(r.Shares[b], r.Shares[a]) })
	results := make([]protocol.SeasonResult, len(played))
	for i, event := range played {
		results[i] = protocol.SeasonResult{Event: event, Points: r.Shares[event].Number(), Dropped: best > 0 && i >= best}
	}
	slices.SortFunc(results, func(a, b protocol.SeasonResult) int { return a.Event - b.Event })
	return protocol.SeasonRow{Named: name, Place: r.Place, Points: r.Points.Number(), Results: results}
}
