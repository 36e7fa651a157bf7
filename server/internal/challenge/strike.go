package challenge

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// Strike takes a player's entry off a leaderboard for good, replaces their name, or both. It needs no hub.
func (c *Daily) Strike(ctx context.Context, strike protocol.Strike) (protocol.Struck, error) {
	id, err := uuid.Parse(strings.TrimSpace(strike.Player))
	if err != nil {
		return protocol.Struck{}, protocol.BadRequest.Errorf(`%.40q isn't a player's id. GET /api/daily gives each entry's, as "player".`, strike.Player)
	}
	if strike.Entry == nil && !strike.Name {
		return protocol.Struck{}, protocol.BadRequest.Errorf("Say what to strike: an entry, the name, or both.")
	}
	person, err := c.Guests.Person(ctx, id.String())
	if err != nil {
		return protocol.Struck{}, err
	}
	var done []string
	if strike.Entry != nil {
		d, err := c.Day(ctx, *strike.Entry)
		if err == nil {
			err = c.strikeEntry(ctx, d, person)
		}
		if err != nil {
			return protocol.Struck{}, err
		}
		done = append(done, fmt.Sprintf("The entry for %s on %s is struck.", d.variant.Name, d.date))
	}
	if strike.Name {
		guest, err := c.Guests.StrikeName(ctx, person.ID)
		if err != nil {
			return protocol.Struck{}, err
		}
		done = append(done, fmt.Sprintf("The name is struck: the player is now %s.", guest.Name))
	}
	return protocol.Struck{Message: strings.Join(done, " ")}, nil
}

func (c *Daily) strikeEntry(ctx context.Context, d Day, person player.Person) error {
	if attempted, err := c.attempted(ctx, d, person); err != nil {
		return err
	} else if !attempted {
		return protocol.NotFound.Errorf("That player made no attempt at %s on %s.", d.variant.Name, d.date)
	}
	if err := c.markStruck(ctx, d, person.ID); err != nil {
		return err
	}
	return c.pinPromoted(ctx, d)
}

// attempted also counts an attempt that is still running, and an entry that a merge has yet to move.
func (c *rounds) attempted(ctx context.Context, d round, person player.Person) (bool, error) {
	for _, id := range person.IDs() {
		if entry, err := c.entry(ctx, d, id); entry != nil || err != nil {
			return entry != nil, err
		}
		traces, err := c.Store.GetAll(ctx, []string{d.key("attempt", id), d.key("struck", id)})
		if err != nil || traces[0] != nil || traces[1] != nil {
			return err == nil, err
		}
	}
	return false, nil
}

// markStruck writes the mark first: see rank.
func (c *rounds) markStruck(ctx context.Context, d round, player string) error {
	if err := c.Store.Put(ctx, d.key("struck", player), []byte("struck"), 0); err != nil {
		return err
	}
	return c.Store.Unrank(ctx, d.key("board"), player)
}

func (c *rounds) struck(ctx context.Context, d round, player string) (bool, error) {
	mark, err := c.get(ctx, d.key("struck", player))
	return mark != nil, err
}
