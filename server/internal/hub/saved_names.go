package hub

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// A player's results lead to most of the saved rooms that name them. The rest, where they came after
// the finish or never touched a solo game, are in a short list of the player's.

// maxListedRooms bounds that list. A room that falls off it shows the name to nobody, and expires in its time.
const maxListedRooms = 200

func roomsKey(player string) string { return "rooms/" + player }

// list adds a room to the lists of those who need that, unless its last saving named them too.
func (rooms SavedRooms) list(ctx context.Context, s *race.State, keep time.Duration) error {
	players := s.NamedOutsideResult()
	if len(players) == 0 {
		return nil
	}
	held, err := rooms.get(ctx, s.Code)
	if err != nil {
		return err
	}
	var listed []string
	if was, _, err := race.Restore(held); err == nil && was.WatchCode == s.WatchCode {
		listed = was.Named()
	}
	for _, player := range players {
		if !slices.Contains(listed, player) {
			// A room that others go on changing outlasts its keep.
			if err := rooms.addToList(ctx, player, s.Code, 2*keep); err != nil {
				return err
			}
		}
	}
	return nil
}

func (rooms SavedRooms) addToList(ctx context.Context, player, code string, keep time.Duration) (err error) {
	for held := []byte(nil); ; {
		codes := slices.DeleteFunc(strings.Fields(string(held)), func(other string) bool { return other == code })
		next := []byte(strings.Join(append(codes[max(0, len(codes)-maxListedRooms+1):], code), " "))
		if held, err = rooms.Store.Swap(ctx, roomsKey(player), held, next, keep); err != nil || bytes.Equal(held, next) {
			return err
		}
	}
}

// EraseListed is Erase for each room in a player's list, which then goes.
func (rooms SavedRooms) EraseListed(ctx context.Context, player string, players []string) error {
	codes, err := rooms.Store.Get(ctx, roomsKey(player))
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err != nil {
		return err
	}
	for code := range strings.FieldsSeq(string(codes)) {
		if err := rooms.Erase(ctx, code, players); err != nil {
			return err
		}
	}
	return rooms.Store.Delete(ctx, roomsKey(player))
}

// Erase does to a saved room what race.Erase does to a live one. It begins no log, and leaves the room's expiry as it is.
func (rooms SavedRooms) Erase(ctx context.Context, code string, players []string) error {
	held, err := rooms.get(ctx, code)
	for held != nil && err == nil {
		s, _, unreadable := race.Restore(held)
		if errors.Is(unreadable, result.ErrNewer) {
			return unreadable
		} else if unreadable != nil {
			return nil //nolint:nilerr // Nobody can be shown a damaged room, and it expires.
		}
		if !slices.ContainsFunc(s.Named(), func(id string) bool { return slices.Contains(players, id) }) {
			return nil
		}
		s, _, _ = race.Decide(s, race.Erase{Players: players}, s.At) // It is never refused.
		held, err = rooms.Store.Swap(ctx, savedKey(code), held, formToSave(s), store.SameKeep)
	}
	return err
}

// screen follows the saving of a state from a log, which may still name players who have been deleted.
func (rooms SavedRooms) screen(ctx context.Context, s *race.State) error {
	gone, err := erased.Among(ctx, rooms.Store, s.Named())
	if len(gone) == 0 {
		return err
	}
	return rooms.Erase(ctx, s.Code, gone)
}

// formToSave is nil for a room that isn't to be kept.
func formToSave(s *race.State) []byte {
	if s.Vacated() {
		return nil
	}
	return s.SavedForm()
}
