package challenge

import (
	"cmp"
	"slices"
	"strings"

	"fortyrace/server/internal/points"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// table is a challenge's boards, scored and ranked. It never changes once it is made, and holds no name.
type table struct {
	// rows are best first, and byPlayer has their positions.
	rows     []row
	byPlayer map[string]int
	// played counts each deal's entries, and entries all of them.
	played  []int
	entries int
}

type row struct {
	player string
	place  int
	total  points.Points
	// share is the share of the other rows that this one beat.
	share   points.Points
	results []dealResult
}

type dealResult struct {
	deal   int
	score  int64
	points points.Points
}

// newTable scores a challenge's boards, each of which is best first.
func newTable(boards [][]store.Ranked, best int) *table {
	t := &table{byPlayer: map[string]int{}}
	for deal, board := range boards {
		t.played, t.entries = append(t.played, len(board)), t.entries+len(board)
		for i, share := range points.Shares(board, func(a, b store.Ranked) bool { return a.Score == b.Score }) {
			at, listed := t.byPlayer[board[i].Member]
			if !listed {
				at, t.byPlayer[board[i].Member] = len(t.rows), len(t.rows)
				t.rows = append(t.rows, row{player: board[i].Member})
			}
			t.rows[at].results = append(t.rows[at].results, dealResult{deal + 1, board[i].Score, share})
		}
	}
	var all []points.Points
	for i, r := range t.rows {
		all = all[:0]
		for _, each := range r.results {
			all = append(all, each.points)
		}
		t.rows[i].total = points.Best(all, best)
	}
	slices.SortFunc(t.rows, func(a, b row) int { return cmp.Or(cmp.Compare(b.total, a.total), strings.Compare(a.player, b.player)) })
	for i, share := range points.Shares(t.rows, func(a, b row) bool { return a.total == b.total }) {
		r := &t.rows[i]
		if r.place, r.share, t.byPlayer[r.player] = i+1, share, i; i > 0 && r.total == t.rows[i-1].total {
			r.place = t.rows[i-1].place
		}
	}
	return t
}

// rowOf returns nil for a player who isn't in the table.
func (t *table) rowOf(player string) *row {
	if i, listed := t.byPlayer[player]; listed {
		return &t.rows[i]
	}
	return nil
}

func (t *table) page(offset, limit int) []row {
	return t.rows[min(offset, len(t.rows)):min(offset+limit, len(t.rows))]
}

// view drops the later of two deals with equal points.
func (r row) view(ch record, as protocol.Named) protocol.ChallengeRow {
	view := protocol.ChallengeRow{Place: r.place, Named: as, Played: len(r.results), Points: r.total.Number()}
	ranked := slices.SortedStableFunc(slices.Values(r.results), func(a, b dealResult) int { return cmp.Compare(b.points, a.points) })
	for _, each := range r.results {
		entry := entryOf(ch.part(each.deal), 0, store.Ranked{Score: each.score})
		view.Results = append(view.Results, protocol.DealResult{
			Deal: each.deal, Home: entry.Home, ElapsedMs: entry.ElapsedMs, Points: each.points.Number(), Dropped: slices.Index(ranked, each) >= ch.Best,
		})
	}
	return view
}
