package api

import (
	"net/http"

	"fortyrace/server/protocol"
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
	group, err := a.Groups.Found(c.Context(), body.Name, c.guest.ID)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, group)
}

func (a *API) groupTables(c *call) error {
	if err := a.rates.groups.Spend(c.address()); err != nil {
		return err
	}
	day, err := c.dayInQuery()
	if err != nil {
		return err
	}
	// A full group's week is 700 entries to look up. Queueing identifies a caller who has a token.
	var tables protocol.GroupTables
	err = c.queueFor(a.queues.groupTables, func() (err error) {
		tables, err = a.Groups.Tables(c.Context(), c.PathValue("id"), c.guest.ID, a.Daily, day)
		return err
	})
	return c.answer(tables, err)
}

func (a *API) joinGroup(c *call) error {
	if err := a.rates.groups.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Groups.Join(c.Context(), c.PathValue("id"), c.guest.ID))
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
