package challenge

import (
	"bytes"
	"cmp"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// Check returns why a challenge can't be made as it is asked for, or nil.
func (c *Challenges) Check(asked protocol.NewChallenge) error {
	_, err := newRecord(asked, c.Now())
	return err
}

func newID() string { return strings.ToLower(rand.Text()[:idLength]) }

func newRecord(asked protocol.NewChallenge, now int64) (ch record, err error) {
	ch = record{
		ID: newID(), Deals: asked.Deals, Best: cmp.Or(asked.Best, asked.Deals),
		OpensAt: now, ClosesAt: asked.ClosesAt, Group: asked.Group, MembersOnly: asked.MembersOnly,
	}
	if ch.Name, err = player.CleanName(asked.Name); err != nil {
		return ch, err
	}
	if ch.Variant, err = namedVariant(asked.Variant, "a challenge is on one of the named variants"); err != nil {
		return ch, err
	}
	switch {
	case ch.Deals < 1 || ch.Deals > protocol.MaxChallengeDeals:
		return ch, protocol.BadRequest.Errorf("A challenge has from 1 to %d deals, not %d.", protocol.MaxChallengeDeals, ch.Deals)
	case ch.Best < 1 || ch.Best > ch.Deals:
		return ch, protocol.BadRequest.Errorf("The number of deals that count must be from 1 to %d, not %d.", ch.Deals, ch.Best)
	case ch.MembersOnly && ch.Group == "":
		return ch, protocol.BadRequest.Errorf("Only a group's challenge can be for members only.")
	}
	return ch, checkClosing(ch.ClosesAt, now)
}

func checkClosing(closesAt, now int64) error {
	switch {
	case closesAt < now/100:
		return protocol.BadRequest.Errorf("A challenge needs a closing time, in Unix milliseconds.")
	case closesAt <= now:
		return protocol.BadRequest.Errorf("That closing time has passed. Choose a later one.")
	case closesAt > now+protocol.MaxDaysToClose*dayMs+clockAllowanceMs:
		return protocol.BadRequest.Errorf("A challenge can close at most %d days from now.", protocol.MaxDaysToClose)
	}
	return nil
}

// clockAllowanceMs lets a caller whose clock is a little ahead ask for the latest closing time.
const clockAllowanceMs = 60_000

// Create makes a challenge, adds it to its group if it has one, and has its first deal prepared.
func (c *Challenges) Create(ctx context.Context, maker string, asked protocol.NewChallenge) (protocol.Listing, error) {
	ch, err := newRecord(asked, c.Now())
	if err == nil && ch.Group != "" {
		err = c.clubs.MayOrganise(ctx, ch.Group, maker)
	}
	if err != nil {
		return protocol.Listing{}, err
	}
	event, _, err := c.create(ctx, maker, ch)
	return event, err
}

// create stores a challenge, unless its id has one already, and reports whether it did.
func (c *Challenges) create(ctx context.Context, maker string, ch record) (event protocol.Listing, made bool, err error) {
	names, err := c.Guests.Names(ctx, []string{maker})
	if err != nil {
		return event, false, err
	}
	ch.Maker = maker
	if unnamed := player.TitleWithout(ch.Name, names[maker].Name, "challenge"); unnamed != ch.Name {
		ch.Unnamed = unnamed
	}
	if err := c.claimPlace(ctx, ch); err != nil {
		return event, false, err
	}
	value, _ := json.Marshal(ch) // A record always can be.
	holds, err := c.Store.Swap(ctx, recordKey(ch.ID), nil, value, 0)
	if made = bytes.Equal(holds, value); err == nil && !made {
		var first record
		if err = json.Unmarshal(holds, &first); err == nil && first.Maker != maker {
			err = errors.Join(c.Store.Unrank(ctx, madeSet(maker), ch.ID), c.Store.Unrank(ctx, ownSet(maker), ch.ID))
		}
		ch = first
	}
	if err != nil {
		return event, false, err
	}
	// After a failure of the store, one that is run again stays, as another tap may have been given it.
	if err := c.addToGroup(ctx, ch); refusal.In(err) != nil || err != nil && ch.Repeats == "" {
		return event, false, errors.Join(err, c.Store.Delete(ctx, recordKey(ch.ID)), c.Store.Unrank(ctx, madeSet(maker), ch.ID))
	} else if err != nil {
		return event, false, err
	}
	c.order(ctx, ch.part(1))
	return ch.event(), made, nil
}

func (c *Challenges) addToGroup(ctx context.Context, ch record) error {
	if ch.Group == "" {
		return nil
	}
	return c.clubs.AddEvent(ctx, ch.Group, ch.event())
}

// claimPlace lists a new challenge as its maker's, unless they have too many open.
// It counts afterwards, so that requests which cross can't pass the limit together.
func (c *Challenges) claimPlace(ctx context.Context, ch record) error {
	person, err := c.Guests.Person(ctx, ch.Maker)
	if err != nil {
		return err
	}
	if err := errors.Join(c.Store.Trim(ctx, madeSet(ch.Maker), ch.OpensAt), c.noteClosing(ctx, ch)); err != nil {
		return err
	}
	open := 0
	for _, id := range person.IDs() {
		closingBy, err := c.Store.Below(ctx, madeSet(id), ch.OpensAt+1, lastScore)
		if err != nil {
			return err
		}
		open += closingBy[1] - closingBy[0]
	}
	if open > protocol.MaxOpenChallenges {
		full := protocol.RoomFull.Errorf("You can have at most %d challenges open. Close one first.", protocol.MaxOpenChallenges)
		return cmp.Or[error](c.Store.Unrank(ctx, madeSet(ch.Maker), ch.ID), full)
	}
	return c.notePlayed(ctx, ch.part(1), ch.Maker)
}

func (c *Challenges) noteClosing(ctx context.Context, ch record) error {
	const keep = (protocol.MaxDaysToClose + 1) * 24 * time.Hour
	return c.Store.Rank(ctx, madeSet(ch.Maker), keep, store.Ranked{Member: ch.ID, Score: ch.ClosesAt})
}
