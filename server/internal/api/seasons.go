package api

import (
	"net/http"

	"fortyrace/server/protocol"
)

func (a *API) groupSeasons(c *call) error {
	before, err := c.positionInQuery()
	if err != nil {
		return err
	}
	return readTables(c, a.rates.groups, func() (protocol.SeasonPage, error) {
		return a.Groups.Seasons(c.Context(), c.PathValue("id"), c.visitor(), before)
	})
}

func (a *API) season(c *call) error {
	return readTables(c, a.rates.groups, func() (protocol.SeasonTable, error) {
		return a.Groups.Season(c.Context(), c.PathValue("id"), c.visitor())
	})
}

// readTerms counts as opening a room, since each set of terms leaves a job in the store.
func (c *call) readTerms() (terms protocol.SeasonTerms, err error) {
	if err := c.read(&terms); err != nil {
		return terms, err
	}
	return terms, c.spendRoom()
}

func (a *API) startSeason(c *call) error {
	terms, err := c.readTerms()
	if err != nil {
		return err
	}
	season, err := a.Groups.StartSeason(c.Context(), c.PathValue("id"), terms, c.guest.ID)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, season)
}

func (a *API) changeSeason(c *call) error {
	terms, err := c.readTerms()
	if err != nil {
		return err
	}
	return c.answer(a.Groups.ChangeSeason(c.Context(), c.PathValue("id"), terms, c.guest.ID))
}

func (a *API) cancelSeason(c *call) error {
	if err := a.rates.groups.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Groups.CancelSeason(c.Context(), c.PathValue("id"), c.guest.ID))
}
