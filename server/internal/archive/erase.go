package archive

import (
	"bytes"
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// A player's list of games leads to the results in which they raced. Their mentions lead to the others that are
// about them: where they watched, came too late, were a ghost, or left an attempt before its deal. Mentions
// stay under the id that a result has, whoever that is merged into.
func mentionsIndex(player string) string { return "mentions/" + player }

func mentionsOf(r *result.Result) (entries []indexEntry) {
	for _, player := range r.People() {
		if r.Racer(player) == nil {
			entries = append(entries, indexEntry{mentionsIndex(player), r.String()})
		}
	}
	return entries
}

// Mentions returns up to count of the results that are about a player who didn't race in them. After is zero, or the last of the page before.
func (a Archive) Mentions(ctx context.Context, player string, after result.ID, count int) (ids []result.ID, err error) {
	from := ""
	if after != (result.ID{}) {
		from = after.String()
	}
	entries, err := a.Store.Entries(ctx, mentionsIndex(player), from, count)
	for _, entry := range entries {
		code, digits, _ := strings.Cut(entry, "/")
		number, _ := strconv.Atoi(digits) // No race has the number 0.
		ids = append(ids, result.ID{WatchCode: code, Race: number})
	}
	return ids, err
}

// RemoveMention takes a result out of a player's mentions.
func (a Archive) RemoveMention(ctx context.Context, player string, id result.ID) error {
	return a.Store.Remove(ctx, mentionsIndex(player), id.String())
}

// screen hides from a reader what Erase has yet to reach.
func (a Archive) screen(ctx context.Context, r *result.Result) error {
	gone, err := erased.Among(ctx, a.Store, r.People())
	if err == nil && onlyOf(r, gone) {
		return ErrNoResult
	}
	r.Unname(gone)
	return err
}

// onlyOf reports a result that has one participant, who is among some players. Bots and ghosts don't make it shared.
func onlyOf(r *result.Result, players []string) bool {
	ids := r.Participants()
	return len(ids) == 1 && slices.Contains(players, ids[0])
}

// Erase takes the names of deleted players out of a stored result, whose expiry stays as it is.
// A result that was one of theirs alone goes altogether.
func (a Archive) Erase(ctx context.Context, id result.ID) error {
	for {
		parts, err := a.Store.GetAll(ctx, []string{resultKey(id), namesKey(id)})
		if err != nil || parts[0] == nil {
			return err
		}
		names := parts[1]
		r, err := result.Decode(parts[0], names)
		if errors.Is(err, result.ErrDamaged) {
			return a.Store.Delete(ctx, namesKey(id)) // Nobody can read it, and there is no telling whose each name is.
		} else if err != nil {
			return err
		}
		gone, err := erased.Among(ctx, a.Store, r.People())
		if err != nil {
			return err
		} else if onlyOf(r, gone) {
			return a.delete(ctx, r)
		}
		r.Unname(gone)
		next := r.EncodeNames()
		if names == nil || bytes.Equal(next, names) {
			return nil
		}
		if holds, err := a.Store.Swap(ctx, namesKey(id), names, next, store.SameKeep); err != nil || bytes.Equal(holds, next) {
			return err
		}
	}
}

// delete takes the main part last, as that leads to the others.
func (a Archive) delete(ctx context.Context, r *result.Result) error {
	for _, e := range mentionsOf(r) {
		if err := a.Store.Remove(ctx, e.index, e.entry); err != nil {
			return err
		}
	}
	_, games := gameKeys(r, AllGames)
	for _, key := range append(games, namesKey(r.ID), resultKey(r.ID)) {
		if err := a.Store.Delete(ctx, key); err != nil {
			return err
		}
	}
	return nil
}
