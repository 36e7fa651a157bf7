package challenge

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

const (
	// keptRuns of a day outlast their rooms: the best ten, and spares in case some are struck.
	keptRuns = 20
	// keepMarks is for other runs, which are ghosts only to a group and on their day.
	keepMarks   = 49 * time.Hour
	groupGhosts = 6
)

// keepRun stores an entered attempt's progress, and if it is among the best, its moves.
func (c *Daily) keepRun(ctx context.Context, d Day, s *race.State) error {
	entry, err := c.entry(ctx, d, s.Owner)
	if entry == nil {
		return err
	}
	marks, _ := json.Marshal(s.Marks(s.Member(s.Owner))) // Numbers always can be.
	if entry.Place > keptRuns {
		return c.Store.Put(ctx, d.key("marks", s.Owner), marks, keepMarks)
	}
	replay, err := s.Replay(race.Viewer{}, s.SealedUntil)
	if err != nil {
		return err
	}
	run, _ := json.Marshal(replay) // So can a Replay.
	if err := c.Store.Put(ctx, d.key("marks", s.Owner), marks, 0); err != nil {
		return err
	}
	if err := c.Store.Put(ctx, d.key("run", s.Owner), run, 0); err != nil {
		return err
	}
	overtaken, err := c.Store.Range(ctx, d.key("board"), keptRuns, 1)
	if len(overtaken) == 0 {
		return err
	}
	return c.Store.Delete(ctx, d.key("run", overtaken[0].Member))
}

// Run returns an entry's game, once its day has closed. It names no room.
func (c *Daily) Run(ctx context.Context, d Day, player string) (replay protocol.Replay, err error) {
	if !c.closed(d) {
		return replay, race.ErrSealed
	}
	entry, err := c.entry(ctx, d, player)
	if err != nil {
		return replay, err
	} else if entry == nil {
		return replay, protocol.NotFound.Errorf("That player has no entry for that day.")
	}
	if replay, err = c.replay(ctx, d, player); err != nil {
		return replay, err
	}
	names, err := c.Guests.Names(ctx, []string{player})
	if err != nil {
		return replay, err
	}
	room, name := &replay.Room, names[0]
	room.Code, room.WatchCode, room.Ghosts, room.Watchers = "", "", nil, []protocol.Player{}
	for i := range room.Standings {
		room.Players[i].Name, room.Players[i].Label = name, name
		room.Standings[i].Name, room.Standings[i].Label, room.Standings[i].Place = name, name, entry.Place
	}
	return replay, nil
}

func (c *Daily) replay(ctx context.Context, d Day, player string) (replay protocol.Replay, err error) {
	if kept, err := c.get(ctx, d.key("run", player)); err != nil {
		return replay, err
	} else if kept != nil {
		err = json.Unmarshal(kept, &replay)
		return replay, err
	}
	s, err := c.room(ctx, d, player)
	if err != nil {
		return replay, err
	} else if s == nil {
		return replay, protocol.NotFound.Errorf("That run has expired. Only a day's best are kept for good.")
	}
	return s.Replay(race.Viewer{}, c.Now())
}

// ghosts returns the day's best run so far, and the best of those in a player's groups.
func (c *Daily) ghosts(ctx context.Context, d Day, player string) ([]protocol.Ghost, error) {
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
	entries = entries[:min(len(entries), groupGhosts)]
	if err := c.name(ctx, entries); err != nil {
		return nil, err
	}
	rivals[0].Name += " (day’s best)"
	rivals = append(rivals, entries...)

	keys := make([]string, len(rivals))
	for i, rival := range rivals {
		keys[i] = d.key("marks", rival.Player)
	}
	values, err := c.Store.GetAll(ctx, keys)
	var ghosts []protocol.Ghost
	for i, marks := range values {
		if ghost := (protocol.Ghost{Name: rivals[i].Name}); json.Unmarshal(marks, &ghost.Marks) == nil {
			ghosts = append(ghosts, ghost)
		}
	}
	return ghosts, err
}
