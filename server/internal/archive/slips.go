package archive

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// MaxSlips is how many slips a player's list keeps.
const MaxSlips = 20

func slipsIndex(player string) string { return "slips/" + player }

// slipPrefix begins the entry of a game's slip, and sorts the newest game first. The slip follows as JSON.
func slipPrefix(s protocol.Slip) string {
	return fmt.Sprintf("%016x/%s/%d ", math.MaxInt64-s.EndedAt, s.Code, s.Race)
}

// AddSlip enters a slip in a player's list, in place of any other of its game. Those of the oldest games make way.
func (a Archive) AddSlip(ctx context.Context, player string, s protocol.Slip) error {
	index, prefix := slipsIndex(player), slipPrefix(s)
	body, _ := json.Marshal(s) // It has only plain fields.
	entry := prefix + string(body)
	entries, err := a.Store.Entries(ctx, index, "", movePage)
	if err != nil || slices.Contains(entries, entry) {
		return err
	}
	var dropped []string
	kept := []string{entry}
	for _, other := range entries {
		if strings.HasPrefix(other, prefix) {
			dropped = append(dropped, other)
		} else {
			kept = append(kept, other)
		}
	}
	slices.Sort(kept)
	dropped = append(dropped, kept[min(len(kept), MaxSlips):]...)
	if err := a.Store.Insert(ctx, index, entry); err != nil {
		return err
	}
	// A review takes seconds, in which its player may have been deleted.
	gone, err := erased.Among(ctx, a.Store, []string{player})
	if len(gone) > 0 {
		dropped = append(dropped, entry)
	}
	if len(dropped) == 0 {
		return err
	}
	return errors.Join(err, a.Store.Remove(ctx, index, dropped...))
}

// AllSlips returns a player's list, newest game first. After a merge it can be longer than MaxSlips for a time.
func (a Archive) AllSlips(ctx context.Context, player string) ([]protocol.Slip, error) {
	return a.readSlips(ctx, player, movePage)
}

// Slips returns those of a player's latest slips whose games can still be read.
func (a Archive) Slips(ctx context.Context, player string) (protocol.Slips, error) {
	playable := protocol.Slips{Slips: []protocol.Slip{}}
	slips, err := a.readSlips(ctx, player, MaxSlips)
	if len(slips) == 0 {
		return playable, err
	}
	keys := make([]string, len(slips))
	for i, s := range slips {
		keys[i] = namesKey(result.ID{WatchCode: s.Code, Race: s.Race})
	}
	names, err := a.Store.GetAll(ctx, keys)
	for i := range names {
		if names[i] != nil {
			playable.Slips = append(playable.Slips, slips[i])
		}
	}
	return playable, err
}

func (a Archive) readSlips(ctx context.Context, player string, count int) (slips []protocol.Slip, err error) {
	entries, err := a.Store.Entries(ctx, slipsIndex(player), "", count)
	for _, entry := range entries {
		var s protocol.Slip
		if _, body, _ := strings.Cut(entry, " "); json.Unmarshal([]byte(body), &s) == nil {
			slips = append(slips, s)
		}
	}
	return slips, err
}
