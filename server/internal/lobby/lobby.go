// Package lobby gets people into rooms. It gives rooms their codes, finds them
// again, matches strangers, and lists the public rooms.
package lobby

import (
	"context"
	"errors"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/race"
)

// Lobby is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Lobby struct {
	Directory
	Hub *hub.Hub

	listing listing
}

// Create opens a room under a new code.
func (l *Lobby) Create(ctx context.Context, open race.Open) (*race.State, error) {
	if open.Deal == nil && open.Setup.Seed == nil && open.Setup.Solo() {
		open.Deal = new(l.Hub.Deal(ctx, open.Setup.Order()))
	}
	for {
		open.Code, open.WatchCode = NewCode(), randomCode(watchCodeLength)
		if s, err := l.open(ctx, open); err != nil || s.WatchCode == open.WatchCode {
			return s, err
		}
	}
}

// Ensure returns the room with open.Code, opening it if nobody has yet.
func (l *Lobby) Ensure(ctx context.Context, open race.Open) (*race.State, error) {
	s, err := l.Hub.Room(ctx, open.Code)
	if errors.Is(err, race.ErrNoRoom) {
		open.WatchCode = randomCode(watchCodeLength)
		return l.open(ctx, open)
	}
	return s, err
}

func (l *Lobby) open(ctx context.Context, open race.Open) (*race.State, error) {
	s, err := l.Hub.Do(ctx, open.Code, open)
	if err != nil {
		return nil, err
	}
	return s, l.Register(ctx, s)
}
