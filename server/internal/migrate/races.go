package migrate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"time"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// attemptPrefix names the daily attempts that have been archived, and are still to be posted. That
// waits for a later step, since an import brings the leaderboards and strikes after the logs.
const attemptPrefix = "migration/attempt/"

// convertLog archives a finished race, and cuts its log's time to what is left of its hour.
// It leaves a running race to the hub.
func (m Migration) convertLog(ctx context.Context, item store.Item) error {
	records, err := m.Store.Read(ctx, item.Name)
	if err != nil {
		return err
	}
	s, err := fold(records)
	if err != nil || !unsaved(s) {
		return err
	}
	if err := m.archiveRace(ctx, s, item.Keep); err != nil {
		return err
	}
	write := store.Deletion(item.Name, store.Head{}.After(records...))
	if left := race.LogGrace - time.Duration(max(m.Now()-s.At, 0))*time.Millisecond; left > 0 {
		if write.Keep = left; !s.Closed {
			_, entries, _ := race.Decide(s, race.Saved{Race: s.Race, Version: s.Version}, s.At) // It is never refused.
			write.Record, write.Due = store.Record{ID: rand.Uint64() | 1, Data: race.Encode(nil, entries)}, m.Now()
		}
	}
	// If the log has changed meanwhile, that was a server which has done all this too.
	return m.Store.Append(ctx, []store.Append{write})[0].Err
}

// fold takes any log that it can't read for damaged, as none in a store of format 1 can be newer.
func fold(records []store.Record) (*race.State, error) {
	s, err := hub.Fold(&race.State{}, records)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", result.ErrDamaged, err)
	}
	return s, nil
}

// unsaved reports a race that is over, and has only its log.
func unsaved(s *race.State) bool { return s.Phase == protocol.Finished && !s.Saved() }

// archiveRace does for a finished race what the hub and its jobs would. Its room lasts as long as its log would have.
func (m Migration) archiveRace(ctx context.Context, s *race.State, keep time.Duration) error {
	keep = cmp.Or(keep, m.Retention)
	if r, ok := s.Result(); ok && !r.Untouched() {
		if err := m.archive(ctx, r, keep); err != nil {
			return err
		}
		if r.Kind == result.Daily {
			if err := m.Store.Put(ctx, attemptPrefix+r.String(), r.Encode(), 0); err != nil {
				return err
			}
		}
	}
	if taken, err := m.codeTaken(ctx, s); taken || err != nil {
		return err
	}
	return hub.SavedRooms{Store: m.Store}.Put(ctx, s, keep)
}

// codeTaken reports whether a race's short code is that of another saved room, as it can be in a merge.
func (m Migration) codeTaken(ctx context.Context, s *race.State) (bool, error) {
	held, err := hub.SavedRooms{Store: m.Store}.WatchCode(ctx, s.Code)
	return held != "" && held != s.WatchCode, err
}

func (m Migration) archive(ctx context.Context, r *result.Result, atLeast time.Duration) error {
	held, err := m.Archive.Put(ctx, r, atLeast)
	if err == nil {
		r, err = result.Decode(held, nil)
	}
	if err != nil {
		return err
	}
	return m.Archive.Index(ctx, r)
}

func (m Migration) postAttempt(ctx context.Context, item store.Item) error {
	return m.convertValue(ctx, item.Name, func(value []byte) error {
		r, err := result.Decode(value, nil)
		if err != nil {
			return err
		}
		return m.Daily.Adopt(ctx, r)
	})
}

// convertValue deletes a value once it has been converted.
func (m Migration) convertValue(ctx context.Context, key string, convert func([]byte) error) error {
	value, err := m.Store.Get(ctx, key)
	if errors.Is(err, store.ErrNotFound) {
		return nil
	} else if err == nil {
		err = convert(value)
	}
	if err != nil {
		return err
	}
	return m.Store.Delete(ctx, key)
}
