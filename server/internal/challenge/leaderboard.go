package challenge

import (
	"context"
	"slices"

	"fortyrace/server/protocol"
)

const (
	neighbours = 2
	// barWidth is a suit's worth of cards, which divides every deal.
	barWidth = 13
)

// addBoard costs the logarithm of the number of entries.
func (c *Daily) addBoard(ctx context.Context, view *protocol.Daily, d Day, viewer string, offset, limit int) (err error) {
	if view.Histogram, view.Entries, err = c.histogram(ctx, d); err != nil {
		return err
	}
	if view.Leaderboard, err = c.page(ctx, d, offset, limit); err != nil {
		return err
	}
	if viewer != "" {
		if err := c.addNeighbours(ctx, view, d, viewer); err != nil {
			return err
		}
	}
	return c.name(ctx, view.Leaderboard, view.Neighbours)
}

func (c *Daily) addNeighbours(ctx context.Context, view *protocol.Daily, d Day, viewer string) error {
	own, err := c.entry(ctx, d, viewer)
	if own == nil {
		return err
	}
	from := max(0, own.Place-1-neighbours)
	if view.Neighbours, err = c.page(ctx, d, from, own.Place+neighbours-from); err != nil {
		return err
	}
	i := slices.IndexFunc(view.Neighbours, func(e protocol.DailyEntry) bool { return e.Player == viewer })
	if i < 0 { // The board has moved since own was read.
		view.Neighbours, i = []protocol.DailyEntry{*own}, 0
	}
	view.You = &view.Neighbours[i]
	return nil
}

func (c *Daily) histogram(ctx context.Context, d Day) (bars []protocol.DailyBar, total int, err error) {
	var bounds []int64
	for from := 0; from <= goalOf(d); from += barWidth {
		bars = append(bars, protocol.DailyBar{From: from, To: min(from+barWidth-1, goalOf(d))})
		bounds = append(bounds, int64(goalOf(d)-from+1)*perCard)
	}
	atLeast, err := c.Store.Below(ctx, d.key("board"), bounds...)
	if err != nil {
		return nil, 0, err
	}
	atLeast = append(atLeast, 0)
	for i := range bars {
		bars[i].Count = atLeast[i] - atLeast[i+1]
	}
	return bars, atLeast[0], nil
}
