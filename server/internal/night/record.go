package night

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"fortyrace/server/internal/erased"
	"fortyrace/server/internal/panics"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// Record is a night as its room last stood. It has ids and no names. It is a stored format: never change or reuse a number in its tags.
type Record struct {
	race.SavedHead
	Night    race.Night      `cbor:"5,keyasint"`
	Variant  result.Variant  `cbor:"6,keyasint"`
	Settings result.Settings `cbor:"7,keyasint"`
	// Code and Seated go once the night is over.
	Code   string   `cbor:"8,keyasint,omitempty"`
	Seated []string `cbor:"9,keyasint,omitempty"`
	// Merged leads from a deleted player's aliases to their last id, which keeps them one row. The room doesn't know it.
	Merged map[string]string `cbor:"10,keyasint,omitempty"`
}

func recordKey(watchCode string) string { return "night/" + watchCode }

// A player's seats are ranked by starting time. The nights that they played, or that are named
// after them, are in an index under the id that they had then.
func seatsKey(player string) string    { return "nights/seats/" + player }
func playedIndex(player string) string { return "nights/played/" + player }

// seatsKeep outlasts the furthest night.
const seatsKeep = 100 * 24 * time.Hour

// RecordOf returns the record of a room that is a night's.
func RecordOf(s *race.State) Record {
	r := Record{SavedHead: s.SavedHead(), Night: *s.Night, Variant: result.VariantOf(s.Variant), Settings: s.Settings}
	if r.Night.Over() {
		return r
	}
	r.Code = s.Code
	for _, m := range s.Members {
		if !m.Left {
			r.Seated = append(r.Seated, m.ID)
		}
	}
	return r
}

func (r Record) entrants() []string {
	ids := make([]string, len(r.Night.Entrants))
	for i, e := range r.Night.Entrants {
		ids[i] = e.Player
	}
	return ids
}

// concerned are those whose index must lead to the night.
func (r Record) concerned() []string {
	if maker := r.Night.NamedAfter; maker != "" {
		return append(r.entrants(), maker)
	}
	return r.entrants()
}

// Includes reports whether a player has a seat, or a row of the table.
func (r Record) Includes(player string) bool {
	return slices.Contains(r.Seated, player) || slices.Contains(r.entrants(), player)
}

func decode(data []byte) (r Record, err error) {
	if err := result.Unmarshal(data, &r); err != nil {
		return r, fmt.Errorf("a match night's record: %w", err)
	}
	return r, nil
}

func (n *Nights) stored(ctx context.Context, watchCode string) (Record, error) {
	data, err := n.Store.Get(ctx, recordKey(watchCode))
	if errors.Is(err, store.ErrNotFound) {
		return Record{}, ErrNoNight
	} else if err != nil {
		return Record{}, err
	}
	r, err := decode(data)
	if err != nil {
		return r, err
	}
	return n.screen(ctx, r)
}

// screen takes a deleted maker's name out of a night's.
func (n *Nights) screen(ctx context.Context, r Record) (Record, error) {
	if r.Night.NamedAfter == "" {
		return r, nil
	}
	gone, err := erased.Among(ctx, n.Store, []string{r.Night.NamedAfter})
	if len(gone) > 0 {
		r.Night = r.Night.WithoutMaker()
	}
	return r, err
}

// eraseIn does to the stored record what screen does for a reader, and notes whose alias a deleted id was.
func (n *Nights) eraseIn(ctx context.Context, watchCode, id, present string) error {
	held, err := n.Store.Get(ctx, recordKey(watchCode))
	for err == nil {
		var r Record
		if r, err = decode(held); err != nil {
			break
		}
		if r.Night.NamedAfter == id {
			r.Night = r.Night.WithoutMaker()
		} else if id != present && r.Merged[id] == "" {
			merged := map[string]string{id: present}
			maps.Copy(merged, r.Merged)
			r.Merged = merged
		} else {
			break
		}
		held, err = n.Store.Swap(ctx, recordKey(watchCode), held, result.Marshal(r), 0)
	}
	if errors.Is(err, store.ErrNotFound) || errors.Is(err, result.ErrDamaged) {
		return nil
	}
	return err
}

// Put is hub.Config.StoreNight. It leaves a later record of the room in place.
func (n *Nights) Put(ctx context.Context, s *race.State) error { return n.put(ctx, RecordOf(s)) }

// put lists the players first, so that doing it again after a failure finds them still to be listed.
func (n *Nights) put(ctx context.Context, r Record) error {
	r, err := n.screen(ctx, r)
	if err != nil {
		return err
	}
	key := recordKey(r.WatchCode)
	held, err := n.Store.Get(ctx, key)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	for {
		was, err := decode(held) // One that is absent or damaged is replaced.
		if errors.Is(err, result.ErrNewer) {
			return err
		} else if err == nil && was.Compare(r.SavedHead) >= 0 {
			return nil
		}
		if err := n.list(ctx, was, r); err != nil {
			return err
		}
		r.Merged = was.Merged
		next := result.Marshal(r)
		if held, err = n.Store.Swap(ctx, key, held, next, 0); err != nil || bytes.Equal(held, next) {
			return err
		}
	}
}

// list brings the players' own lists from one record of a night to the next.
func (n *Nights) list(ctx context.Context, was, r Record) error {
	came, played := without(r.Seated, was.Seated), without(r.concerned(), was.concerned())
	if r.Night.Moved != was.Night.Moved {
		came = r.Seated
	}
	err := errors.Join(
		each(came, func(id string) error {
			return n.Store.Rank(ctx, seatsKey(id), seatsKeep, store.Ranked{Member: r.WatchCode, Score: r.Night.Plan.StartsAt})
		}),
		each(without(was.Seated, r.Seated), func(id string) error { return n.Store.Unrank(ctx, seatsKey(id), r.WatchCode) }),
		each(played, func(id string) error { return n.Store.Insert(ctx, playedIndex(id), r.WatchCode) }),
	)
	if err != nil {
		return err
	}
	gone, err := erased.Among(ctx, n.Store, slices.Concat(came, played))
	return errors.Join(err, each(gone, func(id string) error { return n.Erase(ctx, id, id) }))
}

func without(ids, others []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(others, id) })
}

// concurrentWrites lets a full room's lists share the store's commits.
const concurrentWrites = 16

func each(ids []string, write func(id string) error) error {
	var writes errgroup.Group
	writes.SetLimit(concurrentWrites)
	for _, id := range ids {
		writes.Go(panics.AsError(func() error { return write(id) }))
	}
	return writes.Wait()
}
