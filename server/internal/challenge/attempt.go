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

const (
	countdownSeconds = 3
	limitSeconds     = 30 * 60
)

var errAttemptExpired = protocol.WrongPhase.Errorf("You have had your one attempt at this deal, and its room has expired.")

// resume returns the room of a person's attempt, or nil if they have yet to begin one.
func (c *rounds) resume(ctx context.Context, d round, person player.Person) (*race.State, error) {
	if s, err := c.room(ctx, d, person); err != nil {
		return nil, err
	} else if s != nil {
		return s, c.notePlayed(ctx, d, person.ID)
	}
	// A round may be open for longer than a room lasts.
	entered, err := c.valuesOf(ctx, d, "result", person)
	if len(entered) > 0 {
		return nil, errAttemptExpired
	}
	return nil, err
}

// begin opens the room of someone's attempt. Of calls that cross, all get the same one.
func (c *rounds) begin(ctx context.Context, d round, who race.Person, deal race.Deal, ghosts []race.Ghost) (*race.State, error) {
	open := race.Open{Deal: &deal, Host: who, Start: true, Setup: d.setup()}
	open.Setup.Ghosts, open.Setup.Settings = ghosts, result.Settings{
		Preset: protocol.Strict, Format: protocol.Clear, Seats: 1, Proven: true,
		LimitSeconds: limitSeconds, CountdownSeconds: countdownSeconds,
	}
	// The code is claimed before its room is opened, so that all who ask open the same one.
	var taken []byte
	for {
		code, err := c.Store.Swap(ctx, d.key("attempt", who.ID), taken, []byte(lobby.NewCode()), c.Retention)
		if err != nil {
			return nil, err
		}
		open.Code = string(code)
		s, err := c.Lobby.Ensure(ctx, open)
		if err != nil {
			return nil, err
		}
		if attemptedIn(d, s, who.ID) {
			return s, c.notePlayed(ctx, d, who.ID)
		}
		taken = code
	}
}

// attemptedIn tells a player's attempt from another room that happens to have its code.
func attemptedIn(d round, s *race.State, player string) bool {
	want := d.setup()
	return s.Daily == want.Daily && s.Challenge == want.Challenge && s.Variant == want.Variant && !s.Unranked && s.Owner == player
}

// notePlayed puts a round in a player's own list.
func (c *rounds) notePlayed(ctx context.Context, d round, player string) error {
	set, listed := d.listing(player)
	return c.Store.Rank(ctx, set, 0, listed)
}

// valuesOf returns what a person's ids have stored under a kind of key, such as the codes of their rooms, by id.
func (c *rounds) valuesOf(ctx context.Context, d round, kind string, person player.Person) (map[string]string, error) {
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
func (c *rounds) room(ctx context.Context, d round, person player.Person) (*race.State, error) {
	codes, err := c.valuesOf(ctx, d, "attempt", person)
	if err != nil {
		return nil, err
	}
	return c.firstBegun(ctx, d, codes)
}

// roomOf is room for whoever has an id.
func (c *rounds) roomOf(ctx context.Context, d round, id string) (*race.State, error) {
	person, err := c.Guests.Person(ctx, id)
	if err != nil {
		return nil, err
	}
	return c.room(ctx, d, person)
}

// running is asked before a game is carried on. After a merge, the attempt that counts may be another, and not yet over.
func (c *rounds) running(ctx context.Context, d round, id string) (bool, error) {
	s, err := c.roomOf(ctx, d, id)
	return s != nil && s.Phase != protocol.Finished, err
}

func (c *rounds) firstBegun(ctx context.Context, d round, codes map[string]string) (first *race.State, err error) {
	begun := func(s *race.State) counted { return counted{ID: s.ID(), BeganAt: s.OpenedAt} }
	for id, code := range codes {
		switch s, err := c.Lobby.Hub.Room(ctx, code); {
		case errors.Is(err, race.ErrNoRoom):
		case err != nil:
			return nil, err
		case attemptedIn(d, s, id) && (first == nil || begun(s).replaces(begun(first))):
			first = s
		}
	}
	return first, nil
}

// ownAttempt returns nil for a person who has no attempt whose room still lasts.
// It also enters one that has only just ended, so that its player sees a place at once.
func (c *rounds) ownAttempt(ctx context.Context, d round, person player.Person) (*protocol.DailyAttempt, error) {
	codes, err := c.valuesOf(ctx, d, "attempt", person)
	if len(codes) == 0 {
		return nil, err
	}
	attempt := &protocol.DailyAttempt{Code: codes[person.ID], Date: d.setup().Daily}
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
