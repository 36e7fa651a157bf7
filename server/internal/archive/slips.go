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

// AddSlip enters a slip in a player's list, in place of any other of its game, and won if that was.
// Those of the oldest games make way.
func (a Archive) AddSlip(ctx context.Context, player string, s protocol.Slip) error {
	index, prefix := slipsIndex(player), slipPrefix(s)
	entries, err := a.Store.Entries(ctx, index, "", movePage)
	if err != nil {
		return err
	}
	var dropped, kept []string
	for _, other := range entries {
		if strings.HasPrefix(other, prefix) {
			earlier, _ := parseSlip(other)
			dropped, s.Won = append(dropped, other), s.Won || earlier.Won
		} else {
			kept = append(kept, other)
		}
	}
	body, _ := json.Marshal(s) // It has only plain fields.
	entry := prefix + string(body)
	if slices.Equal(dropped, []string{entry}) {
		return nil
	}
	dropped, kept = slices.DeleteFunc(dropped, func(other string) bool { return other == entry }), append(kept, entry)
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

// markSlipsWon marks the slips on a deal whose player has just won it in practice.
func (a Archive) markSlipsWon(ctx context.Context, r *result.Result) error {
	racers := r.Racers()
	if r.Kind != result.Practice || len(racers) != 1 || !r.Won(racers[0]) {
		return nil
	}
	slips, err := a.readSlips(ctx, racers[0].ID, MaxSlips)
	if slips = slices.DeleteFunc(slips, func(s protocol.Slip) bool { return s.Won }); len(slips) == 0 {
		return err
	}
	results, err := a.Store.GetAll(ctx, keysOf(slips, resultKey))
	for i, data := range results {
		game, unreadable := result.Decode(data, nil)
		if unreadable == nil && game.Deal.Seed == r.Deal.Seed && game.Variant.Rules() == r.Variant.Rules() {
			slips[i].Won = true
			err = errors.Join(err, a.AddSlip(ctx, racers[0].ID, slips[i]))
		}
	}
	return err
}

func keysOf(slips []protocol.Slip, keyOf func(result.ID) string) []string {
	keys := make([]string, len(slips))
	for i, s := range slips {
		keys[i] = keyOf(result.ID{WatchCode: s.Code, Race: s.Race})
	}
	return keys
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
	names, err := a.Store.GetAll(ctx, keysOf(slips, namesKey))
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
		if s, ok := parseSlip(entry); ok {
			slips = append(slips, s)
		}
	}
	return slips, err
}

func parseSlip(entry string) (s protocol.Slip, ok bool) {
	_, body, _ := strings.Cut(entry, " ")
	ok = json.Unmarshal([]byte(body), &s) == nil
	return s, ok
}
