package group

import (
	"context"
	"errors"
	"time"

	"fortyrace/server/internal/store"
)

const (
	// finishJob is a kind of job, whose payload is a season's id. Its name is stored.
	finishJob = "season"
	// finishRetry is how soon a season that waits for an event looks again, and finishWait is how long it waits in all.
	finishRetry = time.Minute
	finishWait  = 48 * time.Hour
)

// HandleJobs has seasons finish when they are due, whether or not anyone looks.
func (gs Groups) HandleJobs() {
	gs.Jobs.Handle(finishJob, func(ctx context.Context, id []byte) error {
		s, err := gs.finish(ctx, string(id))
		if errors.Is(err, errNoSeason) {
			return nil
		} else if err != nil || s.Final != nil {
			return err
		}
		return gs.finishAt(ctx, s.ID, max(s.EndsAt, gs.Now()+finishRetry.Milliseconds()))
	})
}

// finishAt names each job apart, or one that an import has made due early would take itself for its successor.
func (gs Groups) finishAt(ctx context.Context, id string, at int64) error {
	return gs.Jobs.AddAt(ctx, id+"/"+newID(), []byte(id), at, finishJob)
}

// finish stores a season's table, if its dates have passed and its events are over. Of several that try, one's table is kept.
// A season whose group has ended is deleted instead.
func (gs Groups) finish(ctx context.Context, id string) (season, error) {
	s, err := gs.changeSeason(ctx, id, func(s *season) error {
		if s.Final != nil || gs.Now() < s.EndsAt {
			return nil
		}
		g, _, err := gs.read(ctx, s.Group)
		if errors.Is(err, errNoGroup) {
			s.ID = ""
			return nil
		} else if err != nil {
			return err
		}
		waiting, err := gs.unfinishedIn(ctx, g, *s)
		if err != nil || len(waiting) > 0 && gs.Now() < s.EndsAt+finishWait.Milliseconds() {
			return err
		}
		c, err := gs.count(ctx, g, *s, s.EndsAt)
		if err != nil {
			return err
		}
		s.Final = &c.table
		return each(len(c.Rows), func(i int) error {
			return gs.Store.Rank(ctx, ownSeasonsSet(c.Rows[i].Player), 0, store.Ranked{Member: s.ID, Score: s.EndsAt})
		})
	})
	if err == nil && s.ID == "" {
		err = errNoSeason
	}
	return s, err
}
