package api

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/night"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/refusal"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

func (a *API) createNight(c *call) (err error) {
	var body protocol.NewNight
	if err := c.read(&body); err != nil {
		return err
	}
	if body.Name, err = player.CleanName(body.Name); err != nil {
		return err
	}
	open, err := race.OpenNight(body, a.Clock.Now())
	if err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	if body.Group != "" {
		if err := a.Groups.MayOrganise(c.Context(), body.Group, c.guest.ID); err != nil {
			return err
		}
	}
	a.Rooms.Charge(c.guest.ID, c.address(), open.Weight()-1)
	open.Host = c.person()
	s, err := a.Nights.Create(c.Context(), open)
	if err != nil {
		return err
	}
	record := night.RecordOf(s)
	if body.Group != "" {
		event, err := a.Nights.EventOf(c.Context(), record)
		if err == nil {
			err = a.Groups.AddEvent(c.Context(), body.Group, event)
		}
		if err != nil {
			// The caller never learns the code, so the night would only wait on their home page.
			_, _ = a.Hub.Do(c.Context(), s.Code, race.Act{Player: c.guest.ID, Message: protocol.End{Night: true}})
			return err
		}
	}
	view, err := a.Nights.View(c.Context(), record)
	if err != nil {
		return err
	}
	view.Code, view.Group = s.Code, body.Group
	c.w.Header().Set("Location", "/api/nights/"+s.WatchCode)
	return c.json(http.StatusCreated, view)
}

// findNight returns the night that {code} names. A wrong code counts as a guess at a room's.
func (c *call) findNight() (r night.Record, byWatchCode bool, err error) {
	if err := c.api.rates.reads.Spend(c.address()); err != nil {
		return r, false, err
	}
	err = c.limitGuesses(func() (func(string) bool, error) {
		if r, byWatchCode, err = c.api.Nights.Find(c.Context(), c.PathValue("code")); errors.Is(err, night.ErrNoNight) {
			return nil, race.ErrNoRoom
		}
		return r.Includes, err
	})
	if errors.Is(err, race.ErrNoRoom) {
		err = night.ErrNoNight
	}
	return r, byWatchCode, err
}

// nightKeys returns the code that gives a seat and the group's id, each only if the caller may have it.
func (c *call) nightKeys(r night.Record, byWatchCode bool) (code, group string, err error) {
	if !byWatchCode {
		code = r.Code
	}
	if err := c.identify(); errors.Is(err, player.ErrUnknown) {
		return code, "", nil
	} else if err != nil {
		return "", "", err
	}
	if r.Night.Group != "" {
		if err := c.api.Groups.Admit(c.Context(), r.Night.Group, c.guest.ID); err == nil {
			return r.Code, r.Night.Group, nil
		} else if refusal.In(err) == nil {
			return "", "", err
		}
	}
	person, err := c.whole()
	if slices.ContainsFunc(r.Seated, person.Is) {
		code = r.Code
	}
	return code, "", err
}

func (a *API) night(c *call) error {
	r, byWatchCode, err := c.findNight()
	if err != nil {
		return err
	}
	view, err := a.Nights.View(c.Context(), r)
	if err == nil {
		view.Code, view.Group, err = c.nightKeys(r, byWatchCode)
	}
	return c.answer(view, err)
}

func (a *API) nightCalendar(c *call) error {
	r, byWatchCode, err := c.findNight()
	if err != nil {
		return err
	}
	code, _, err := c.nightKeys(r, byWatchCode)
	if err != nil {
		return err
	}
	path := "/n/" + r.WatchCode
	if code != "" {
		path = "/r/" + code
	}
	c.download("fortyrace-night.ics", "text/calendar; charset=utf-8", r.Calendar(c.origin()+path, a.Clock.Now()))
	return nil
}

func (a *API) nightPage(c *call) error {
	r, _, err := c.findNight()
	if err != nil {
		return a.pageOfMissing(c, err)
	}
	return a.showPage(c, http.StatusOK, web.Preview{
		Title:       r.Night.Plan.Name + titleSuffix,
		Description: fmt.Sprintf("A match night of %s: the table, and every round move by move.", gameName(r.Variant.Engine())),
	})
}

var errMembersOnly = protocol.Forbidden.Errorf("This match night is for the members of its group. Ask an organiser for the group's link. You can still watch.")

// membersRefusal returns why a night's group keeps the caller from a seat, or nil. It ends no game that is under way.
func (c *call) membersRefusal(room lobby.Room, seat string) error {
	if room.Night == nil || !room.Night.Plan.MembersOnly || racing(room.State, seat) {
		return nil
	} else if seat == "" {
		return errMembersOnly
	}
	err := c.api.Groups.Admit(c.Context(), room.Night.Group, c.guest.ID)
	if refusal.In(err) != nil {
		return errMembersOnly
	}
	return err
}
