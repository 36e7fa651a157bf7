// Package archive keeps finished races: each result under its permanent address
// (archive.go), each player's list of games (history.go, list.go) and scores (statistics.go),
// and the figures (summary.go) and head-to-head scores (rivals.go) that are worked out from that list.
// Reading from it folds no log, and costs the same however much it holds.
package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// concurrentWrites is how many writes for one result are under way at once, so that they share the store's commits.
const concurrentWrites = 16

// timeToPin is the least that a new daily attempt is kept, as it is put before it is known to be among its day's best.
const timeToPin = time.Hour

// ErrNoResult reports a race that is not in the archive.
var ErrNoResult = protocol.NotFound.Errorf("This room has no such race, or it has expired.")

// Archive is safe for concurrent use, and each of its writes is safe to repeat.
type Archive struct {
	Store store.Store
	// Now is in Unix milliseconds.
	Now func() int64
	// Keep is how long a result lasts once it has ended and is no longer sealed. Zero is for good.
	// Lists of games and statistics are for good in any case.
	Keep time.Duration
}

// A result is stored in parts: so that standings are read without the moves, and so that a name can be erased.
func resultKey(id result.ID) string          { return "result/" + id.String() }
func namesKey(id result.ID) string           { return resultKey(id) + "/names" }
func gameKey(id result.ID, place int) string { return fmt.Sprintf("%s/%d", resultKey(id), place) }

// IsResultKey reports whether a stored value is the main part of a result.
func IsResultKey(key string) bool {
	return strings.HasPrefix(key, "result/") && strings.Count(key, "/") == 2
}

// keepFor returns how much longer a result is to be kept, as the store takes it.
func (a Archive) keepFor(r *result.Result, atLeast time.Duration) time.Duration {
	if a.Keep == 0 {
		return 0
	}
	opensBy := min(r.SealedUntil, r.EndedAt+protocol.MaxChallengeDays*24*time.Hour.Milliseconds())
	sinceOpen := time.Duration(a.Now()-max(r.EndedAt, opensBy)) * time.Millisecond
	return max(a.Keep-sinceOpen, min(atLeast, a.Keep), time.Millisecond)
}

// keepNew is keepFor for a result that is being stored.
func (a Archive) keepNew(r *result.Result, atLeast time.Duration) time.Duration {
	keep := a.keepFor(r, atLeast)
	if r.Kind == result.Daily && keep != 0 {
		return max(keep, timeToPin)
	}
	return keep
}

// Put stores a result with its names and games, unless the race has one already. It returns the one that
// the archive holds, as result.Encode would. A result that is past its time is still kept for atLeast.
func (a Archive) Put(ctx context.Context, r *result.Result, atLeast time.Duration) (held []byte, err error) {
	if held, err = a.Store.Get(ctx, resultKey(r.ID)); !errors.Is(err, store.ErrNotFound) {
		return held, err
	}
	keep := a.keepNew(r, atLeast)
	var writes errgroup.Group
	writes.SetLimit(concurrentWrites)
	writes.Go(panics.AsError(func() error { return a.Store.Put(ctx, namesKey(r.ID), r.EncodeNames(), keep) }))
	for _, e := range mentionsOf(r) {
		writes.Go(panics.AsError(func() error { return a.Store.Insert(ctx, e.index, e.entry) }))
	}
	for _, m := range r.Racers() {
		if m.Moves > 0 {
			writes.Go(panics.AsError(func() error { return a.Store.Put(ctx, gameKey(r.ID, m.Place), m.Game, keep) }))
		}
	}
	if err := writes.Wait(); err != nil {
		return nil, err
	}
	// This part goes last, so that a result which can be found is whole.
	return a.Store.Swap(ctx, resultKey(r.ID), nil, r.Encode(), keep)
}

// Games chooses the racers whose moves a reader wants.
type Games func(player string) bool

// NoGames is for those who want only the standings.
func NoGames(string) bool { return false }

// AllGames is for a replay.
func AllGames(string) bool { return true }

// GameOf chooses one player's game.
func GameOf(player string) Games { return func(id string) bool { return id == player } }

// Read returns a result with its names and some of its games, or ErrNoResult. It gives nothing that Erase would take.
func (a Archive) Read(ctx context.Context, id result.ID, wanted Games) (*result.Result, error) {
	parts, err := a.getAll(ctx, resultKey(id), namesKey(id))
	if err != nil {
		return nil, err
	}
	r, err := result.Decode(parts[0], parts[1])
	if err != nil {
		return nil, fmt.Errorf("the result of %s: %w", id, err)
	}
	if err := a.screen(ctx, r); err != nil {
		return nil, err
	}
	racers, keys := gameKeys(r, wanted)
	games, err := a.getAll(ctx, keys...)
	if err != nil {
		return nil, err
	}
	for i, m := range racers {
		m.Game = games[i]
	}
	return r, nil
}

func gameKeys(r *result.Result, wanted Games) (racers []*result.Member, keys []string) {
	for _, m := range r.Racers() {
		if m.Moves > 0 && wanted(m.ID) {
			racers, keys = append(racers, m), append(keys, gameKey(r.ID, m.Place))
		}
	}
	return racers, keys
}

// getAll returns ErrNoResult if any part is missing, as the parts expire one by one.
func (a Archive) getAll(ctx context.Context, keys ...string) ([][]byte, error) {
	if len(keys) == 0 {
		return nil, nil
	}
	parts, err := a.Store.GetAll(ctx, keys)
	if err == nil && slices.ContainsFunc(parts, func(part []byte) bool { return part == nil }) {
		return nil, ErrNoResult
	}
	return parts, err
}

// Has reports whether the archive holds a race's result.
func (a Archive) Has(ctx context.Context, id result.ID) (bool, error) {
	_, err := a.Store.Get(ctx, resultKey(id))
	if errors.Is(err, store.ErrNotFound) {
		return false, nil
	}
	return err == nil, err
}

// Pin keeps a result for good, whatever Keep says, or lets it expire as others do. It ignores one that is gone.
func (a Archive) Pin(ctx context.Context, id result.ID, pinned bool) error {
	r, err := a.Read(ctx, id, NoGames)
	if errors.Is(err, ErrNoResult) {
		return nil
	} else if err != nil {
		return err
	}
	var keep time.Duration
	if !pinned {
		keep = a.keepFor(r, 0)
	}
	_, keys := gameKeys(r, AllGames)
	keys = append(keys, namesKey(id), resultKey(id))
	parts, err := a.Store.GetAll(ctx, keys)
	for i := 0; i < len(parts) && err == nil; i++ {
		err = a.renew(ctx, keys[i], parts[i], keep)
	}
	return err
}

// renew sets a part's keep, and writes back nothing that has been erased from it since it was read.
func (a Archive) renew(ctx context.Context, key string, part []byte, keep time.Duration) error {
	for {
		held, err := a.Store.Swap(ctx, key, part, part, keep)
		if err != nil || bytes.Equal(held, part) {
			return err
		}
		part = held
	}
}
