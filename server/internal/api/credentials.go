package api

import (
	"net/http"

	"fortyrace/server/protocol"
)

func (a *API) showAccount(c *call) error {
	return c.answer(a.Guests.Account(c.Context(), c.guest.ID, c.device))
}

func (a *API) newRecovery(c *call) error {
	if err := a.rates.credentials.Spend(c.guest.ID); err != nil {
		return err
	}
	recovery, err := a.Guests.NewRecovery(c.Context(), c.guest.ID)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, recovery)
}

// accountAfter answers with the account, unless a change to it failed. Removals have no rate: each needs
// something that was added, and whoever has stolen a device mustn't be able to use them up.
func (a *API) accountAfter(c *call, change error) error {
	if change != nil {
		return change
	}
	return a.showAccount(c)
}

func (a *API) removeRecovery(c *call) error {
	return a.accountAfter(c, a.Guests.RemoveRecovery(c.Context(), c.guest.ID))
}

func (a *API) signOutOthers(c *call) error {
	return a.accountAfter(c, a.Guests.SignOut(c.Context(), c.guest.ID, func(id string) bool { return id != c.device }))
}

func (a *API) signOutDevice(c *call) error {
	device, token := c.PathValue("device"), c.token()
	if len(device) != len(c.device) {
		return protocol.NotFound.Errorf("That isn't a device's id. GET /api/me/account lists them.")
	}
	err := a.Guests.SignOut(c.Context(), c.guest.ID, func(id string) bool { return id == device })
	if err == nil && device == c.device {
		c.dropToken(token)
	}
	return a.accountAfter(c, err)
}
