package hub

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// matchKeep is how long a variant's open room is remembered.
	matchKeep = 24 * time.Hour

	publicSet = "live/rooms"
	// listedFor bounds how long a public room is listed after its lobby opened.
	listedFor = 2 * time.Hour
	maxListed = 50
	// listingLife is how long one reading of the list serves all who ask.
	listingLife = time.Second
)

// Match holds a seat for a player in the variant's open public room. One key
// names that room; whoever finds it full swaps in a new code, and all who lose
// the swap follow the winner.
func (h *Hub) Match(ctx context.Context, variant engine.Variant, player race.Person) (*race.State, error) {
	key := "live/match/" + variant.ID
	code, err := h.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		code, err = h.Store.Swap(ctx, key, nil, []byte(NewCode()), matchKeep)
	}
	for err == nil {
		if code != nil {
			s, err := h.hold(ctx, string(code), variant, player)
			if err == nil || CloseCode(Refusal(err)) == protocol.CloseComeBack {
				return s, err
			}
		}
		code, err = h.Store.Swap(ctx, key, code, []byte(NewCode()), matchKeep)
	}
	return nil, err
}

func (h *Hub) hold(ctx context.Context, code string, variant engine.Variant, player race.Person) (*race.State, error) {
	if _, err := h.Ensure(ctx, race.Open{Code: code, Setup: race.PublicSetup(variant)}); err != nil {
		return nil, err
	}
	s, err := h.Do(ctx, code, race.Hold{Person: player})
	if err == nil && len(s.Members) == 1 {
		err = h.list(ctx, s)
	}
	return s, err
}

// list keeps a public room in the list while its race isn't over.
func (h *Hub) list(ctx context.Context, s *race.State) error {
	switch {
	case !s.Public:
		return nil
	case s.Phase == protocol.Finished:
		return h.Store.Unrank(ctx, publicSet, s.Code)
	}
	return errors.Join(
		h.Store.Trim(ctx, publicSet, s.At-listedFor.Milliseconds()),
		h.Store.Rank(ctx, publicSet, listedFor, store.Ranked{Member: s.Code, Score: s.At}),
	)
}

type listing struct {
	mu    sync.Mutex
	at    time.Time
	rooms []*race.State
}

// PublicRooms returns the newest public rooms that have someone in them.
func (h *Hub) PublicRooms(ctx context.Context) ([]*race.State, error) {
	l := &h.listing
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.at) < listingLife {
		return l.rooms, nil
	}
	listed, err := store.Last(ctx, h.Store, publicSet, maxListed)
	if err != nil {
		return nil, err
	}
	rooms := make([]*race.State, len(listed))
	var reads sync.WaitGroup
	for i, entry := range listed {
		reads.Go(func() { rooms[i], _ = h.Room(ctx, entry.Member) }) // One that can't be read is left out.
	}
	reads.Wait()
	if err := ctx.Err(); err != nil {
		return nil, err // The list is short of what this caller didn't wait for.
	}
	l.at, l.rooms = time.Now(), slices.DeleteFunc(rooms, func(s *race.State) bool {
		return s == nil || s.Phase == protocol.Finished ||
			!slices.ContainsFunc(s.Members, func(m *race.Member) bool { return m.Online && m.Bot == "" })
	})
	return l.rooms, nil
}
