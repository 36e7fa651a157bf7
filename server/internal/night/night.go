// Package night keeps match nights beyond their rooms. The room runs a night (race/night.go), and hands
// this package a Record at each change. Tables, calendar files and players' lists are made from that.
package night

import (
	"context"
	"errors"
	"strings"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// ErrNoNight reports a code that leads to no match night.
var ErrNoNight = protocol.NotFound.Errorf("There is no match night at that address. Check the link.")

// Nights is safe for concurrent use. Its errors are protocol.Errors, or the store's.
type Nights struct {
	Store  store.Store
	Guests player.Guests
	// Now is in Unix milliseconds.
	Now func() int64
	// Lobby is set by a server. The operator's commands make do with the stored records.
	Lobby *lobby.Lobby
}

// Create opens the room of a race.OpenNight, and returns once the night can be found.
func (n *Nights) Create(ctx context.Context, open race.Open) (*race.State, error) {
	name := open.Night.Plan.Name
	if unnamed := player.TitleWithout(name, open.Host.Name, "match night"); unnamed != name {
		open.Night.NamedAfter, open.Night.Unnamed = open.Host.ID, unnamed
	}
	s, err := n.Lobby.Create(ctx, open)
	if err != nil {
		return nil, err
	}
	return s, n.Put(ctx, s)
}

// Find returns the night of a room code or a watch code, as it stands now, and which of the two that was.
func (n *Nights) Find(ctx context.Context, typed string) (r Record, byWatchCode bool, err error) {
	if r, err = n.stored(ctx, strings.ToUpper(typed)); err == nil {
		r, err = n.current(ctx, r)
		return r, true, err
	} else if !errors.Is(err, ErrNoNight) {
		return r, false, err
	}
	room, err := n.Lobby.Room(ctx, typed)
	if errors.Is(err, race.ErrNoRoom) || err == nil && room.Night == nil {
		return r, false, ErrNoNight
	} else if err != nil {
		return r, false, err
	}
	return RecordOf(room.State), room.ByWatchCode, nil
}

// current asks the room of a night that isn't over, as its record may be a moment behind.
func (n *Nights) current(ctx context.Context, r Record) (Record, error) {
	if r.Night.Over() {
		return r, nil
	}
	room, err := n.Lobby.Room(ctx, r.WatchCode)
	if errors.Is(err, race.ErrNoRoom) {
		// The room expired while no server ran, so the night ends with the rounds that it had.
		r.Night.EndedAt, r.Code, r.Seated = max(r.At, r.Night.Plan.StartsAt), "", nil
		r.Version++
		return r, n.put(ctx, r)
	} else if err != nil {
		return r, err
	}
	live := RecordOf(room.State)
	live.Merged = r.Merged
	return live, nil
}

// listed is for lists of nights. It loads no room before a night's time, or once it is over.
func (n *Nights) listed(ctx context.Context, watchCode string) (Record, error) {
	r, err := n.stored(ctx, watchCode)
	if err != nil || n.Lobby == nil || n.Now() < r.Night.Plan.StartsAt {
		return r, err
	}
	return n.current(ctx, r)
}

// Event returns a night as a list shows it.
func (n *Nights) Event(ctx context.Context, watchCode string) (protocol.Listing, error) {
	r, err := n.listed(ctx, watchCode)
	if err != nil {
		return protocol.Listing{}, err
	}
	return n.EventOf(ctx, r)
}

// maxWinners is how many champions an Event names.
const maxWinners = 10

// EventOf is Event for a record that is at hand.
func (n *Nights) EventOf(ctx context.Context, r Record) (protocol.Listing, error) {
	plan := r.Night.Plan
	event := protocol.Listing{
		Kind: protocol.NightEvent, ID: r.WatchCode, Name: plan.Name, VariantName: r.Variant.Name, Rounds: plan.Rounds,
		OpensAt: plan.StartsAt, ClosesAt: r.Night.EndedAt, Over: r.Night.Over(), MembersOnly: plan.MembersOnly,
	}
	table, err := n.table(ctx, r)
	event.Entrants = len(table)
	for _, row := range table[:min(len(table), maxWinners)] {
		if event.Over && row.Place == 1 {
			event.Winners = append(event.Winners, row.Named)
		}
	}
	return event, err
}

// Dismiss takes someone who has gone from a night's group out of its room, if that is for members only.
func (n *Nights) Dismiss(ctx context.Context, watchCode, id string) error {
	r, err := n.stored(ctx, watchCode)
	if unreadable(err) {
		return nil
	} else if err != nil || n.Lobby == nil || !r.Night.Plan.MembersOnly || r.Night.Over() {
		return err
	}
	person, err := n.Guests.Person(ctx, id)
	if err != nil {
		return err
	}
	// The room itself is asked, as the record's list of seats may be behind.
	if _, err = n.Lobby.Hub.Do(ctx, r.Code, race.Dismiss{Players: person.IDs()}); errors.Is(err, race.ErrNoRoom) {
		return nil
	}
	return err
}

// View returns a night as anyone may see it.
func (n *Nights) View(ctx context.Context, r Record) (protocol.Night, error) {
	table, err := n.table(ctx, r)
	return protocol.Night{
		ID: r.WatchCode, NightPlan: protocol.NightPlan(r.Night.Plan), Variant: r.Variant.ID, VariantName: r.Variant.Name,
		Settings: r.Settings.View(false), Played: r.Night.Played, EndedAt: r.Night.EndedAt, Seated: len(r.Seated), Table: table,
	}, err
}
