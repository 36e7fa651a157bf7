package challenge

import (
	"cmp"
	"context"
	"encoding/json"
	"iter"
	"slices"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/points"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/protocol"
)

// maxWinners is how many of those who share first place a Listing names.
const maxWinners = 10

// Describe returns a challenge with a page of its table, and the part in it of a viewer, who may be "".
func (c *Challenges) Describe(ctx context.Context, id, viewer string, offset, limit int) (protocol.Challenge, error) {
	ch, err := c.current(ctx, id)
	if err != nil {
		return protocol.Challenge{}, err
	}
	view := protocol.Challenge{
		ID: ch.ID, Variant: ch.Variant.ID, VariantName: ch.Variant.Name, Goal: goalOf(ch.part(1)), Deals: ch.Deals, Best: ch.Best,
		Now: max(c.Now(), ch.closedAt()), OpensAt: ch.OpensAt, ClosesAt: ch.ClosesAt, Over: ch.OverAt != 0, MembersOnly: ch.MembersOnly,
	}
	if view.Name, err = c.title(ctx, ch); err != nil {
		return view, err
	}
	if view.Rounds, err = c.describeDeals(ctx, ch); err != nil {
		return view, err
	}
	// The viewer's part comes before the table, as it enters an attempt that has only just ended.
	if viewer != "" {
		if err := c.addViewer(ctx, &view, ch, viewer); err != nil {
			return view, err
		}
	}
	err = c.addTable(ctx, &view, ch, viewer, offset, limit)
	return view, err
}

// closedAt is 0 until a server has marked the challenge closed. Another's clock may have yet to reach that time.
func (ch record) closedAt() int64 {
	if ch.Closed {
		return ch.ClosesAt
	}
	return 0
}

// title is a challenge's name, without that of a maker whose deletion has yet to reach it.
func (c *Challenges) title(ctx context.Context, ch record) (string, error) {
	if ch.Unnamed == "" {
		return ch.Name, nil
	}
	gone, err := erased.Among(ctx, c.Store, []string{ch.Maker})
	if len(gone) > 0 {
		return ch.Unnamed, nil
	}
	return ch.Name, err
}

func (c *Challenges) describeDeals(ctx context.Context, ch record) ([]protocol.ChallengeRound, error) {
	var keys []string
	for _, p := range ch.parts() {
		keys = append(keys, p.key("deal"))
	}
	values, err := c.Store.GetAll(ctx, keys)
	rounds := make([]protocol.ChallengeRound, len(values))
	for i, value := range values {
		if rounds[i].Deal = i + 1; value == nil {
			continue
		}
		var deal race.Deal
		if err := json.Unmarshal(value, &deal); err != nil {
			return nil, err
		}
		if rounds[i].Commitment, rounds[i].Difficulty = deal.Commitment(), deal.Difficulty; ch.OverAt != 0 {
			rounds[i].Seed, rounds[i].Salt = deal.Seed.String(), deal.Salt
		}
	}
	return rounds, err
}

func (c *Challenges) addViewer(ctx context.Context, view *protocol.Challenge, ch record, viewer string) error {
	person, err := c.Guests.Person(ctx, viewer)
	if err != nil {
		return err
	}
	if view.Manages, err = c.manages(ctx, ch, person); err != nil {
		return err
	}
	err = c.mayPlay(ctx, ch, person)
	if view.Refusal = refusal.In(err); err != nil && view.Refusal == nil {
		return err
	}
	if ch.Group != "" && c.clubs.Admit(ctx, ch.Group, person.ID) == nil {
		view.Group = ch.Group
	}
	var reads errgroup.Group
	for i, p := range ch.parts() {
		reads.Go(panics.AsError(func() (err error) {
			view.Rounds[i].Attempt, err = c.attemptAt(ctx, p, person)
			return err
		}))
	}
	return reads.Wait()
}

