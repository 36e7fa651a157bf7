package group

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"time"

	"fortyrace/server/internal/points"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// tallyKeep is how long a tally is kept after it was last added to.
const tallyKeep = 7 * 24 * time.Hour

// tally remembers the members' shares in one finished event, so that reading a season doesn't look each of them up again.
type tally struct {
	At int64 `json:"at"`
	// Entrants changes when an entry is struck, or two are merged, which changes everyone's share.
	Entrants int                      `json:"entrants"`
	Shares   map[string]points.Points `json:"shares"`
}

func tallyKey(id string, e protocol.Listing) string {
	return "live/tally/" + id + "/" + refOf(e).name()
}

// count is a season as its group's members and events stand now.
type count struct {
	table
	over, unfinished []protocol.Listing
}

// count works out a running season's table. It trusts no tally that was begun before since.
func (gs Groups) count(ctx context.Context, g group, s season, since int64) (c count, err error) {
	if c.unfinished, err = gs.unfinishedIn(ctx, g, s); err != nil {
		return c, err
	}
	if c.over, err = gs.heldIn(ctx, g, s); err != nil {
		return c, err
	}
	shares := make([]map[string]points.Points, len(c.over))
	err = each(len(c.over), func(i int) (err error) {
		shares[i], err = gs.shares(ctx, g, c.over[i], max(since, g.MergedAt+1))
		return err
	})
	for _, e := range c.over {
		c.Events = append(c.Events, refOf(e))
	}
	c.Rows = rank(g.Members, shares, s.Best)
	return c, err
}

// heldIn returns the finished events that a season counts. It passes over nights at which nobody played, but no more than maxSeasonEvents.
func (gs Groups) heldIn(ctx context.Context, g group, s season) ([]protocol.Listing, error) {
	bounds, err := gs.Store.Below(ctx, pastSet(g.ID), s.StartsAt, s.EndsAt)
	if err != nil {
		return nil, err
	}
	past, err := gs.Store.Range(ctx, pastSet(g.ID), bounds[0], min(bounds[1]-bounds[0], 2*maxSeasonEvents))
	if err != nil {
		return nil, err
	}
	held := []protocol.Listing{}
	for len(past) > 0 && len(held) < maxSeasonEvents {
		wanted := min(len(past), maxSeasonEvents-len(held))
		events, err := gs.present(ctx, refsIn(past[:wanted]))
		if err != nil {
			return nil, err
		}
		held, past = append(held, slices.DeleteFunc(events, calledOff)...), past[wanted:]
	}
	return held, nil
}

func calledOff(e protocol.Listing) bool { return e.Kind == protocol.NightEvent && e.Entrants == 0 }

// unfinishedIn settles a group's events, and returns those that a season still waits for.
func (gs Groups) unfinishedIn(ctx context.Context, g group, s season) ([]protocol.Listing, error) {
	events, err := gs.settle(ctx, g.ID, g.Unfinished)
	return slices.DeleteFunc(events, func(e protocol.Listing) bool { return !s.covers(refOf(e)) }), err
}

// shares returns a share for every member of a group. It asks the event only about those whom its tally lacks.
func (gs Groups) shares(ctx context.Context, g group, e protocol.Listing, since int64) (map[string]points.Points, error) {
	value, err := gs.Store.Get(ctx, tallyKey(g.ID, e))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return nil, err
	}
	var old tally
	if json.Unmarshal(value, &old) != nil || old.At < since || old.Entrants != e.Entrants {
		old = tally{At: gs.Now(), Entrants: e.Entrants}
	}
	next := tally{At: old.At, Entrants: old.Entrants, Shares: make(map[string]points.Points, len(g.Members))}
	var missing []string
	for _, member := range g.Members {
		share, known := old.Shares[member]
		if !known {
			share, missing = absent, append(missing, member)
		}
		next.Shares[member] = share
	}
	if len(missing) == 0 {
		return next.Shares, nil
	}
	found, err := gs.Sources[e.Kind].Shares(ctx, e.ID, missing)
	if err != nil {
		return nil, err
	}
	for member, share := range found {
		next.Shares[member] = share
	}
	value, _ = json.Marshal(next)                              // A tally always can be.
	_ = gs.Store.Put(ctx, tallyKey(g.ID, e), value, tallyKeep) // A full store can still show a season.
	return next.Shares, nil
}

// Season returns a season's table. A running one is as private as its group. A finished one is for anyone who has its id.
func (gs Groups) Season(ctx context.Context, id string, v Visitor) (view protocol.SeasonTable, err error) {
	s, _, err := gs.readSeason(ctx, id)
	if err != nil {
		return view, err
	}
	g, member, err := gs.open(ctx, s.Group, v)
	if err != nil && (s.Final == nil || refusal.In(err) == nil) {
		return view, err
	}
	// While a group's id is its invitation, a season's link must not give it away.
	if err == nil && (member != "" || g.Invitation != "") {
		view.Group, view.MayOrganise = new(g.view()), g.organises(member)
	}
	if s.Final == nil && s.EndsAt <= gs.Now() {
		if s, err = gs.finish(ctx, id); err != nil {
			return view, err
		}
	}
	var c count
	if s.Final == nil {
		c, err = gs.count(ctx, g, s, 0)
	} else {
		c, err = gs.finalCount(ctx, *s.Final)
	}
	if err != nil {
		return view, err
	}
	players := make([]string, len(c.Rows))
	for i, r := range c.Rows {
		players[i] = r.Player
	}
	// Names that are alike are numbered as on the group's page.
	names, err := gs.guests().Names(ctx, append(players, g.Members...))
	view.Season, view.Now, view.Events, view.Unfinished = s.view(names), gs.Now(), c.over, c.unfinished
	view.Table = make([]protocol.SeasonRow, len(c.Rows))
	for i, r := range c.Rows {
		view.Table[i] = r.view(names[r.Player], s.Best)
	}
	return view, err
}

// finalCount looks up the names of a final table's events. One that is gone keeps its column, without a name.
func (gs Groups) finalCount(ctx context.Context, final table) (count, error) {
	found, err := gs.lookUp(ctx, final.Events)
	c := count{table: final, over: make([]protocol.Listing, len(found)), unfinished: []protocol.Listing{}}
	for i, e := range found {
		if l := final.Events[i]; e == nil {
			e = &protocol.Listing{Kind: l.Kind, ID: l.ID, OpensAt: l.At, ClosesAt: l.At, Over: true}
		}
		c.over[i] = *e
	}
	return c, err
}
