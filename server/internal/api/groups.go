package api

import (
	"context"
	"math"
	"net/http"

	"fortyrace/server/internal/group"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

func (a *API) ownGroups(c *call) error { return c.answer(a.Groups.List(c.Context(), c.guest.ID)) }

func (a *API) createGroup(c *call) error {
	var body protocol.Naming
	if err := c.read(&body); err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	founded, err := a.Groups.Found(c.Context(), body.Name, c.guest.ID)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, founded)
}

func (c *call) visitor() group.Visitor {
	return group.Visitor{Player: c.guest.ID, Invitation: c.URL.Query().Get("invite")}
}

// changeGroup makes a change, and answers with the group's page.
func (c *call) changeGroup(change func(ctx context.Context, id string) error) error {
	return readTables(c, c.api.rates.groups, func() (protocol.Club, error) {
		if err := change(c.Context(), c.PathValue("id")); err != nil {
			return protocol.Club{}, err
		}
		return c.api.Groups.Club(c.Context(), c.PathValue("id"), c.visitor())
	})
}

func (a *API) groupTables(c *call) error {
	day, err := c.dayInQuery()
	if err != nil {
		return err
	}
	return readTables(c, a.rates.groups, func() (protocol.GroupTables, error) {
		return a.Groups.Tables(c.Context(), c.PathValue("id"), c.visitor(), a.Daily, day)
	})
}

func (a *API) club(c *call) error {
	return readTables(c, a.rates.groups, func() (protocol.Club, error) { return a.Groups.Club(c.Context(), c.PathValue("id"), c.visitor()) })
}

func (c *call) positionInQuery() (int, error) { return c.numberInQuery("before", 0, 0, math.MaxInt32) }

func (a *API) groupEvents(c *call) error {
	before, err := c.positionInQuery()
	if err != nil {
		return err
	}
	return readTables(c, a.rates.groups, func() (protocol.EventPage, error) {
		return a.Groups.Past(c.Context(), c.PathValue("id"), c.visitor(), before)
	})
}

func (a *API) renameGroup(c *call) error {
	var body protocol.Naming
	if err := c.read(&body); err != nil {
		return err
	}
	return c.changeGroup(func(ctx context.Context, id string) error { return a.Groups.Rename(ctx, id, body.Name, c.guest.ID) })
}

func (a *API) replaceLink(c *call) error {
	return c.changeGroup(func(ctx context.Context, id string) error { return a.Groups.ReplaceLink(ctx, id, c.guest.ID) })
}

func (a *API) setOrganiser(c *call) error {
	return c.changeGroup(func(ctx context.Context, id string) error {
		return a.Groups.SetOrganiser(ctx, id, c.PathValue("player"), c.guest.ID, c.Method == http.MethodPost)
	})
}

func (a *API) removeGroupEvent(c *call) error {
	return c.changeGroup(func(ctx context.Context, id string) error {
		return a.Groups.RemoveEvent(ctx, id, protocol.EventKind(c.PathValue("kind")), c.PathValue("event"), c.guest.ID)
	})
}

// groupPage names nothing, since whoever makes a link's preview may not be invited.
func (a *API) groupPage(c *call) error {
	return a.showPage(c, http.StatusOK, web.Preview{
		Title: "A group of friends" + titleSuffix, Description: "Challenges, match nights and seasons of solitaire, with the same deals for all.",
	})
}

func (a *API) joinGroup(c *call) error {
	if err := a.rates.groups.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Groups.Join(c.Context(), c.PathValue("id"), c.visitor()))
}

// leaveGroup answers with the groups that the caller is still in.
func (a *API) leaveGroup(c *call) error {
	if err := a.rates.groups.Spend(c.address()); err != nil {
		return err
	}
	if err := a.Groups.Remove(c.Context(), c.PathValue("id"), c.PathValue("player"), c.guest.ID); err != nil {
		return err
	}
	return a.ownGroups(c)
}

func (a *API) liftRemoval(c *call) error {
	if err := a.rates.groups.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Groups.LiftRemoval(c.Context(), c.PathValue("id"), c.PathValue("player"), c.guest.ID))
}
