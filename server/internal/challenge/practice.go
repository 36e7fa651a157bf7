package challenge

import (
	"cmp"
	"context"
	"errors"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// These name the code of a player's latest unranked room of each kind, so that a day's page can lead back to it.
const (
	practiceKey  = "practice"
	carriedOnKey = "carried-on"
)

var errAttemptFirst = protocol.Sealed.Errorf("Practice opens once your ranked attempt is over, and for everyone when the day closes, at 00:31 UTC.")

// Practise opens an unranked game on a day's deal. Until the day closes, that
// is only for those whose attempt is over, and the deal stays as secret as in it.
func (c *Daily) Practise(ctx context.Context, d Day, who race.Person) (*race.State, error) {
	sealed := !c.closed(d)
	if sealed {
		if s, err := c.roomOf(ctx, d, who.ID); err != nil {
			return nil, err
		} else if s == nil || s.Phase != protocol.Finished {
			return nil, errAttemptFirst
		}
	}
	deal, err := c.deal(ctx, d)
	if err != nil {
		return nil, err
	}
	setup := race.SoloSetup(d.variant, nil)
	if setup.Unranked = true; sealed {
		setup.SealedUntil, setup.Settings.Hints = d.date.closesAt(), false
	} else {
		setup.Seed, deal.Salt = &deal.Seed, ""
	}
	if setup.Ghosts, err = c.dayGhosts(ctx, d, who.ID); err != nil {
		return nil, err
	}
	return c.openUnranked(ctx, d, practiceKey, race.Open{Setup: setup, Deal: &deal.Deal, Host: who, Start: true})
}

// CarryOn opens the room in which a player goes on from their finished attempt.
func (c *Daily) CarryOn(ctx context.Context, attempt *result.Result, open race.Open) (*race.State, error) {
	d, err := dayOf(attempt)
	if err != nil {
		return nil, err
	}
	if running, err := c.running(ctx, d, open.Host.ID); running || err != nil {
		return nil, cmp.Or[error](err, errAttemptFirst)
	}
	return c.openUnranked(ctx, d, carriedOnKey, open)
}

func (c *Daily) openUnranked(ctx context.Context, d Day, kind string, open race.Open) (*race.State, error) {
	open.Setup.PracticeOf = d.date.String()
	s, err := c.Lobby.Create(ctx, open)
	if err != nil {
		return nil, err
	}
	return s, c.Store.Put(ctx, d.key(kind, open.Host.ID), []byte(s.Code), c.Retention)
}

// unfinished returns the code of a person's latest unranked room of a kind, or "" if its game is over.
func (c *Daily) unfinished(ctx context.Context, d Day, kind string, person player.Person) (string, error) {
	codes, err := c.valuesOf(ctx, d, kind, person)
	if err != nil {
		return "", err
	}
	for _, id := range person.IDs() {
		if codes[id] == "" {
			continue
		}
		switch s, err := c.Lobby.Hub.Room(ctx, codes[id]); {
		case errors.Is(err, race.ErrNoRoom):
		case err != nil:
			return "", err
		case s.Phase != protocol.Finished && s.Unranked && s.Owner == id:
			return s.Code, nil
		}
	}
	return "", nil
}
