package lobby

import (
	"context"
	"errors"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	publicSet = "live/rooms"
	// listedFor bounds how long a public room is listed after its lobby opened.
	listedFor = 2 * time.Hour
)

// Directory is what leads to rooms: their watch codes, and the list of public ones.
type Directory struct {
	Store store.Store
	// Retention is how long a room is kept after its last change.
	Retention time.Duration
}

func watchKey(watchCode string) string { return "watch/" + watchCode }

// Register renews a room's entries, for longer than the room will last without another call.
func (d Directory) Register(ctx context.Context, s *race.State) error {
	return errors.Join(d.Store.Put(ctx, watchKey(s.WatchCode), []byte(s.Code), 2*d.Retention+s.Booked(s.At)), d.list(ctx, s))
}

// list keeps a public room in the list while its race isn't over.
func (d Directory) list(ctx context.Context, s *race.State) error {
	switch {
	case !s.Public:
		return nil
	case s.Phase == protocol.Finished:
		return d.Store.Unrank(ctx, publicSet, s.Code)
	}
	return errors.Join(
		d.Store.Trim(ctx, publicSet, s.At-listedFor.Milliseconds()),
		d.Store.Rank(ctx, publicSet, listedFor, store.Ranked{Member: s.Code, Score: s.At}),
	)
}
