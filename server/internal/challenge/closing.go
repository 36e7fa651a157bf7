package challenge

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// A challenge ends in two steps, which whoever next reads it takes, so no server has to be up at its closing time.
// First it is marked closed. Then, once no attempt is listed as running, it is marked over, and its deals open.
// An attempt is listed first, and looks for the mark afterwards. So either it is refused, or it is waited for.

const (
	// openingMs is longer than any request that has listed an attempt can take to open its room.
	openingMs = 60_000
	// settledAtOnce bounds the rooms that one reader looks into. Attempts take themselves off the list as they end.
	settledAtOnce = 16
)

// runningSet lists a challenge's attempts that have yet to be entered, by their beginnings.
func runningSet(id string) string { return recordKey(id) + "/running" }

func (p part) runningName(player string) string { return fmt.Sprintf("%d/%s", p.Deal, player) }

// current reads a challenge, and takes any step towards its end that is due.
func (c *Challenges) current(ctx context.Context, id string) (record, error) {
	ch, _, err := c.read(ctx, id)
	if err != nil || ch.OverAt != 0 || ch.open(c.Now()) {
		return ch, err
	}
	return c.settle(ctx, ch)
}

func (c *Challenges) settle(ctx context.Context, ch record) (_ record, err error) {
	if !ch.Closed {
		// It may have been extended in the meantime.
		ch, err = c.change(ctx, ch.ID, func(ch *record) error {
			ch.Closed = !ch.open(c.Now())
			return nil
		})
		if err != nil || !ch.Closed {
			return ch, err
		}
	}
	listed, err := c.Store.Range(ctx, runningSet(ch.ID), 0, settledAtOnce+1)
	// An operator's command has no lobby, and so can't look into rooms.
	if err != nil || len(listed) > 0 && c.Lobby == nil {
		return ch, err
	}
	for i, each := range listed {
		if i == settledAtOnce {
			return ch, nil
		}
		if ended, err := c.settleAttempt(ctx, ch, each); !ended || err != nil {
			return ch, err
		}
	}
	return c.change(ctx, ch.ID, func(ch *record) error {
		if ch.OverAt == 0 {
			// A little in the past, so that it has come for a server whose clock is a little behind.
			ch.OverAt = c.Now() - 1000
		}
		return nil
	})
}

// settleAttempt enters a listed attempt if it has ended, and drops one whose room never opened.
func (c *Challenges) settleAttempt(ctx context.Context, ch record, listed store.Ranked) (ended bool, err error) {
	number, id, _ := strings.Cut(listed.Member, "/")
	deal, _ := strconv.Atoi(number) // runningName wrote it.
	p := ch.part(deal)
	codes, err := c.valuesOf(ctx, p, "attempt", player.Person{ID: id})
	if err != nil {
		return false, err
	}
	switch s, err := c.firstBegun(ctx, p, codes); {
	case err != nil && !errors.Is(err, result.ErrDamaged):
		return false, err
	case s == nil && c.Now() < listed.Score+openingMs, s != nil && s.Phase != protocol.Finished:
		return false, nil
	case s != nil:
		if _, err := c.enter(ctx, p, s.Summary()); err != nil {
			return false, err
		}
	}
	return true, c.Store.Unrank(ctx, runningSet(ch.ID), listed.Member)
}

// SealedUntil returns when a challenge's deals opened, or result.Indefinitely.
func (c *Challenges) SealedUntil(ctx context.Context, id string) (int64, error) {
	ch, err := c.current(ctx, id)
	if ch.OverAt == 0 {
		return result.Indefinitely, err
	}
	return ch.OverAt, err
}
