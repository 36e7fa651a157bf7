package archive

import (
	"context"
	"encoding/base64"
	"maps"
	"slices"

	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	// scanPage is how many entries of an index a long read takes at a time.
	scanPage = 1000
	// maxSearched is how many games one page of a filtered list looks through.
	maxSearched = 5 * scanPage
)

// Pace runs one step of a long read, which handles so many entries and waits for nothing.
// With it, a caller can charge for the read and make it take turns with other work.
type Pace func(entries int, step func() error) error

// AtOnce is the Pace that never waits.
func AtOnce(_ int, step func() error) error { return step() }

// Filter chooses games by variant and by kind. A field that is zero chooses all.
type Filter struct {
	Variant string      `cbor:"1,keyasint,omitempty"`
	Kind    result.Kind `cbor:"2,keyasint,omitempty"`
}

// ParseFilter reads a filter as a request gives it, where "" chooses all.
func ParseFilter(variant, kind string) (Filter, error) {
	if variant != "" && variantNumber(variant) < 0 {
		return Filter{}, protocol.BadRequest.Errorf(`variant must be the id of one of the server's games, or "custom", not %.40q.`, variant)
	}
	for stored, name := range kindNames {
		if string(name) == kind {
			return Filter{variant, stored}, nil
		}
	}
	if kind != "" {
		return Filter{}, protocol.BadRequest.Errorf("kind must be one of %q, not %.40q.", slices.Sorted(maps.Values(kindNames)), kind)
	}
	return Filter{Variant: variant}, nil
}

// filters returns all the filters that choose a game.
func (g game) filters() [4]Filter {
	return [...]Filter{{}, {Variant: g.Variant}, {Kind: g.Kind}, {g.Variant, g.Kind}}
}

func (f Filter) chooses(g game) bool {
	return (f.Variant == "" || f.Variant == g.Variant) && (f.Kind == 0 || f.Kind == g.Kind)
}

// readGames returns up to count of a player's games, newest first, from after an entry. It returns their entries too.
func (a Archive) readGames(ctx context.Context, player, after string, count int, pace Pace) ([]game, []string, error) {
	entries, err := a.Store.Entries(ctx, historyIndex(player), after, count)
	if err != nil {
		return nil, nil, err
	}
	games, err := parseEntries(entries, pace)
	return games, entries, err
}

func parseEntries(entries []string, pace Pace) ([]game, error) {
	games := make([]game, len(entries))
	return games, pace(len(entries), func() (err error) {
		for i := 0; i < len(entries) && err == nil; i++ {
			games[i], err = parseEntry(entries[i])
		}
		return err
	})
}

// eachPage visits all of a player's games, newest first.
func (a Archive) eachPage(ctx context.Context, player string, pace Pace, visit func([]game) error) error {
	for after := ""; ; {
		games, entries, err := a.readGames(ctx, player, after, scanPage, pace)
		if err == nil {
			err = visit(games)
		}
		if err != nil || len(entries) < scanPage {
			return err
		}
		after = entries[scanPage-1]
	}
}

// Games returns a page of a player's games, newest first. Before is empty, or the Next of the page before.
func (a Archive) Games(ctx context.Context, player, before string, limit int) (protocol.Games, error) {
	return a.FilteredGames(ctx, player, Filter{}, before, limit, AtOnce)
}

// FilteredGames is Games for those that a filter chooses. Where they are rare, a page can be short or empty, and still have a Next.
func (a Archive) FilteredGames(ctx context.Context, player string, f Filter, before string, limit int, pace Pace) (protocol.Games, error) {
	after, err := base64.RawURLEncoding.DecodeString(before)
	if _, notEntry := parseEntry(string(after)); before != "" && (err != nil || notEntry != nil) {
		return protocol.Games{}, protocol.BadRequest.Errorf(`before must be the "next" of the page before, not %.40q.`, before)
	}
	games, next, err := a.search(ctx, player, f, string(after), limit, pace)
	if err != nil {
		return protocol.Games{}, err
	}
	page := protocol.Games{Games: make([]protocol.Game, len(games)), Next: base64.RawURLEncoding.EncodeToString([]byte(next))}
	keys := make([]string, len(games))
	for i, g := range games {
		page.Games[i], keys[i] = g.view(), namesKey(g.id())
	}
	names, err := a.Store.GetAll(ctx, keys)
	for i := range names {
		page.Games[i].Expired = names[i] == nil
	}
	return page, err
}

// search returns up to limit chosen games, and the entry to go on after, or "" at the end of the list.
func (a Archive) search(ctx context.Context, player string, f Filter, after string, limit int, pace Pace) (found []game, next string, err error) {
	for searched, count := 0, limit+1; searched < maxSearched; searched, count = searched+count, min(4*count, scanPage) {
		games, entries, err := a.readGames(ctx, player, after, count, pace)
		if err != nil {
			return nil, "", err
		}
		for i, g := range games {
			if f.chooses(g) {
				if len(found) == limit {
					return found, after, nil
				}
				found = append(found, g)
			}
			after = entries[i]
		}
		if len(entries) < count {
			return found, "", nil
		}
	}
	return found, after, nil
}

// EachGame visits all of a player's games a page at a time, newest first, without looking which have expired.
// The undated ones come last, and have only a variant, their cards home and, if they were cleared, a time.
func (a Archive) EachGame(ctx context.Context, player string, pace Pace, visit func([]protocol.Game) error) error {
	scored, err := a.countScores(ctx, player)
	if err != nil {
		return err
	}
	err = a.eachPage(ctx, player, pace, func(games []game) error {
		page := make([]protocol.Game, len(games))
		for i, g := range games {
			if page[i] = g.view(); g.counts() {
				scored[g.Variant]--
			}
		}
		return visit(page)
	})
	if err != nil || !anyLeft(scored) {
		return err
	}
	undated, err := a.findUndated(ctx, player, pace)
	if err != nil {
		return err
	}
	for games := range slices.Chunk(undated, scanPage) {
		page := make([]protocol.Game, len(games))
		for i, u := range games {
			page[i] = protocol.Game{Variant: u.variant, Home: u.home, ElapsedMs: u.elapsedMs, Won: u.cleared, Cleared: u.cleared}
		}
		if err := visit(page); err != nil {
			return err
		}
	}
	return nil
}
