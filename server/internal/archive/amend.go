package archive

import (
	"bytes"
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// A result changes in one case only: a failover drops a race's finish, and the race ends a second time.

// Amend makes r its race's result: it stores every part that is missing or different, and takes any
// other result of the race out of the lists and statistics. Entering r in them is left to Index.
func (a Archive) Amend(ctx context.Context, r *result.Result) error {
	racers, keys := gameKeys(r, AllGames)
	var parts [][]byte
	for _, m := range racers {
		parts = append(parts, m.Game)
	}
	keys, parts = append(keys, namesKey(r.ID), resultKey(r.ID)), append(parts, r.EncodeNames(), r.Encode())
	held, err := a.Store.GetAll(ctx, keys)
	if err != nil {
		return err
	}
	old, err := result.Decode(held[len(held)-1], nil)
	if errors.Is(err, result.ErrNewer) {
		return err
	} else if err != nil {
		old = r // It is missing or damaged, so there is nothing to withdraw.
	}

	// The first withdrawal comes while a retry can still find the old result. The second is for a job that entered it meanwhile.
	if err := a.withdraw(ctx, old, r); err != nil {
		return err
	}
	_, oldGames := gameKeys(old, AllGames)
	for _, key := range oldGames {
		if !slices.Contains(keys, key) {
			if err := a.Store.Delete(ctx, key); err != nil {
				return err
			}
		}
	}
	for _, e := range mentionsOf(r) {
		if err := a.Store.Insert(ctx, e.index, e.entry); err != nil {
			return err
		}
	}
	for i, key := range keys {
		if !bytes.Equal(held[i], parts[i]) {
			if err := a.Store.Put(ctx, key, parts[i], a.keepNew(r, 0)); err != nil {
				return err
			}
		}
	}
	return a.withdraw(ctx, old, r)
}

// WithdrawIfAmended returns the result that has taken the place of r, or nil if none has.
// It takes r out of the lists and statistics, where a late job may have just entered it.
func (a Archive) WithdrawIfAmended(ctx context.Context, r *result.Result) (*result.Result, error) {
	held, err := a.Store.Get(ctx, resultKey(r.ID))
	if errors.Is(err, store.ErrNotFound) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	amended, err := result.Decode(held, nil)
	if err != nil || bytes.Equal(amended.Encode(), r.Encode()) {
		return nil, err
	}
	return amended, a.withdraw(ctx, r, amended)
}

// withdraw removes the entries of old, but for those that amended has too, and all that was worked out from it.
func (a Archive) withdraw(ctx context.Context, old, amended *result.Result) error {
	if bytes.Equal(old.Encode(), amended.Encode()) {
		return nil
	}
	listed, scored := entriesOf(old)
	stillListed, stillScored := entriesOf(amended)
	for _, e := range slices.Concat(scored, listed) {
		if !slices.Contains(stillListed, e) && !slices.Contains(stillScored, e) {
			if err := a.Store.Remove(ctx, e.index, e.entry); err != nil {
				return err
			}
		}
	}
	// Until Index has run again, the places are read from the result.
	if err := a.Store.Delete(ctx, placesKey(old.ID)); err != nil {
		return err
	}
	for _, m := range old.Racers() {
		if m.Bot == "" {
			if err := a.dropCheckpoints(ctx, m.ID); err != nil {
				return err
			}
		}
	}
	return nil
}
