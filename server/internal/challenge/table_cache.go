package challenge

import (
	"context"
	"fmt"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"
	"golang.org/x/sync/singleflight"

	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/store"
)

// Each new entry changes everyone's points, so a table is worked out from its boards whole. A small one is read
// afresh for each reader. A large one is kept in memory for a millisecond for each of its entries, so that keeping
// any table up to date costs a server the same in a second, however large it is and however many read it.

const (
	smallTable = 500
	// finalKeepMs is the least time for which the table of a challenge that is over is kept.
	finalKeepMs = 10 * 60 * 1000
	// cachedEntries bounds the tables in memory, at about 100 bytes an entry. Each counts as tableOverhead more.
	cachedEntries, tableOverhead = 500_000, 20

	boardPage    = 2000
	buildTimeout = 20 * time.Second
)

// tableKey changes with anything that a table must show at once.
type tableKey struct {
	id       string
	revision int
	over     bool
}

type cachedTable struct {
	*table
	until int64
}

type tableCache struct {
	building singleflight.Group

	mu      sync.Mutex
	tables  map[tableKey]cachedTable
	entries int
}

func (tc *tableCache) get(key tableKey, now int64) *table {
	tc.mu.Lock()
	defer tc.mu.Unlock()
	if cached := tc.tables[key]; now < cached.until {
		return cached.table
	}
	return nil
}

// put drops what has expired, and then any others that the new one needs the room of.
func (tc *tableCache) put(key tableKey, t *table, now, keepMs int64) {
	tc.mu.Lock()
	defer tc.mu.Unlock()
	if tc.tables == nil {
		tc.tables = map[tableKey]cachedTable{}
	}
	tc.entries += t.entries + tableOverhead
	for other, cached := range tc.tables {
		if other.id == key.id || cached.until <= now || tc.entries > cachedEntries {
			tc.entries -= cached.entries + tableOverhead
			delete(tc.tables, other)
		}
	}
	tc.tables[key] = cachedTable{t, now + keepMs}
}

func (c *Challenges) table(ctx context.Context, ch record) (*table, error) {
	key := tableKey{ch.ID, ch.Revision, ch.OverAt != 0}
	if t := c.tables.get(key, c.Now()); t != nil {
		return t, nil
	}
	boards, whole, err := c.readBoards(ctx, ch, smallTable)
	if err != nil {
		return nil, err
	} else if whole {
		t := newTable(boards, ch.Best)
		if key.over {
			c.tables.put(key, t, c.Now(), finalKeepMs)
		}
		return t, nil
	}
	// The first to ask is charged for it. It goes on if they leave, as others may be waiting.
	built := c.tables.building.DoChan(fmt.Sprint(key), func() (t any, err error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), buildTimeout)
		defer cancel()
		err = panics.AsError(func() (err error) { t, err = c.buildLarge(ctx, ch, key); return err })()
		return t, err
	})
	select {
	case done := <-built:
		t, _ := done.Val.(*table)
		return t, done.Err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (c *Challenges) buildLarge(ctx context.Context, ch record, key tableKey) (t *table, err error) {
	boards := make([][]store.Ranked, ch.Deals)
	for i, p := range ch.parts() {
		if boards[i], err = c.readBoard(ctx, p); err != nil {
			return nil, err
		}
	}
	if err := c.Cores.Run(ctx, func(*fair.Core) error { t = newTable(boards, ch.Best); return nil }); err != nil {
		return nil, err
	}
	keepMs := int64(t.entries)
	if key.over {
		keepMs = max(keepMs, finalKeepMs)
	}
	c.tables.put(key, t, c.Now(), keepMs)
	return t, nil
}

// readBoards reads a challenge's boards at once, and reports whether that was all of them, and no more than most entries.
func (c *Challenges) readBoards(ctx context.Context, ch record, most int) (boards [][]store.Ranked, whole bool, err error) {
	var reads errgroup.Group
	boards = make([][]store.Ranked, ch.Deals)
	for i, p := range ch.parts() {
		reads.Go(panics.AsError(func() (err error) {
			boards[i], err = c.Store.Range(ctx, p.key("board"), 0, most+1)
			return err
		}))
	}
	err = reads.Wait()
	return boards, len(slices.Concat(boards...)) <= most, err
}

// readBoard reads a large board in pages. An entry that arrives meanwhile pushes others into the next page again.
func (c *Challenges) readBoard(ctx context.Context, p part) (board []store.Ranked, err error) {
	seen := map[string]bool{}
	for from := 0; ; from += boardPage {
		page, err := c.Store.Range(ctx, p.key("board"), from, boardPage)
		for _, entry := range page {
			if !seen[entry.Member] {
				board, seen[entry.Member] = append(board, entry), true
			}
		}
		if len(page) < boardPage {
			return board, err
		}
	}
}
