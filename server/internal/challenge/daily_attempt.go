package challenge

import (
	"context"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Attempt returns a player's ranked room for today, beginning it if need be.
// While yesterday's still runs, it returns that one.
func (c *Daily) Attempt(ctx context.Context, today Day, who race.Person) (*race.State, error) {
	person, err := c.Guests.Person(ctx, who.ID)
	if err != nil {
		return nil, err
	}
	if s, err := c.overnight(ctx, today, person); s != nil || err != nil {
		return s, err
	}
	if s, err := c.resume(ctx, today, person); s != nil || err != nil {
		return s, err
	}
	deal, err := c.deal(ctx, today)
	if err != nil {
		return nil, err
	}
	ghosts, err := c.dayGhosts(ctx, today, who.ID)
	if err != nil {
		return nil, err
	}
	return c.begin(ctx, today, who, deal.Deal, ghosts)
}

// overnight returns an attempt from the day before that is still running, or nil.
func (c *Daily) overnight(ctx context.Context, d Day, person player.Person) (*race.State, error) {
	before := d.on(d.date - 1)
	if c.closed(before) {
		return nil, nil
	}
	s, err := c.room(ctx, before, person)
	if s == nil || s.Phase == protocol.Finished {
		return nil, err
	}
	return s, nil
}

// attemptOn is ownAttempt, which gives way to one from the day before that is still running.
func (c *Daily) attemptOn(ctx context.Context, d Day, person player.Person) (*protocol.DailyAttempt, error) {
	if s, err := c.overnight(ctx, d, person); err != nil {
		return nil, err
	} else if s != nil {
		return &protocol.DailyAttempt{Code: s.Code, Date: s.Daily, Running: true}, nil
	}
	return c.ownAttempt(ctx, d, person)
}

// dayGhosts returns the day's best run so far, and the best of those in a player's groups.
func (c *Daily) dayGhosts(ctx context.Context, d Day, player string) ([]race.Ghost, error) {
	rivals, err := c.rivals(ctx, d, player, false)
	if len(rivals) == 0 {
		return nil, err
	}
	rivals[0].Label += " (day’s best)"
	return c.ghosts(ctx, d, rivals)
}

// Post puts a finished attempt on its day's leaderboard. The archive must have the result. It is safe to repeat.
func (c *Daily) Post(ctx context.Context, r *result.Result) error {
	d, err := dayOf(r)
	if err != nil {
		return err
	}
	return c.post(ctx, d, r)
}

// Adopt is Post for an attempt from an older format or a backup. An entry that is on the leaderboard stays as it is.
func (c *Daily) Adopt(ctx context.Context, r *result.Result) error {
	d, err := dayOf(r)
	if err != nil {
		return err
	}
	if entry, err := c.entry(ctx, d, r.Attempt.Player); err != nil {
		return err
	} else if entry == nil {
		return c.Post(ctx, r)
	}
	if _, err := c.Store.Swap(ctx, countedKey(d, r.Attempt.Player), nil, result.Marshal(r.ID), 0); err != nil {
		return err
	}
	_, err = c.pinIfBest(ctx, d, r.Attempt.Player)
	return err
}

// Run returns an entry's game, once its day has closed. It names no room.
func (c *Daily) Run(ctx context.Context, d Day, player string) (result.Replay, error) {
	if !c.closed(d) {
		return result.Replay{}, result.ErrSealed
	}
	return c.replay(ctx, d, player)
}
