package challenge

import (
	"cmp"
	"context"
	"errors"
	"regexp"
	"strconv"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// RunAgain makes a challenge like one that has closed, with new deals, and reports whether this call made it.
// The old one is first given the new one's id, so every tap and every retry leads to the same challenge.
func (c *Challenges) RunAgain(ctx context.Context, id, by string, zone *time.Location) (event protocol.Listing, made bool, err error) {
	old, err := c.managed(ctx, id, by)
	if err == nil && old.Group != "" {
		err = c.clubs.MayOrganise(ctx, old.Group, by)
	}
	if err != nil {
		return event, false, err
	}
	old, err = c.change(ctx, old.ID, func(ch *record) error {
		if ch.open(c.Now()) {
			return protocol.WrongPhase.Errorf("A challenge can be run again once it has closed.")
		}
		ch.Next = cmp.Or(ch.Next, newID())
		return nil
	})
	if err != nil {
		return event, false, err
	}
	if ch, _, err := c.read(ctx, old.Next); err == nil {
		// Whoever made it may have died before telling the group. One that has closed may have been taken off its page.
		if ch.open(c.Now()) {
			err = c.addToGroup(ctx, ch)
		}
		return ch.event(), false, err
	} else if !errors.Is(err, errNoChallenge) {
		return event, false, err
	}
	name, err := c.title(ctx, old)
	if err != nil {
		return event, false, err
	}
	ch, err := newRecord(protocol.NewChallenge{
		Name: nextName(name), Deals: old.Deals, Best: old.Best, Variant: old.Variant.ID, Group: old.Group, MembersOnly: old.MembersOnly,
		ClosesAt: nextClosing(old, c.Now(), zone),
	}, c.Now())
	if err != nil {
		return event, false, err
	}
	ch.ID, ch.Repeats = old.Next, old.ID
	return c.create(ctx, by, ch)
}

// A longer number is more likely a year.
var serialNumber = regexp.MustCompile(`^(.*[ #])([1-9]\d{0,2})$`)

// nextName follows "Week 3" with "Week 4".
func nextName(name string) string {
	parts := serialNumber.FindStringSubmatch(name)
	if parts == nil {
		return name
	}
	number, _ := strconv.Atoi(parts[2]) // It is all digits.
	if next, err := player.CleanName(parts[1] + strconv.Itoa(number+1)); err == nil {
		return next
	}
	return name
}

// nextClosing keeps a challenge's weekday and time of day in a zone, and about its number of weeks. It leaves at least a day.
func nextClosing(ch record, now int64, zone *time.Location) int64 {
	const weekMs, mostWeeks = 7 * dayMs, (protocol.MaxDaysToClose - 2) / 7
	weeks := min(max(1, (ch.ClosesAt-ch.OpensAt+weekMs/2)/weekMs), mostWeeks)
	earliest, closed := now+(weeks-1)*weekMs+dayMs, time.UnixMilli(ch.ClosesAt).In(zone)
	for later := int((earliest - ch.ClosesAt) / weekMs); ; later++ {
		if closesAt := closed.AddDate(0, 0, 7*later).UnixMilli(); closesAt >= earliest {
			return closesAt
		}
	}
}
