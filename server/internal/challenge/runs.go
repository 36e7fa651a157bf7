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

const (
	// keptRuns of a day are kept for good, however long other results are: the best ten, and spares in case some are struck.
	keptRuns    = 20
	groupGhosts = 6
)

var errRunExpired = protocol.NotFound.Errorf("That run has expired. Only a day's best are kept for good.")

// Adopt is Post for an attempt from an older format or a backup. An entry that is on the leaderboard stays as it is.
func (c *Daily) Adopt(ctx context.Context, r *result.Result) error {
	d, err := dayOf(r)
	if err != nil {
		return err
	}
	if entry, err := c.entry(ctx, d, r.Attempt.Player); err != nil {
		return err
	} else if entry == nil {
		return c.Post(ctx, r)
	}
	if _, err := c.Store.Swap(ctx, d.countedKey(r.Attempt.Player), nil, result.Marshal(r.ID), 0); err != nil {
		return err
	}
	_, err = c.pinIfBest(ctx, d, r.Attempt.Player)
	return err
}

// runID returns errRunExpired for a player whose run the archive never had.
func (c *Daily) runID(ctx context.Context, d Day, player string) (id result.ID, err error) {
	link, err := c.get(ctx, d.countedKey(player))
	if link == nil {
		return id, cmp.Or[error](err, errRunExpired)
	}
	var attempt counted
	if err = result.Unmarshal(link, &attempt); err == nil && attempt.ID == id {
		err = errRunExpired
	}
	return attempt.ID, err
}

// pinIfBest keeps a player's run for good if it is among its day's best.
func (c *Daily) pinIfBest(ctx context.Context, d Day, player string) (best bool, err error) {
	entry, err := c.entry(ctx, d, player)
	if entry == nil || entry.Place > keptRuns || entry.Home == 0 {
		return false, err
	}
	return true, c.pin(ctx, d, player, true)
}

// releaseDisplaced lets go of the run that a new one has pushed out of its day's best.
func (c *Daily) releaseDisplaced(ctx context.Context, d Day) error {
	displaced, err := c.Store.Range(ctx, d.key("board"), keptRuns, 1)
	if len(displaced) == 0 {
		return err
	}
	return c.pin(ctx, d, displaced[0].Member, false)
}

// pinPromoted keeps the run that a strike has brought among its day's best.
func (c *Daily) pinPromoted(ctx context.Context, d Day) error {
	promoted, err := c.Store.Range(ctx, d.key("board"), keptRuns-1, 1)
	if len(promoted) > 0 {
		_, err = c.pinIfBest(ctx, d, promoted[0].Member)
	}
	return err
}

func (c *Daily) pin(ctx context.Context, d Day, player string, pinned bool) error {
	id, err := c.runID(ctx, d, player)
	if errors.Is(err, errRunExpired) {
		return nil
	} else if err != nil {
		return err
	}
	return c.Archive.Pin(ctx, id, pinned)
}

// run returns the result of a player's attempt, with its game, or errRunExpired.
func (c *Daily) run(ctx context.Context, d Day, player string) (*result.Result, error) {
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

// Run returns an entry's game, once its day has closed. It names no room.
func (c *Daily) Run(ctx context.Context, d Day, player string) (replay result.Replay, err error) {
	if !c.closed(d) {
		return replay, result.ErrSealed
	}
	person, err := c.Guests.Person(ctx, player)
	if err != nil {
		return replay, err
	}
	player = person.ID
	entry, err := c.entry(ctx, d, player)
	if err != nil {
		return replay, err
	} else if entry == nil {
		return replay, protocol.NotFound.Errorf("That player has no entry for that day.")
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

// ghosts returns the day's best run so far, and the best of those in a player's groups.
func (c *Daily) ghosts(ctx context.Context, d Day, player string) ([]race.Ghost, error) {
	rivals, err := c.page(ctx, d, 0, 1)
	if len(rivals) == 0 {
		return nil, err
	}
	mates, err := c.Mates(ctx, player)
	if err != nil {
		return nil, err
	}
	mates = slices.DeleteFunc(mates, func(id string) bool { return id == player || id == rivals[0].Player })
	entries, err := c.entries(ctx, d, mates)
	if err != nil {
		return nil, err
	}
	rivals = append(rivals, entries[:min(len(entries), groupGhosts)]...)
	own := []protocol.DailyEntry{{Player: player}}
	if err := c.name(ctx, rivals, own); err != nil {
		return nil, err
	}
	yieldName(rivals, own[0])
	rivals[0].Label += " (day’s best)"

	var ghosts []race.Ghost
	for _, rival := range rivals {
		if rival.Home == 0 {
			continue
		}
		r, err := c.run(ctx, d, rival.Player)
		if errors.Is(err, errRunExpired) || errors.Is(err, result.ErrDamaged) {
			continue
		} else if err != nil {
			return nil, err
		}
		// Progress gives no card away, so it is shown while the deal is sealed.
		if turns, err := r.Turns(r.Attempt.Player, r.SealedUntil); err == nil {
			ghosts = append(ghosts, race.Ghost{Player: rival.Player, Name: rival.Label, Marks: result.MarksOf(turns)})
		}
	}
	return ghosts, nil
}

// yieldName leaves a player's name to them, since they have no number in their own room. A rival who
// took it first gets the next free number, and the other rivals keep theirs.
func yieldName(rivals []protocol.DailyEntry, own protocol.DailyEntry) {
	labeller := result.Labeller{}
	labeller.Label(own.Name)
	for _, rival := range rivals {
		if rival.Player != own.Player && rival.Label != rival.Name {
			labeller.Label(rival.Label)
		}
	}
	for i, rival := range rivals {
		if rival.Player == own.Player {
			rivals[i].Label = rival.Name
		} else if rival.Label == rival.Name {
			rivals[i].Label = labeller.Label(rival.Name)
		}
	}
}
