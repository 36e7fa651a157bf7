package api

import (
	"cmp"
	"net/http"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// atSite runs a route of passkeys, where the caller's address allows them. A page's Origin, which has been checked,
// says whether it is on HTTPS even behind a proxy that doesn't.
func atSite(handle func(*call, player.Site) error) func(*call) error {
	return func(c *call) error {
		site, err := player.SiteAt(cmp.Or(c.Header.Get("Origin"), c.origin()))
		if err != nil {
			return err
		}
		return handle(c, site)
	}
}

func (a *API) newPasskeyChallenge(c *call, site player.Site) error {
	return c.answer(a.Guests.NewPasskeyChallenge(c.Context(), c.guest.ID, site))
}

func (a *API) addPasskey(c *call, site player.Site) error {
	var body protocol.NewPasskey
	if err := c.read(&body); err != nil {
		return err
	}
	if err := a.rates.credentials.Spend(c.guest.ID); err != nil {
		return err
	}
	if err := c.guests().AddPasskey(c.Context(), c.guest.ID, site, body); err != nil {
		return err
	}
	account, err := a.Guests.Account(c.Context(), c.guest.ID, c.device)
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, account)
}

func (a *API) removePasskey(c *call) error {
	return a.accountAfter(c, a.Guests.RemovePasskey(c.Context(), c.guest.ID, c.PathValue("passkey")))
}

func (a *API) signInChallenge(c *call, site player.Site) error {
	return c.answer(a.Guests.SignInChallenge(c.Context(), site))
}

func (a *API) usePasskey(c *call, site player.Site) error {
	var body protocol.PasskeyProof
	if err := c.read(&body); err != nil {
		return err
	}
	return c.comeBack(func(g player.Guests) (protocol.Guest, error) { return g.UsePasskey(c.Context(), site, body, c.tries()) })
}
