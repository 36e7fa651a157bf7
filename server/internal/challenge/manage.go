package challenge

import (
	"context"
	"strings"

	"github.com/google/uuid"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/protocol"
)

var errNotManager = protocol.Forbidden.Errorf("Only its maker, or an organiser of its group, can change a challenge.")

// manages reports whether a person may change a challenge. A group's is its organisers', so a maker who is put out loses it.
func (c *Challenges) manages(ctx context.Context, ch record, person player.Person) (bool, error) {
	if ch.Group == "" {
		return person.Is(ch.Maker), nil
	}
	err := c.clubs.MayOrganise(ctx, ch.Group, person.ID)
	if person.Is(ch.Maker) && refusal.In(err) != nil {
		err = c.clubs.Admit(ctx, ch.Group, person.ID)
	}
	if refusal.In(err) != nil {
		return refusal.Is(err, protocol.NotFound) && person.Is(ch.Maker), nil // The group has ended.
	}
	return err == nil, err
}

// managed returns a challenge that a player may change.
func (c *Challenges) managed(ctx context.Context, id, by string) (record, error) {
	ch, _, err := c.read(ctx, id)
	if err != nil {
		return ch, err
	}
	person, err := c.Guests.Person(ctx, by)
	if err != nil {
		return ch, err
	}
	may, err := c.manages(ctx, ch, person)
	if err == nil && !may {
		err = errNotManager
	}
	return ch, err
}

// SetClosing extends a challenge that is open, or closes it at once. Attempts that are under way go on to their ends.
func (c *Challenges) SetClosing(ctx context.Context, id, by string, asked protocol.Closing) error {
	if asked.Now == (asked.ClosesAt != 0) {
		return protocol.BadRequest.Errorf(`Give either a later "closesAt", or "now": true.`)
	}
	if _, err := c.managed(ctx, id, by); err != nil {
		return err
	}
	ch, err := c.change(ctx, id, func(ch *record) error {
		now := c.Now()
		switch {
		case asked.Now:
			ch.ClosesAt, ch.Closed = min(ch.ClosesAt, now), true
			return nil
		case !ch.open(now):
			return errClosed
		case asked.ClosesAt < ch.ClosesAt:
			return protocol.BadRequest.Errorf("Players have been told a later time. You can extend the challenge, or close it now.")
		case asked.ClosesAt > ch.OpensAt+protocol.MaxChallengeDays*dayMs:
			return protocol.BadRequest.Errorf("A challenge can be open for at most %d days in all.", protocol.MaxChallengeDays)
		}
		ch.ClosesAt = asked.ClosesAt
		return checkClosing(asked.ClosesAt, now)
	})
	if err != nil {
		return err
	}
	return c.noteClosing(ctx, ch)
}

// Remove takes a player out of a challenge for good: their results, any attempt under way, and the deals that they have left.
func (c *Challenges) Remove(ctx context.Context, id, by, entrant string) error {
	ch, err := c.managed(ctx, id, by)
	if err != nil {
		return err
	}
	errNoEntry := protocol.NotFound.Errorf("That player has no entry in this challenge.")
	if uuid.Validate(entrant) != nil {
		return errNoEntry
	}
	person, err := c.Guests.Person(ctx, strings.ToLower(entrant))
	if err != nil {
		return err
	}
	entered := false
	for _, p := range ch.parts() {
		if entered, err = c.attempted(ctx, p, person); err != nil {
			return err
		} else if entered {
			break
		}
	}
	if !entered {
		return errNoEntry
	}
	for _, p := range ch.parts() {
		if err := c.markStruck(ctx, p, person.ID); err != nil {
			return err
		}
	}
	return c.revise(ctx, ch.ID)
}
