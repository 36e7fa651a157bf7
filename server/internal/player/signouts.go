package player

import (
	"context"
	"encoding/json"
	"maps"
	"slices"
	"sync"

	"fortyrace/server/internal/store"
)

const signOutTopic = "sign-outs"

// SignOuts tells whoever holds sockets, on this server and the others, which guests have lost tokens. A note
// only says where to look, and may be lost: the holder checks its sockets against the store. It is safe for concurrent use.
type SignOuts struct {
	bus  store.Bus
	wake chan struct{}

	mu     sync.Mutex
	guests map[string]struct{}
}

// NewSignOuts returns a SignOuts that hears from no other server until Listen.
func NewSignOuts(bus store.Bus) *SignOuts {
	return &SignOuts{bus: bus, wake: make(chan struct{}, 1), guests: map[string]struct{}{}}
}

// Listen hears the other servers' notes, until the store is closed.
func (s *SignOuts) Listen(ctx context.Context) error {
	_, err := s.bus.Subscribe(ctx, signOutTopic, func(id []byte) {
		if id != nil {
			s.add(string(id))
		}
	})
	return err
}

func (s *SignOuts) add(id string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.guests[id] = struct{}{}
	select {
	case s.wake <- struct{}{}:
	default:
	}
}

// Ready delivers when Take has something. That of a nil SignOuts never does.
func (s *SignOuts) Ready() <-chan struct{} {
	if s == nil {
		return nil
	}
	return s.wake
}

// Take returns the ids of the guests who have lost tokens since it was last called.
func (s *SignOuts) Take() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	ids := slices.Collect(maps.Keys(s.guests))
	clear(s.guests)
	return ids
}

// CloseSockets has every server close those of a guest's sockets whose tokens are no longer good. Any edit
// of a record that removes tokens calls it, so it is needed only after a record is deleted or written whole.
func (g Guests) CloseSockets(ctx context.Context, id string) {
	if g.SignOuts != nil {
		g.SignOuts.add(id)
		_ = g.SignOuts.bus.Publish(ctx, signOutTopic, []byte(id)) // The servers' periodic checks make up for a lost note.
	}
}

// Session is a guest on one of their devices.
type Session struct{ Guest, Device string }

// Ended reports, for each session, whether its device has been signed out or its guest is gone.
func (g Guests) Ended(ctx context.Context, sessions []Session) ([]bool, error) {
	keys := make([]string, len(sessions))
	for i, s := range sessions {
		keys[i] = key(s.Guest)
	}
	values, err := g.Store.GetAll(ctx, keys)
	if err != nil {
		return nil, err
	}
	ended := make([]bool, len(sessions))
	for i, value := range values {
		var r record
		ended[i] = json.Unmarshal(value, &r) != nil || !r.hasDevice(sessions[i].Device)
	}
	return ended, nil
}
