package challenge

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"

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
	var done []string
	if strike.Entry != nil {
		d, err := c.Day(ctx, *strike.Entry)
		if err == nil {
			err = c.strikeEntry(ctx, d, id.String())
		}
		if err != nil {
			return protocol.Struck{}, err
		}
		done = append(done, fmt.Sprintf("The entry for %s on %s is struck.", d.variant.Name, d.date))
	}
	if strike.Name {
		guest, err := c.Guests.StrikeName(ctx, id.String())
		if err != nil {
			return protocol.Struck{}, err
		}
		done = append(done, fmt.Sprintf("The name is struck: the player is now %s.", guest.Name))
	}
	return protocol.Struck{Message: strings.Join(done, " ")}, nil
}

// strikeEntry also takes an attempt that is still running. The mark comes first: see enter.
func (c *Daily) strikeEntry(ctx context.Context, d Day, player string) error {
	entry, err := c.entry(ctx, d, player)
	if err != nil {
		return err
	}
	traces, err := c.Store.GetAll(ctx, []string{d.key("attempt", player), d.key("struck", player)})
	if err != nil {
		return err
	}
	if entry == nil && traces[0] == nil && traces[1] == nil {
		return protocol.NotFound.Errorf("That player made no attempt at %s on %s.", d.variant.Name, d.date)
	}
	if err := c.Store.Put(ctx, d.key("struck", player), []byte("struck"), 0); err != nil {
		return err
	}
	if err := c.Store.Unrank(ctx, d.key("board"), player); err != nil {
		return err
	}
	return c.pinPromoted(ctx, d)
}

func (c *Daily) struck(ctx context.Context, d Day, player string) (bool, error) {
	mark, err := c.get(ctx, d.key("struck", player))
	return mark != nil, err
}
