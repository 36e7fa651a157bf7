package challenge

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

var errRunExpired = protocol.NotFound.Errorf("That run has expired. Only the best of a daily deal are kept for good.")

// runID returns errRunExpired for a player whose run the archive never had.
func (c *rounds) runID(ctx context.Context, d round, player string) (id result.ID, err error) {
	link, err := c.get(ctx, countedKey(d, player))
	if link == nil {
		return id, cmp.Or[error](err, errRunExpired)
	}
	var attempt counted
	if err = result.Unmarshal(link, &attempt); err == nil && attempt.ID == id {
		err = errRunExpired
	}
	return attempt.ID, err
}

// pinIfBest keeps a player's run for good if it is among its round's best.
func (c *rounds) pinIfBest(ctx context.Context, d round, player string) (best bool, err error) {
	entry, err := c.entry(ctx, d, player)
	if entry == nil || entry.Place > d.keptRuns() || entry.Home == 0 {
		return false, err
	}
	return true, c.pin(ctx, d, player, true)
}

// releaseDisplaced lets go of the run that a new one has pushed out of its round's best.
func (c *rounds) releaseDisplaced(ctx context.Context, d round) error {
	displaced, err := c.Store.Range(ctx, d.key("board"), d.keptRuns(), 1)
	if len(displaced) == 0 {
		return err
	}
	return c.pin(ctx, d, displaced[0].Member, false)
}

// pinPromoted keeps the run that a strike has brought among its round's best.
func (c *rounds) pinPromoted(ctx context.Context, d round) error {
	if d.keptRuns() == 0 {
		return nil
	}
	promoted, err := c.Store.Range(ctx, d.key("board"), d.keptRuns()-1, 1)
	if len(promoted) > 0 {
		_, err = c.pinIfBest(ctx, d, promoted[0].Member)
	}
	return err
}

func (c *rounds) pin(ctx context.Context, d round, player string, pinned bool) error {
	id, err := c.runID(ctx, d, player)
	if errors.Is(err, errRunExpired) {
		return nil
	} else if err != nil {
		return err
	}
	return c.Archive.Pin(ctx, id, pinned)
}

// run returns the result of a player's attempt, with its game, or errRunExpired.
func (c *rounds) run(ctx context.Context, d round, player string) (*result.Result, error) {
	id, err := c.runID(ctx, d, player)
	if err != nil {
		return nil, err
	}
	found, err := c.Lobby.Race(ctx, id.WatchCode, id.Race, archive.AllGames)
	if errors.Is(err, archive.ErrNoResult) || errors.Is(err, race.ErrNoRoom) || err == nil && found.Result == nil {
		return nil, errRunExpired
	}
	return found.Result, err
}

// replay returns an entry's game, unless it is sealed. It names no room.
func (c *rounds) replay(ctx context.Context, d round, player string) (replay result.Replay, err error) {
	person, err := c.Guests.Person(ctx, player)
	if err != nil {
		return replay, err
	}
	player = person.ID
	entry, err := c.entry(ctx, d, player)
	if err != nil {
		return replay, err
	} else if entry == nil {
		return replay, protocol.NotFound.Errorf("That player has no entry for that deal.")
	}
	r, err := c.run(ctx, d, player)
	if err != nil {
		return replay, err
	}
	// The run may have been made under an alias, and is shown under the id that its entry has.
	own := *r
	own.Members = slices.Clone(r.Members)
	for i := range own.Members {
		own.Members[i].ID = player
	}
	if replay, err = own.Replay(true, c.Now()); err != nil {
		return replay, err
	}
	names, err := c.Guests.Names(ctx, []string{player})
	if err != nil {
		return replay, err
	}
	room, name := &replay.Room, names[player].Name
	room.Code, room.WatchCode, room.Ghosts, room.Watchers = "", "", nil, []protocol.Player{}
	for i := range room.Standings {
		room.Players[i].Name, room.Players[i].Label, room.Players[i].Place = name, name, entry.Place
		room.Standings[i].Name, room.Standings[i].Label, room.Standings[i].Place = name, name, entry.Place
	}
	return replay, nil
}
