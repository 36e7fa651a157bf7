package group

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"fortyrace/server/internal/player"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// maxSeasons is how many of a group's seasons may be running or coming. They may overlap, as a month's and a year's do.
const maxSeasons = 4

var (
	errNoSeason    = protocol.NotFound.Errorf("There is no such season. Check the link: one that hadn't finished may have been called off.")
	errSeasonEnded = protocol.WrongPhase.Errorf("That season has ended, so it can't be changed.")
)

// season has no table while it runs: that is worked out from its group's members and events. Finishing stores one for good.
type season struct {
	ID    string `json:"id"`
	Group string `json:"group"`
	terms
	NamedBy string `json:"namedBy,omitempty"`
	Final   *table `json:"final,omitempty"`
}

func seasonKey(id string) string  { return "season/" + strings.ToLower(id) }
func seasonsSet(id string) string { return "group/" + strings.ToLower(id) + "/seasons" }

// ownSeasonsSet lists the seasons that a player named or finished, for exporting and erasing. It stays under an alias.
func ownSeasonsSet(member string) string { return "seasons/" + member }

func (s season) champions() (ids []string) {
	for i := 0; s.Final != nil && i < len(s.Final.Rows) && s.Final.Rows[i].Place == 1; i++ {
		ids = append(ids, s.Final.Rows[i].Player)
	}
	return ids
}

func (s season) view(names map[string]protocol.Named) protocol.Season {
	view := protocol.Season{
		ID: s.ID, Name: s.Name, From: s.From, To: s.To, TimeZone: s.TimeZone, Best: s.Best,
		StartsAt: s.StartsAt, EndsAt: s.EndsAt, Finished: s.Final != nil,
	}
	for _, id := range s.champions() {
		view.Champions = append(view.Champions, names[id])
	}
	return view
}

func (gs Groups) readSeason(ctx context.Context, id string) (s season, value []byte, err error) {
	if len(id) != idLength {
		return s, nil, errNoSeason
	}
	if value, err = gs.Store.Get(ctx, seasonKey(id)); errors.Is(err, store.ErrNotFound) {
		return s, nil, errNoSeason
	} else if err != nil {
		return s, nil, err
	}
	err = json.Unmarshal(value, &s)
	return s, value, err
}

// changeSeason edits a season, and deletes it if the edit leaves it without an id.
func (gs Groups) changeSeason(ctx context.Context, id string, edit func(*season) error) (season, error) {
	for {
		s, old, err := gs.readSeason(ctx, id)
		if err == nil {
			err = edit(&s)
		}
		if err != nil {
			return s, err
		}
		var next []byte
		if s.ID != "" {
			next, _ = json.Marshal(s) // A season always can be.
		}
		if holds, err := gs.Store.Swap(ctx, seasonKey(id), old, next, 0); err != nil || bytes.Equal(holds, next) {
			return s, err
		}
	}
}

// StartSeason gives a group a season. Events that are over already count in it, if they fall between its dates.
func (gs Groups) StartSeason(ctx context.Context, id string, chosen protocol.SeasonTerms, by string) (protocol.Season, error) {
	if err := gs.MayOrganise(ctx, id, by); err != nil {
		return protocol.Season{}, err
	}
	counts, err := gs.Store.Below(ctx, seasonsSet(id), gs.Now()+1, store.MaxScore)
	if err != nil {
		return protocol.Season{}, err
	}
	if counts[1]-counts[0] >= maxSeasons {
		return protocol.Season{}, protocol.RoomFull.Errorf("A group can have at most %d seasons running or coming.", maxSeasons)
	}
	s := season{ID: newID(), Group: strings.ToLower(id)}
	if err := gs.setTerms(ctx, &s, chosen, by); err != nil {
		return protocol.Season{}, err
	}
	value, _ := json.Marshal(s) // A season always can be.
	if err := gs.Store.Put(ctx, seasonKey(s.ID), value, 0); err != nil {
		return protocol.Season{}, err
	}
	return s.view(nil), gs.listSeason(ctx, s)
}

// ChangeSeason changes the terms of a season that hasn't ended.
func (gs Groups) ChangeSeason(ctx context.Context, id string, change protocol.SeasonTerms, by string) (protocol.Season, error) {
	s, err := gs.changeSeason(ctx, id, func(s *season) error {
		if err := gs.mayChange(ctx, *s, by); err != nil {
			return err
		}
		return gs.setTerms(ctx, s, change, by)
	})
	if err != nil {
		return protocol.Season{}, err
	}
	return s.view(nil), gs.listSeason(ctx, s)
}

// CancelSeason deletes a season that hasn't ended, and returns what it was. Its events stay.
func (gs Groups) CancelSeason(ctx context.Context, id, by string) (protocol.Season, error) {
	s, err := gs.changeSeason(ctx, id, func(s *season) error {
		s.ID = ""
		return gs.mayChange(ctx, *s, by)
	})
	if err != nil {
		return protocol.Season{}, err
	}
	s.ID = strings.ToLower(id)
	return s.view(nil), gs.Store.Unrank(ctx, seasonsSet(s.Group), s.ID)
}

func (gs Groups) mayChange(ctx context.Context, s season, by string) error {
	if s.Final != nil || s.EndsAt <= gs.Now() {
		return errSeasonEnded
	}
	return gs.MayOrganise(ctx, s.Group, by)
}

// setTerms also stores what must be there before the season is: the job that finishes it, and the way from its namer to it.
func (gs Groups) setTerms(ctx context.Context, s *season, change protocol.SeasonTerms, by string) (err error) {
	old := s.terms
	if s.terms, err = old.with(change, gs.Now()); err != nil {
		return err
	}
	if s.Name != old.Name {
		s.NamedBy = by
		err = gs.Store.Rank(ctx, ownSeasonsSet(by), 0, store.Ranked{Member: s.ID, Score: s.EndsAt})
	}
	if s.EndsAt != old.EndsAt && err == nil {
		err = gs.finishAt(ctx, s.ID, s.EndsAt)
	}
	return err
}

func (gs Groups) listSeason(ctx context.Context, s season) error {
	return gs.Store.Rank(ctx, seasonsSet(s.Group), 0, store.Ranked{Member: s.ID, Score: s.EndsAt})
}

// ExportSeasons returns the seasons that a person named or finished.
func (gs Groups) ExportSeasons(ctx context.Context, person player.Person) ([]protocol.ExportedSeason, error) {
	seasons, seen := []protocol.ExportedSeason{}, map[string]bool{}
	for _, id := range person.IDs() {
		for from := 0; ; from += pageSize {
			listed, err := gs.Store.Range(ctx, ownSeasonsSet(id), from, pageSize)
			if err != nil {
				return nil, err
			}
			for _, each := range listed {
				s, _, err := gs.readSeason(ctx, each.Member)
				if errors.Is(err, errNoSeason) || seen[s.ID] {
					continue
				} else if err != nil {
					return nil, err
				}
				seen[s.ID], seasons = true, append(seasons, s.export(person))
			}
			if len(listed) < pageSize {
				break
			}
		}
	}
	return seasons, nil
}

func (s season) export(person player.Person) protocol.ExportedSeason {
	own := protocol.ExportedSeason{ID: s.ID, Name: s.Name}
	if s.Final == nil {
		return own
	}
	if i := slices.IndexFunc(s.Final.Rows, func(r row) bool { return person.Is(r.Player) }); i >= 0 {
		own.Place, own.Points = s.Final.Rows[i].Place, s.Final.Rows[i].Points.Number()
	}
	return own
}
