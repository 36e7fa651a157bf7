package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// maxEntries is how many attempts one of a challenge's deals takes. Those under way when it is reached still count.
const maxEntries = 20_000

// Attempt returns a player's room for one of a challenge's deals, beginning it if need be.
func (c *Challenges) Attempt(ctx context.Context, id string, deal int, who race.Person) (*race.State, error) {
	ch, _, err := c.read(ctx, id)
	if err != nil {
		return nil, err
	}
	p, err := ch.partAsked(deal)
	if err != nil {
		return nil, err
	}
	person, err := c.Guests.Person(ctx, who.ID)
	if err != nil {
		return nil, err
	}
	if s, err := c.resume(ctx, p, person); s != nil || err != nil {
		return s, err
	}
	if !ch.open(c.Now()) {
		return nil, errClosed
	}
	if err := cmp.Or(c.mayPlay(ctx, ch, person), c.hasRoom(ctx, p)); err != nil {
		return nil, err
	}
	proof, err := c.deal(ctx, p)
	if err != nil {
		return nil, err
	}
	if deal < ch.Deals {
		c.order(ctx, ch.part(deal+1))
	}
	rivals, err := c.rivals(ctx, p, who.ID, true)
	if err != nil {
		return nil, err
	}
	ghosts, err := c.ghosts(ctx, p, rivals)
	if err != nil {
		return nil, err
	}
	if err := c.listRunning(ctx, p, who.ID); err != nil {
		return nil, err
	}
	return c.begin(ctx, p, who, proof.Deal, ghosts)
}

// mayPlay returns why a person can't begin an attempt at a challenge that is open, or nil.
func (c *Challenges) mayPlay(ctx context.Context, ch record, person player.Person) error {
	// A removal follows whoever has no other way back to the guest that it was for, as a ban does.
	marks, err := c.valuesOf(ctx, ch.part(1), "struck", player.Person{ID: person.ID, Aliases: slices.Concat(person.Aliases, person.Former)})
	switch {
	case err != nil:
		return err
	case len(marks) > 0:
		return protocol.Forbidden.Errorf("Your entry was removed from this challenge.")
	case ch.MembersOnly:
		return c.clubs.Admit(ctx, ch.Group, person.ID)
	}
	return nil
}

func (c *Challenges) hasRoom(ctx context.Context, p part) error {
	last, err := c.Store.Range(ctx, p.key("board"), maxEntries-1, 1)
	if len(last) > 0 {
		return protocol.RoomFull.Errorf("A deal takes at most %d players, and this one is full.", maxEntries)
	}
	return err
}

// listRunning has a challenge wait for an attempt that is about to begin, unless it has closed. A refused one
// stays listed, as another request may have begun it just in time. That holds up the end by openingMs at most.
func (c *Challenges) listRunning(ctx context.Context, p part, player string) error {
	if err := c.Store.Rank(ctx, runningSet(p.ID), 0, store.Ranked{Member: p.runningName(player), Score: c.Now()}); err != nil {
		return err
	}
	ch, _, err := c.read(ctx, p.ID)
	if err == nil && !ch.open(c.Now()) {
		return errClosed
	}
	return err
}

// Post enters a finished attempt in its challenge. The archive must have the result. It is safe to repeat.
func (c *Challenges) Post(ctx context.Context, r *result.Result) error {
	ch, _, err := c.read(ctx, r.Challenge.ID)
	if errors.Is(err, errNoChallenge) {
		return nil // A failover can drop one.
	} else if err != nil {
		return err
	}
	p := ch.part(r.Challenge.Deal)
	if err := c.post(ctx, p, r); err != nil {
		return err
	}
	if err := c.Store.Unrank(ctx, runningSet(ch.ID), p.runningName(r.Attempt.Player)); err != nil || ch.OverAt == 0 {
		return err
	}
	return c.revise(ctx, ch.ID) // A failover may have changed the result.
}

// MayCarryOn returns why a player can't go on from a finished game at a challenge's deal, or nil.
func (c *Challenges) MayCarryOn(ctx context.Context, from *result.Result, player string) error {
	ch, _, err := c.read(ctx, from.Challenge.ID)
	if err != nil {
		return err
	}
	running, err := c.running(ctx, ch.part(from.Challenge.Deal), player)
	if running {
		return protocol.Sealed.Errorf("Finish your attempt at this deal first.")
	}
	return err
}

// Run returns an entry's game, once its challenge is over. It names no room.
func (c *Challenges) Run(ctx context.Context, id string, deal int, player string) (result.Replay, error) {
	ch, err := c.current(ctx, id)
	if err != nil {
		return result.Replay{}, err
	}
	p, err := ch.partAsked(deal)
	if err != nil {
		return result.Replay{}, err
	} else if ch.OverAt == 0 {
		return result.Replay{}, result.SealRefusal(result.Indefinitely)
	}
	return c.replay(ctx, p, player)
}
