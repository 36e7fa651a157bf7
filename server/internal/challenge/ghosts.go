package challenge

import (
	"context"
	"errors"
	"slices"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// moreGhosts is how many ghosts an attempt has beside the best run.
const moreGhosts = 6

// rivals returns the best entry so far, and then the best of those in a player's groups.
// With fill, the next best of anyone's take the places that are left.
func (c *rounds) rivals(ctx context.Context, d round, player string, fill bool) ([]protocol.DailyEntry, error) {
	best, err := c.page(ctx, d, 0, 1+moreGhosts)
	if len(best) == 0 {
		return nil, err
	}
	mates, err := c.Mates(ctx, player)
	if err != nil {
		return nil, err
	}
	mates = slices.DeleteFunc(mates, func(id string) bool { return id == player || id == best[0].Player })
	others, err := c.entries(ctx, d, mates)
	if err != nil {
		return nil, err
	}
	for _, entry := range best[1:] {
		if fill && !slices.Contains(mates, entry.Player) {
			others = append(others, entry)
		}
	}
	rivals, own := slices.Concat(best[:1], others[:min(len(others), moreGhosts)]), []protocol.DailyEntry{{Player: player}}
	if err := c.name(ctx, rivals, own); err != nil {
		return nil, err
	}
	yieldName(rivals, own[0])
	return rivals, nil
}

// ghosts returns the progress of those rivals who made any.
func (c *rounds) ghosts(ctx context.Context, d round, rivals []protocol.DailyEntry) ([]race.Ghost, error) {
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
