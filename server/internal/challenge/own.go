package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	// latestListed is how many of a player's challenges Latest returns.
	latestListed = 40
	// challengesAtOnce is how many of them a step of a merge, a deletion or an export takes.
	challengesAtOnce = 8
)

// Latest returns the challenges that a player has made or begun, newest first, without their entrants and winners.
func (c *Challenges) Latest(ctx context.Context, id string) (protocol.OwnChallenges, error) {
	list := protocol.OwnChallenges{Challenges: []protocol.OwnChallenge{}}
	person, err := c.Guests.Person(ctx, id)
	if err != nil {
		return list, err
	}
	listed, err := store.Last(ctx, c.Store, ownSet(person.ID), latestListed)
	if err != nil {
		return list, err
	}
	err = c.eachListed(ctx, listed, func(ch record) error {
		own, err := c.ownChallenge(ctx, ch, person)
		list.Challenges = append(list.Challenges, own)
		return err
	})
	return list, err
}

// Unfinished returns those of a player's latest challenges, and of some others, in which they have a deal
// left or under way. The soonest to close is first.
func (c *Challenges) Unfinished(ctx context.Context, id string, others []string) ([]protocol.OwnChallenge, error) {
	unfinished := []protocol.OwnChallenge{}
	person, err := c.Guests.Person(ctx, id)
	if err != nil {
		return nil, err
	}
	listed, err := store.Last(ctx, c.Store, ownSet(person.ID), latestListed)
	if err != nil {
		return nil, err
	}
	now := c.Now()
	listed = slices.DeleteFunc(listed, func(each store.Ranked) bool {
		return each.Score < now-(protocol.MaxChallengeDays+1)*dayMs || slices.Contains(others, each.Member)
	})
	for _, other := range others {
		listed = append(listed, store.Ranked{Member: other})
	}
	err = c.eachListed(ctx, listed, func(ch record) error {
		if ch.OverAt != 0 {
			return nil
		}
		own, err := c.ownChallenge(ctx, ch, person)
		if own.Running != "" || own.Begun < ch.Deals && ch.open(now) && c.mayPlay(ctx, ch, person) == nil {
			unfinished = append(unfinished, own)
		}
		return err
	})
	slices.SortStableFunc(unfinished, func(a, b protocol.OwnChallenge) int { return cmp.Compare(a.ClosesAt, b.ClosesAt) })
	return unfinished, err
}

// eachListed skips a challenge whose making was cut short.
func (c *Challenges) eachListed(ctx context.Context, listed []store.Ranked, visit func(record) error) error {
	for _, each := range listed {
		ch, _, err := c.read(ctx, each.Member)
		if err == nil {
			err = visit(ch)
		}
		if err != nil && !errors.Is(err, errNoChallenge) {
			return err
		}
	}
	return nil
}

func (c *Challenges) ownChallenge(ctx context.Context, ch record, person player.Person) (own protocol.OwnChallenge, err error) {
	own.Made = person.Is(ch.Maker)
	if own.Listing, err = c.outline(ctx, ch); err != nil {
		return own, err
	}
	var keys []string
	for _, p := range ch.parts() {
		keys = append(keys, countedKey(p, person.ID), p.key("attempt", person.ID))
	}
	values, err := c.Store.GetAll(ctx, append(keys, ch.part(1).key("struck", person.ID)))
	if err != nil {
		return own, err
	}
	own.Removed = values[len(keys)] != nil
	for deal := range slices.Chunk(values[:len(keys)], 2) {
		entered, code := deal[0] != nil, deal[1]
		if entered || code != nil {
			own.Begun++
		}
		if !entered && code != nil && !own.Removed {
			own.Running = string(code)
		}
	}
	return own, nil
}

// Export visits each challenge that one of a person's ids has made or begun, oldest first.
func (c *Challenges) Export(ctx context.Context, person player.Person, id string, visit func(protocol.ExportedChallenge) error) error {
	for from := 0; ; from += challengesAtOnce {
		listed, err := c.Store.Range(ctx, ownSet(id), from, challengesAtOnce)
		if len(listed) == 0 {
			return err
		}
		err = c.eachListed(ctx, listed, func(ch record) error {
			own, err := c.ownChallenge(ctx, ch, person)
			if err != nil {
				return err
			}
			exported := protocol.ExportedChallenge{OwnChallenge: own, Results: []protocol.ExportedResult{}}
			for _, p := range ch.parts() {
				if attempt, _, err := c.counted(ctx, p, id); err != nil {
					return err
				} else if attempt != nil {
					entry := entryOf(p, 0, store.Ranked{Score: attempt.Score})
					exported.Results = append(exported.Results, protocol.ExportedResult{Deal: p.Deal, Home: entry.Home, ElapsedMs: entry.ElapsedMs})
				}
			}
			return visit(exported)
		})
		if err != nil {
			return err
		}
	}
}

// drain takes some challenges off a player's list, each once visit is done with it, and reports whether none is left.
func (c *Challenges) drain(ctx context.Context, id string, visit func(record) error) (done bool, err error) {
	listed, err := store.Last(ctx, c.Store, ownSet(id), challengesAtOnce)
	for i := 0; i < len(listed) && err == nil; i++ {
		if err = c.eachListed(ctx, listed[i:i+1], visit); err == nil {
			err = c.Store.Unrank(ctx, ownSet(id), listed[i].Member)
		}
	}
	return len(listed) < challengesAtOnce, err
}

// Move gives a merged guest's entries and removals to the survivor. One that was cut short goes on where it stopped.
func (c *Challenges) Move(ctx context.Context, from, to string) (err error) {
	for done := false; !done && err == nil; {
		done, err = c.drain(ctx, from, func(ch record) error {
			for _, p := range ch.parts() {
				if err := c.moveEntry(ctx, p, from, to); err != nil {
					return err
				}
			}
			return errors.Join(c.notePlayed(ctx, ch.part(1), to), c.revise(ctx, ch.ID))
		})
	}
	return err
}

// Erase removes what leads to a deleted player's rooms and runs in some of their challenges, and their name from those that they
// made. It reports whether none is left. Their entries stay in the tables, so that others' points stay true.
func (c *Challenges) Erase(ctx context.Context, id string) (done bool, err error) {
	done, err = c.drain(ctx, id, func(ch record) error {
		var keys []string
		for _, p := range ch.parts() {
			// The challenge must still wait for an attempt that is under way. Its result has the player erased again.
			if _, _, err := c.Store.Place(ctx, runningSet(ch.ID), p.runningName(id)); errors.Is(err, store.ErrNotFound) {
				keys = append(keys, p.key("attempt", id))
			} else if err != nil {
				return err
			}
			keys = append(keys, countedKey(p, id))
		}
		if err := c.deleteAll(ctx, keys); err != nil || ch.Unnamed == "" {
			return err
		}
		// The maker may be an id that was merged into this one, which nothing records once both are deleted.
		if gone, err := erased.Among(ctx, c.Store, []string{ch.Maker}); len(gone) == 0 {
			return err
		}
		_, err := c.change(ctx, ch.ID, func(ch *record) error {
			ch.Name, ch.Unnamed = cmp.Or(ch.Unnamed, ch.Name), ""
			return nil
		})
		return err
	})
	return done, errors.Join(err, c.Store.Trim(ctx, madeSet(id), lastScore))
}