// attemptAt returns a person's attempt at a deal, whose result outlasts its room, or nil.
func (c *Challenges) attemptAt(ctx context.Context, p part, person player.Person) (*protocol.ChallengeAttempt, error) {
	own, err := c.ownAttempt(ctx, p, person)
	if err != nil {
		return nil, err
	} else if own != nil && own.Running {
		return &protocol.ChallengeAttempt{Code: own.Code, Running: true}, nil
	}
	entry, err := c.entry(ctx, p, person.ID)
	if err != nil || own == nil && entry == nil {
		return nil, err
	}
	own, entry = cmp.Or(own, &protocol.DailyAttempt{}), cmp.Or(entry, &protocol.DailyEntry{})
	return &protocol.ChallengeAttempt{Code: own.Code, Home: entry.Home, ElapsedMs: entry.ElapsedMs}, nil
}

func (c *Challenges) addTable(ctx context.Context, view *protocol.Challenge, ch record, viewer string, offset, limit int) error {
	t, err := c.table(ctx, ch)
	if err != nil {
		return err
	}
	for i, played := range t.played {
		view.Rounds[i].Played = played
	}
	rows, own := t.page(offset, limit), t.rowOf(viewer)
	ids := append(playersOf(rows), ch.Maker)
	if own != nil {
		ids = append(ids, viewer)
	}
	names, err := c.Guests.Names(ctx, ids)
	view.Maker, view.Entrants, view.Table = names[ch.Maker], len(t.rows), make([]protocol.ChallengeRow, len(rows))
	for i, r := range rows {
		view.Table[i] = r.view(ch, names[r.player])
	}
	if own != nil {
		view.You = new(own.view(ch, names[viewer]))
	}
	return err
}

func playersOf(rows []row) []string {
	ids := make([]string, len(rows))
	for i, r := range rows {
		ids[i] = r.player
	}
	return ids
}

// Rows returns a challenge, and its whole table a page at a time.
func (c *Challenges) Rows(ctx context.Context, id string) (protocol.Listing, iter.Seq2[[]protocol.ChallengeRow, error], error) {
	ch, err := c.current(ctx, id)
	if err != nil {
		return protocol.Listing{}, nil, err
	}
	t, err := c.table(ctx, ch)
	if err != nil {
		return protocol.Listing{}, nil, err
	}
	event := ch.event()
	event.Entrants = len(t.rows)
	return event, func(yield func([]protocol.ChallengeRow, error) bool) {
		for rows := range slices.Chunk(t.rows, smallTable) {
			names, err := c.Guests.Names(ctx, playersOf(rows))
			views := make([]protocol.ChallengeRow, len(rows))
			for i, r := range rows {
				views[i] = r.view(ch, names[r.player])
			}
			if !yield(views, err) {
				return
			}
		}
	}, nil
}

// Outline is Event without what the table says, for the cost of a read or two.
func (c *Challenges) Outline(ctx context.Context, id string) (protocol.Listing, error) {
	ch, _, err := c.read(ctx, id)
	if err != nil {
		return protocol.Listing{}, err
	}
	return c.outline(ctx, ch)
}

func (c *Challenges) outline(ctx context.Context, ch record) (event protocol.Listing, err error) {
	event = ch.event()
	event.Name, err = c.title(ctx, ch)
	return event, err
}

// Event returns a challenge as a list shows it.
func (c *Challenges) Event(ctx context.Context, id string) (protocol.Listing, error) {
	ch, err := c.current(ctx, id)
	if err != nil {
		return protocol.Listing{}, err
	}
	event, err := c.outline(ctx, ch)
	if err != nil {
		return event, err
	}
	t, err := c.table(ctx, ch)
	if err != nil {
		return event, err
	}
	if event.Entrants = len(t.rows); !event.Over {
		return event, nil
	}
	first := slices.DeleteFunc(slices.Clone(t.page(0, maxWinners)), func(r row) bool { return r.place > 1 })
	names, err := c.Guests.Names(ctx, playersOf(first))
	for _, r := range first {
		event.Winners = append(event.Winners, names[r.player])
	}
	return event, err
}

// Shares returns the share of a challenge's table that each of some players has beaten. Those who aren't in it are left out.
func (c *Challenges) Shares(ctx context.Context, id string, players []string) (map[string]points.Points, error) {
	ch, err := c.current(ctx, id)
	if err != nil {
		return nil, err
	}
	t, err := c.table(ctx, ch)
	if err != nil {
		return nil, err
	}
	shares := map[string]points.Points{}
	for _, player := range players {
		if r := t.rowOf(player); r != nil {
			shares[player] = r.share
		}
	}
	return shares, nil
}
