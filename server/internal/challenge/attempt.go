package challenge

import (
	"context"
	"errors"

	"fortyrace/server/internal/lobby"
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
	if s, err := c.room(ctx, today, person); err != nil {
		return nil, err
	} else if s != nil {
		return s, c.notePlayed(ctx, today, person.ID)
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

// codes returns the codes that a person's ids have stored under a kind of key, by id.
func (c *Daily) codes(ctx context.Context, d Day, kind string, person player.Person) (map[string]string, error) {
	ids := person.IDs()
	keys := make([]string, len(ids))
	for i, id := range ids {
		keys[i] = d.key(kind, id)
	}
	values, err := c.Store.GetAll(ctx, keys)
	codes := map[string]string{}
	for i, code := range values {
		if code != nil {
			codes[ids[i]] = string(code)
		}
	}
	return codes, err
}

// room returns the room of a person's attempt, or nil. Of merged guests' attempts, it is the one that was begun first.
func (c *Daily) room(ctx context.Context, d Day, person player.Person) (*race.State, error) {
	codes, err := c.codes(ctx, d, "attempt", person)
	if err != nil {
		return nil, err
	}
	return c.firstBegun(ctx, d, codes)
}

func (c *Daily) firstBegun(ctx context.Context, d Day, codes map[string]string) (first *race.State, err error) {
	begun := func(s *race.State) counted { return counted{ID: s.ID(), BeganAt: s.OpenedAt} }
	for id, code := range codes {
		switch s, err := c.Lobby.Hub.Room(ctx, code); {
		case errors.Is(err, race.ErrNoRoom):
		case err != nil:
			return nil, err
		case d.attemptedIn(s, id) && (first == nil || begun(s).replaces(begun(first))):
			first = s
		}
	}
	return first, nil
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

// ownAttempt also enters an attempt that has only just ended, so that its player sees a place at once.
func (c *Daily) ownAttempt(ctx context.Context, d Day, person player.Person) (*protocol.DailyAttempt, error) {
	if s, err := c.overnight(ctx, d, person); err != nil {
		return nil, err
	} else if s != nil {
		return &protocol.DailyAttempt{Code: s.Code, Date: s.Daily, Running: true}, nil
	}
	codes, err := c.codes(ctx, d, "attempt", person)
	if len(codes) == 0 {
		return nil, err
	}
	attempt := &protocol.DailyAttempt{Code: codes[person.ID], Date: d.date.String()}
	entry, err := c.entry(ctx, d, person.ID)
	// A lone attempt that has its entry is over, so its room needn't be loaded.
	if err != nil || entry != nil && attempt.Code != "" && len(codes) == 1 {
		return attempt, err
	}
	s, err := c.firstBegun(ctx, d, codes)
	if s == nil {
		return nil, err
	}
	attempt.Code, attempt.Running = s.Code, s.Phase != protocol.Finished
	if attempt.Struck, err = c.struck(ctx, d, person.ID); err != nil || attempt.Running || attempt.Struck {
		return attempt, err
	}
	if held, _, err := c.counted(ctx, d, person.ID); err != nil || entry != nil && held != nil && held.ID == s.ID() {
		return attempt, err
	}
	_, err = c.enter(ctx, d, s.Summary())
	return attempt, err
}
