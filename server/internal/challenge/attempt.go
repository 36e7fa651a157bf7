package challenge

import (
	"context"
	"errors"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Attempt returns a player's ranked room for today, beginning it if need be.
// While yesterday's still runs, it returns that one.
func (c *Daily) Attempt(ctx context.Context, today Day, who race.Person) (*race.State, error) {
	if s, err := c.overnight(ctx, today, who.ID); s != nil || err != nil {
		return s, err
	}
	deal, err := c.deal(ctx, today)
	if err != nil {
		return nil, err
	}
	ghosts, err := c.ghosts(ctx, today, who.ID)
	if err != nil {
		return nil, err
	}
	open := race.Open{Deal: &deal.Deal, Host: who, Start: true, Setup: race.Setup{
		Variant: today.variant, Daily: today.date.String(), SealedUntil: today.date.closesAt(), Ghosts: ghosts,
		Settings: result.Settings{
			Preset: protocol.Strict, Format: protocol.Clear, Seats: 1, Proven: true,
			LimitSeconds: limitSeconds, CountdownSeconds: countdownSeconds,
		},
	}}

	// The code is claimed before its room is opened, so that all who ask open the same one.
	var taken []byte
	for {
		code, err := c.Store.Swap(ctx, today.key("attempt", who.ID), taken, []byte(lobby.NewCode()), c.Retention)
		if err != nil {
			return nil, err
		}
		open.Code = string(code)
		s, err := c.Lobby.Ensure(ctx, open)
		if err != nil {
			return nil, err
		}
		if today.attemptedIn(s, who.ID) {
			return s, c.notePlayed(ctx, today, who.ID)
		}
		taken = code
	}
}

// attemptedIn tells a player's attempt from another room that happens to have its code.
func (d Day) attemptedIn(s *race.State, player string) bool {
	return s.Daily == d.date.String() && s.Variant == d.variant && s.Owner == player
}

// room returns the room of a player's attempt, or nil.
func (c *Daily) room(ctx context.Context, d Day, player string) (*race.State, error) {
	code, err := c.get(ctx, d.key("attempt", player))
	if code == nil {
		return nil, err
	}
	s, err := c.Lobby.Hub.Room(ctx, string(code))
	if errors.Is(err, race.ErrNoRoom) || err == nil && !d.attemptedIn(s, player) {
		return nil, nil
	}
	return s, err
}

// overnight returns an attempt from the day before that is still running, or nil.
func (c *Daily) overnight(ctx context.Context, d Day, player string) (*race.State, error) {
	before := d.on(d.date - 1)
	if c.closed(before) {
		return nil, nil
	}
	s, err := c.room(ctx, before, player)
	if s == nil || s.Phase == protocol.Finished {
		return nil, err
	}
	return s, nil
}

// ownAttempt also enters an attempt that has only just ended, so that its player sees a place at once.
func (c *Daily) ownAttempt(ctx context.Context, d Day, player string) (*protocol.DailyAttempt, error) {
	if s, err := c.overnight(ctx, d, player); err != nil {
		return nil, err
	} else if s != nil {
		return &protocol.DailyAttempt{Code: s.Code, Date: s.Daily, Running: true}, nil
	}
	code, err := c.get(ctx, d.key("attempt", player))
	if code == nil {
		return nil, err
	}
	attempt := &protocol.DailyAttempt{Code: string(code), Date: d.date.String()}
	if entry, err := c.entry(ctx, d, player); entry != nil || err != nil {
		return attempt, err
	}
	s, err := c.room(ctx, d, player)
	if s == nil {
		return nil, err
	}
	attempt.Running = s.Phase != protocol.Finished
	if attempt.Struck, err = c.struck(ctx, d, player); err == nil && !attempt.Running && !attempt.Struck {
		err = c.enter(ctx, d, s.Summary())
	}
	return attempt, err
}
