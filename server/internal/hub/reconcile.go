package hub

import (
	"bytes"
	"context"
	"errors"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// A race's log decides what its result is. A failover can part the two in either direction: it can drop
// a finish whose result is stored, so that the race ends again, or on a sharded store it can drop what was
// made from a finish that another node still has. The first shows at the second finish. Nothing shows
// the second, so there every saved log is looked at again.

// recheckDelays are how many milliseconds after its last change a saved log is rechecked. The first is twice the 15 s for which,
// by default, a master that is cut off from its cluster goes on taking writes. The others are for a repair that is dropped in its turn.
var recheckDelays = [...]int64{30_000, 60_000, 120_000}

// ErrOtherResult is what Config.Finish returns for a race that has ended before, in another way.
var ErrOtherResult = errors.New("the race has a different result already")

// recheckAt returns when a log is next to be rechecked, or store.Never.
func (h *Hub) recheckAt(s *race.State, now int64) int64 {
	if h.lanes != nil && s.Saved() {
		for _, delay := range recheckDelays {
			if s.At+delay > now {
				return s.At + delay
			}
		}
	}
	return store.Never
}

// recheck reconciles a saved log on a sharded store, and returns when to do so again.
func (h *Hub) recheck(ctx context.Context, code string, number int) (next int64, err error) {
	if h.lanes == nil {
		return store.Never, nil
	}
	s, err := h.reconcile(ctx, code, number, (*race.State).Saved)
	if err == nil {
		return h.recheckAt(s, h.Clock.Now()), nil
	} else if refusal := Refusal(err); refusal == errNewer || refusal == errDamaged {
		return store.Never, nil // Loading the room deals with these.
	}
	return 0, err
}

// reconcile reads a log afresh, since the room in memory may be the one that was dropped. If its
// state is as wanted, the result and the saved room are made to agree with it. It returns the state.
func (h *Hub) reconcile(ctx context.Context, code string, number int, wanted func(*race.State) bool) (*race.State, error) {
	t, err := h.read(code, number)
	if err != nil || !wanted(t.state) {
		return t.state, err
	}
	if r, ok := t.state.LoggedResult(); ok && !r.Untouched() {
		dropped, err := h.droppedFinishes(ctx, r)
		if err != nil {
			return nil, err
		}
		if err := h.Amend(ctx, r, dropped); err != nil {
			return nil, err
		}
	}
	if err := h.saveAgain(ctx, t); err != nil {
		return t.state, err
	}
	if err := (SavedRooms{h.Store}).screen(ctx, t.state); err != nil || t.state.Closed {
		return t.state, err
	}
	return t.state, h.renewKeys(ctx, t.state)
}

// saveAgain replaces even a saving of this race that looks newer. If the log still ends
// at t after that saving was read, it came from writes that have been dropped.
func (h *Hub) saveAgain(ctx context.Context, t logState) error {
	s, form := t.state, formToSave(t.state)
	held, err := SavedRooms{h.Store}.get(ctx, s.Code)
	if err != nil || bytes.Equal(held, form) {
		return err
	}
	if head, err := race.ReadSavedHead(held); errors.Is(err, result.ErrNewer) {
		return err
	} else if err == nil && head.WatchCode == s.WatchCode && head.Race > s.Race {
		return nil
	}
	if check := h.Store.Append(ctx, []store.Append{{Log: t.log, Head: t.head}})[0]; check.Outcome != store.Stored {
		return errors.Join(check.Err, errors.New("the log changed while it was being checked"))
	}
	_, err = h.Store.Swap(ctx, savedKey(s.Code), held, form, h.Retention)
	return err
}
