package api

import (
	"net/http"

	"fortyrace/server/protocol"
)

func (a *API) createGuest(c *call) error {
	var body protocol.NewGuest
	if err := c.read(&body); err != nil {
		return err
	}
	if err := a.rates.guests.Spend(c.address()); err != nil {
		return err
	}
	return c.signIn(http.StatusCreated, func() (protocol.Guest, error) { return c.guests().CreateAs(c.Context(), body) })
}

func (a *API) me(c *call) error {
	if token := c.token(); token != "" && c.bearer() == "" {
		c.keepToken(token, token)
	}
	return c.answer(c.describeSelf())
}

func (a *API) rename(c *call) error {
	var body protocol.Naming
	if err := c.read(&body); err != nil {
		return err
	}
	if err := a.rates.talk.Spend(c.guest.ID); err != nil {
		return err
	}
	return c.answer(a.Guests.Rename(c.Context(), c.guest.ID, body.Name))
}

func (a *API) recentRaces(c *call) error {
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Archive.Recent(c.Context(), c.guest, a.Hub.Retention))
}

func (a *API) statistics(c *call) error {
	return c.answer(a.Archive.Statistics(c.Context(), c.guest.ID))
}

func (a *API) offerTransfer(c *call) error {
	if err := a.rates.guests.Spend(c.address()); err != nil {
		return err
	}
	transfer, err := a.Guests.Offer(c.Context(), c.guest.ID)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, transfer)
}
