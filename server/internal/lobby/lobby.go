// Package lobby gets people into rooms. It gives rooms their codes, finds them
// again, matches strangers, and lists the public rooms.
package lobby

import (
	"context"
	"errors"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// Lobby is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Lobby struct {
	Directory
	Hub     *hub.Hub
	Archive archive.Archive
	// SealedUntil returns when a challenge's deals opened, or result.Indefinitely.
	SealedUntil func(ctx context.Context, challenge string) (int64, error)

	listing listing
}

// Create opens a room under a new code.
func (l *Lobby) Create(ctx context.Context, open race.Open) (*race.State, error) {
	if open.Deal == nil && open.Setup.Seed == nil && (open.Setup.Solo() || open.Start) {
		deal, moves := l.Hub.Deal(ctx, open.Setup.Order())
		open.Deal, open.Line = &deal, race.NewLine(open.Setup.Variant.Rules, deal.Seed, moves)
	}
	for {
		var err error
		if open.WatchCode, err = l.NewWatchCode(ctx); err != nil {
			return nil, err
		}
		open.Code = NewCode()
		if s, err := l.open(ctx, open); err != nil || s.WatchCode == open.WatchCode {
			return s, err
		}
	}
}

// Ensure returns the room with open.Code, opening it if nobody has yet.
func (l *Lobby) Ensure(ctx context.Context, open race.Open) (*race.State, error) {
	s, err := l.Hub.Room(ctx, open.Code)
	if !errors.Is(err, race.ErrNoRoom) {
		return s, err
	}
	if open.WatchCode, err = l.NewWatchCode(ctx); err != nil {
		return nil, err
	}
	return l.open(ctx, open)
}

// NewWatchCode returns one that no room has, and that no room's first race has left in the archive.
func (l *Lobby) NewWatchCode(ctx context.Context) (string, error) {
	for {
		code := randomCode(watchCodeLength)
		archived, err := l.Archive.Has(ctx, result.ID{WatchCode: code, Race: 1})
		if err != nil {
			return "", err
		}
		if _, err := l.Store.Get(ctx, watchKey(code)); !archived && errors.Is(err, store.ErrNotFound) {
			return code, nil
		} else if err != nil && !errors.Is(err, store.ErrNotFound) {
			return "", err
		}
	}
}

func (l *Lobby) open(ctx context.Context, open race.Open) (*race.State, error) {
	s, err := l.Hub.Do(ctx, open.Code, open)
	if err != nil {
		return nil, err
	}
	return s, l.Register(ctx, s)
}
