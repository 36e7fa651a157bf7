package archive

import (
	"context"

	"fortyrace/server/internal/result"
)

// Played is one player's part in a result that was read without names or moves.
type Played struct {
	*result.Result
	Own *result.Member
}

// Latest returns those of a player's last n games that can still be read, newest first.
func (a Archive) Latest(ctx context.Context, player string, n int) ([]Played, error) {
	page, err := a.Games(ctx, player, "", n)
	if err != nil {
		return nil, err
	}
	keys := make([]string, len(page.Games))
	for i, game := range page.Games {
		keys[i] = resultKey(result.ID{WatchCode: game.Code, Race: game.Race})
	}
	values, err := a.Store.GetAll(ctx, keys)
	var latest []Played
	for i, value := range values {
		r, err := result.Decode(value, nil)
		if err != nil {
			continue // It has expired, or can't be read.
		}
		// The place finds a player even in a game that they played under another id.
		if racers, place := r.Racers(), page.Games[i].Place; place >= 1 && place <= len(racers) {
			latest = append(latest, Played{r, racers[place-1]})
		}
	}
	return latest, err
}
