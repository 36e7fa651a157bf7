package night

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"fortyrace/server/internal/points"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// standing is one person's rounds, under their present id.
type standing struct {
	race.Entrant
	total points.Points
}

// standings are best first, and level ones in the order in which they first played. Guests who
// have been merged are one row, with the better score of any round that both played.
func (n *Nights) standings(ctx context.Context, r Record) ([]standing, error) {
	present, err := n.Guests.Resolve(ctx, r.entrants()...)
	if err != nil {
		return nil, err
	}
	var rows []standing
	for i, id := range present {
		id = cmp.Or(r.Merged[id], id)
		at := slices.IndexFunc(rows, func(row standing) bool { return row.Player == id })
		if at < 0 {
			at, rows = len(rows), append(rows, standing{Entrant: race.Entrant{Player: id, Rounds: map[int]points.Points{}}})
		}
		row := &rows[at]
		for round, share := range r.Night.Entrants[i].Rounds {
			row.Rounds[round] = max(row.Rounds[round], share)
		}
		row.total = points.Best(slices.Collect(maps.Values(row.Rounds)), len(row.Rounds))
	}
	slices.SortStableFunc(rows, func(a, b standing) int { return cmp.Compare(b.total, a.total) })
	return rows, nil
}

func (n *Nights) table(ctx context.Context, r Record) ([]protocol.NightRow, error) {
	rows, err := n.standings(ctx, r)
	if err != nil {
		return nil, err
	}
	ids := make([]string, len(rows))
	for i, row := range rows {
		ids[i] = row.Player
	}
	names, err := n.Guests.Names(ctx, ids)
	if err != nil {
		return nil, err
	}
	table := make([]protocol.NightRow, len(rows))
	for i, row := range rows {
		table[i] = protocol.NightRow{Place: i + 1, Named: names[row.Player], Points: row.total.Number()}
		if i > 0 && row.total == rows[i-1].total {
			table[i].Place = table[i-1].Place
		}
		for _, round := range slices.Sorted(maps.Keys(row.Rounds)) {
			table[i].Scores = append(table[i].Scores, protocol.NightScore{Round: round, Points: row.Rounds[round].Number()})
		}
	}
	return table, nil
}

// Shares returns, for each of some players who is on a night's table, the share of the others on it that they beat.
// Any of a person's ids finds their row.
func (n *Nights) Shares(ctx context.Context, watchCode string, players []string) (map[string]points.Points, error) {
	r, err := n.listed(ctx, watchCode)
	if err != nil {
		return nil, err
	}
	rows, err := n.standings(ctx, r)
	if err != nil {
		return nil, err
	}
	present, err := n.Guests.Resolve(ctx, players...)
	if err != nil {
		return nil, err
	}
	field, shares := points.Shares(rows, func(a, b standing) bool { return a.total == b.total }), map[string]points.Points{}
	for i, id := range present {
		if at := slices.IndexFunc(rows, func(row standing) bool { return row.Player == id }); at >= 0 {
			shares[players[i]] = field[at]
		}
	}
	return shares, nil
}
