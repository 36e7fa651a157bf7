package hub

import (
	"bytes"
	"context"
	"errors"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// SavedRooms keeps the little of each finished room that outlasts its log: see race.State.SavedForm.
type SavedRooms struct{ Store store.Values }

func savedKey(code string) string { return "room/" + code }

// get returns nil if the room has never been saved, or has expired.
func (rooms SavedRooms) get(ctx context.Context, code string) ([]byte, error) {
	form, err := rooms.Store.Get(ctx, savedKey(code))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	}
	return form, err
}

// Put saves a finished room, unless another server has saved a later state of it.
func (rooms SavedRooms) Put(ctx context.Context, s *race.State, keep time.Duration) error {
	if err := rooms.list(ctx, s, keep); err != nil {
		return err
	}
	form := formToSave(s)
	for held := []byte(nil); ; {
		var err error
		if held, err = rooms.Store.Swap(ctx, savedKey(s.Code), held, form, keep); err != nil || bytes.Equal(held, form) {
			return err
		}
		head, err := race.ReadSavedHead(held)
		if errors.Is(err, result.ErrNewer) {
			return err
		} else if err == nil && head.WatchCode == s.WatchCode && head.Compare(s.SavedHead()) > 0 {
			return nil
		}
	}
}

// WatchCode returns a room's watch code without loading the room, or "" if it hasn't been saved.
func (rooms SavedRooms) WatchCode(ctx context.Context, code string) (string, error) {
	form, err := rooms.get(ctx, code)
	head, _ := race.ReadSavedHead(form) // Loading the room tells what is wrong with it.
	return head.WatchCode, err
}

// save stores a finished race's result if that is still to do, and then the room.
func (h *Hub) save(ctx context.Context, s *race.State) error {
	r, err := h.Result(ctx, s, func(string) bool { return true })
	if err != nil {
		return err
	}
	if r != nil && !r.Untouched() {
		if err := h.noteFinish(ctx, r); err != nil {
			return err
		}
		if err := h.Finish(ctx, r); errors.Is(err, ErrOtherResult) {
			_, err := h.reconcile(ctx, s.Code, s.Race, func(s *race.State) bool { return s.Phase == protocol.Finished })
			return err
		} else if err != nil {
			return err
		}
	}
	return errors.Join(SavedRooms{h.Store}.Put(ctx, s, h.Retention), h.renewKeys(ctx, s))
}
