package lobby

import (
	"context"
	"errors"
	"strconv"
	"time"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// matchKeep is how long a variant's open room is remembered.
const matchKeep = 24 * time.Hour

// Match holds a seat for a player in the open public room of a variant and a head start. One key
// names that room; whoever finds it full swaps in a new code, and all who lose
// the swap follow the winner.
func (l *Lobby) Match(ctx context.Context, setup race.Setup, player race.Hold) (*race.State, error) {
	key := "live/match/" + setup.Variant.ID
	if home := setup.Settings.StartHome; home > 0 {
		key += "/" + strconv.Itoa(home)
	}
	code, err := l.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		code, err = l.Store.Swap(ctx, key, nil, []byte(NewCode()), matchKeep)
	}
	for err == nil {
		if code != nil {
			s, err := l.hold(ctx, string(code), setup, player)
			if err == nil || hub.CloseCode(hub.Refusal(err)) == protocol.CloseComeBack {
				return s, err
			}
		}
		code, err = l.Store.Swap(ctx, key, code, []byte(NewCode()), matchKeep)
	}
	return nil, err
}

func (l *Lobby) hold(ctx context.Context, code string, setup race.Setup, player race.Hold) (*race.State, error) {
	if _, err := l.Ensure(ctx, race.Open{Code: code, Setup: setup}); err != nil {
		return nil, err
	}
	s, err := l.Hub.Do(ctx, code, player)
	if err == nil && len(s.Members) == 1 {
		err = l.list(ctx, s)
	}
	return s, err
}
