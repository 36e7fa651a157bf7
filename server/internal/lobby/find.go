package lobby

import (
	"context"
	"errors"
	"slices"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Room is a room's current race, and whether it was found by its watch code.
type Room struct {
	*race.State
	ByWatchCode bool
}

// Room returns the room that a room code or a watch code leads to, or race.ErrNoRoom.
func (l *Lobby) Room(ctx context.Context, typed string) (Room, error) {
	room, err := l.find(ctx, typed)
	if err == nil && room.Vacated() {
		return Room{}, race.ErrNoRoom
	}
	if err == nil && room.Challenge.ID != "" {
		var until int64
		if until, err = l.SealedUntil(ctx, room.Challenge.ID); err == nil {
			room.State = room.WithSeal(until)
		}
	}
	return room, err
}

func (l *Lobby) find(ctx context.Context, typed string) (Room, error) {
	code := cleanCode(typed)
	if len(code) == codeLength {
		s, err := l.Hub.Room(ctx, code)
		return Room{State: s}, err
	} else if code == "" {
		return Room{}, race.ErrNoRoom
	}
	short, err := l.Store.Get(ctx, watchKey(code))
	if errors.Is(err, store.ErrNotFound) {
		return Room{}, race.ErrNoRoom
	} else if err != nil {
		return Room{}, err
	}
	s, err := l.Hub.Room(ctx, string(short))
	if err == nil && s.WatchCode != code {
		return Room{}, race.ErrNoRoom // The room has expired, and another has its short code.
	}
	return Room{s, true}, err
}

// Race is one of a room's races. It has a Result once it is over, and until then a State.
type Race struct {
	Result      *result.Result
	State       *race.State
	ByWatchCode bool
}

// Variant returns what the race is of.
func (r Race) Variant() engine.Variant {
	if r.Result == nil {
		return r.State.Variant
	}
	return r.Result.Variant.Engine()
}

// Includes reports whether a player is or was in the race's room.
func (r Race) Includes(player string) bool {
	if r.Result == nil {
		return r.State.Member(player) != nil
	}
	return slices.ContainsFunc(r.Result.Members, func(m result.Member) bool { return m.ID == player })
}

// Race returns one of a room's races, counting from 1, with the games that are wanted if it is over.
// A challenge's seal is as the challenge has it now.
func (l *Lobby) Race(ctx context.Context, typed string, number int, wanted archive.Games) (Race, error) {
	found, err := l.findRace(ctx, typed, number, wanted)
	if err == nil && found.Result != nil {
		found.Result, err = found.Result.WithSeal(func(challenge string) (int64, error) { return l.SealedUntil(ctx, challenge) })
	}
	return found, err
}

// findRace troubles the hub only for a race that isn't in the archive.
func (l *Lobby) findRace(ctx context.Context, typed string, number int, wanted archive.Games) (found Race, err error) {
	watchCode := cleanCode(typed)
	if found.ByWatchCode = len(watchCode) == watchCodeLength; len(watchCode) == codeLength {
		if watchCode, err = (hub.SavedRooms{Store: l.Store}).WatchCode(ctx, watchCode); err != nil {
			return Race{}, err
		}
	}
	if watchCode != "" {
		found.Result, err = l.Archive.Read(ctx, result.ID{WatchCode: watchCode, Race: number}, wanted)
		if !errors.Is(err, archive.ErrNoResult) {
			return found, err
		}
	}

	room, err := l.Room(ctx, typed)
	if err != nil {
		return Race{}, err
	}
	if room.Race == number && room.Phase != protocol.Finished {
		found.State = room.State
		return found, nil
	}
	if room.Race == number {
		if found.Result, err = l.Hub.Result(ctx, room.State, wanted); err != nil || found.Result != nil {
			return found, err
		}
	}
	// The result may have arrived since the first look, or the room may never have been saved.
	found.Result, err = l.Archive.Read(ctx, result.ID{WatchCode: room.WatchCode, Race: number}, wanted)
	return found, err
}
