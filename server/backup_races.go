package server

import (
	"cmp"
	"context"
	"errors"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// racesAtOnce is how many races an import completes at a time, to share the store's commits.
const racesAtOnce = 16

// completeRaces gives every finished log whatever it lacks of its result, history lines, daily entry and saved room.
// A race that finished during an export from Redis lacks some, though its log says that they were all written.
func completeRaces(ctx context.Context, config Config, st store.Store, r records) error {
	var races errgroup.Group
	races.SetLimit(racesAtOnce)
	err := st.Scan(ctx, store.KindLog, race.LogKind+"/", func(item store.Item) error {
		races.Go(func() (err error) {
			caught := panics.Catch(config.Logger, "completing "+item.Name, func() { err = completeRace(ctx, config, st, r, item.Name) })
			if caught != nil || errors.Is(err, store.ErrDamaged) || errors.Is(err, result.ErrDamaged) {
				config.Logger.Warn("a race can't be read, and is left as it is", "log", item.Name, "error", cmp.Or(caught, err))
				return nil
			}
			return err
		})
		return nil
	})
	return errors.Join(err, races.Wait())
}

func completeRace(ctx context.Context, config Config, st store.Store, r records, name string) error {
	log, err := st.Read(ctx, name)
	finish, last := foldToFinish(log)
	if finish == nil {
		return err
	}
	if err := completeResult(ctx, r, finish); err != nil {
		return err
	}
	return hub.SavedRooms{Store: st}.Put(ctx, last, config.Retention)
}

// foldToFinish returns a race as it finished, when it still has its result to give, and as it is at the end of
// its log. Both are nil for a race that runs, and for one that can't be read, which the server will report.
func foldToFinish(log []store.Record) (finish, last *race.State) {
	last = &race.State{}
	for i := range log {
		var err error
		if last, err = hub.Fold(last, log[i:i+1]); err != nil {
			return nil, nil
		}
		if finish == nil && last.Phase == protocol.Finished {
			finish = last
		}
	}
	return finish, last
}

func completeResult(ctx context.Context, r records, finish *race.State) error {
	finished, ok := finish.Result()
	if !ok || finished.Untouched() {
		return nil
	}
	held, err := r.archive.Put(ctx, finished, 0)
	if err != nil {
		return err
	}
	if finished, err = result.Decode(held, nil); err != nil {
		return err
	}
	switch err := r.archive.Index(ctx, finished); {
	case err == nil && finished.Kind == result.Daily:
		return r.daily.Adopt(ctx, finished)
	case err == nil && finished.Kind == result.Challenge:
		return r.challenges.Post(ctx, finished)
	default:
		return err
	}
}
