package lobby

import (
	"context"
	"slices"
	"sync"
	"time"

	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	maxListed = 50
	// listingLife is how long one reading of the list serves all who ask.
	listingLife = time.Second
)

// listing is the latest reading of the public list.
type listing struct {
	mu    sync.Mutex
	at    time.Time
	rooms []*race.State
	// erasures is the hub's count before the reading, which is stale once that has changed.
	erasures int64
}

// PublicRooms returns the newest public rooms that have someone in them.
func (l *Lobby) PublicRooms(ctx context.Context) ([]*race.State, error) {
	cached := &l.listing
	cached.mu.Lock()
	defer cached.mu.Unlock()
	erasures := l.Hub.PublicErasures()
	if time.Since(cached.at) < listingLife && cached.erasures == erasures {
		return cached.rooms, nil
	}
	listed, err := store.Last(ctx, l.Store, publicSet, maxListed)
	if err != nil {
		return nil, err
	}
	rooms := make([]*race.State, len(listed))
	var reads sync.WaitGroup
	for i, entry := range listed {
		reads.Go(func() {
			// One that can't be read is left out.
			_ = panics.Catch(l.Hub.Log, "listing a room", func() { rooms[i], _ = l.Hub.Room(ctx, entry.Member) })
		})
	}
	reads.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err // The list is short of what this caller didn't wait for.
	}
	cached.at, cached.erasures = time.Now(), erasures
	cached.rooms = slices.DeleteFunc(rooms, func(s *race.State) bool {
		return s == nil || s.Phase == protocol.Finished ||
			!slices.ContainsFunc(s.Members, func(m *race.Member) bool { return m.Online && m.Bot == "" })
	})
	return cached.rooms, nil
}
