package challenge

import (
	"bytes"
	"context"
	"errors"

	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// counted is the attempt that counts for a player in a round. Only merged guests can have made more than one.
// A leaderboard can't be changed on a condition, so this value decides, and the leaderboard follows it.
type counted struct {
	// ID is where the archive has the attempt.
	result.ID
	// BeganAt and Score are absent for an entry from an older format, which has them in the leaderboard alone.
	BeganAt int64 `cbor:"3,keyasint,omitempty"`
	Score   int64 `cbor:"4,keyasint,omitempty"`
}

// countedKey holds a player's counted attempt.
func countedKey(d round, player string) string { return d.key("result", player) }

// replaces reports whether an attempt is the held one over again, or was begun before it.
func (a counted) replaces(held counted) bool {
	switch {
	case a.ID == held.ID:
		return true
	case held.ID == result.ID{}:
		return a.BeganAt/1000 <= held.BeganAt/1000 // The leaderboard knows only the second.
	case a.BeganAt == held.BeganAt:
		return a.WatchCode < held.WatchCode
	}
	return a.BeganAt < held.BeganAt
}

// counted returns the attempt that counts for a player, or nil, and the stored value.
func (c *rounds) counted(ctx context.Context, d round, player string) (attempt *counted, value []byte, err error) {
	attempt = &counted{}
	if value, err = c.get(ctx, countedKey(d, player)); value != nil {
		err = result.Unmarshal(value, attempt)
	}
	if err != nil || attempt.BeganAt != 0 {
		return attempt, value, err
	}
	_, attempt.Score, err = c.Store.Place(ctx, d.key("board"), player)
	if errors.Is(err, store.ErrNotFound) {
		return nil, value, nil
	}
	attempt.BeganAt = d.origin() + attempt.Score%perMs*1000
	return attempt, value, err
}

// count enters an attempt for a player, unless they began another before it. It is safe to repeat.
func (c *rounds) count(ctx context.Context, d round, player string, attempt counted) error {
	for {
		held, old, err := c.counted(ctx, d, player)
		if err != nil {
			return err
		}
		first, later := attempt, held
		if held != nil && !attempt.replaces(*held) {
			first, later = *held, &attempt
		}
		if later != nil && later.ID != first.ID {
			if err := c.Archive.Pin(ctx, later.ID, false); err != nil {
				return err
			}
		}
		next := result.Marshal(first)
		if holds, err := c.Store.Swap(ctx, countedKey(d, player), old, next, 0); err != nil {
			return err
		} else if !bytes.Equal(holds, next) {
			continue
		}
		if err := c.rank(ctx, d, player, first.Score); err != nil {
			return err
		}
		// If another attempt has come to count meanwhile, its score may just have been overwritten.
		if holds, err := c.get(ctx, countedKey(d, player)); err != nil || bytes.Equal(holds, next) {
			return err
		}
	}
}

// rank puts a player on the leaderboard, or takes them off if they are struck.
func (c *rounds) rank(ctx context.Context, d round, player string, score int64) error {
	// The second look is for a strike that comes between the first and the entry.
	struck, err := c.struck(ctx, d, player)
	if err == nil && !struck {
		if err = c.Store.Rank(ctx, d.key("board"), 0, store.Ranked{Member: player, Score: score}); err == nil {
			struck, err = c.struck(ctx, d, player)
		}
	}
	if err == nil && struck {
		return c.Store.Unrank(ctx, d.key("board"), player)
	}
	return err
}
