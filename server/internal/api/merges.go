package api

import (
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

func (c *call) session() player.Session {
	return player.Session{Guest: c.guest.ID, Device: c.device}
}

func (c *call) describeSelf() (protocol.Me, error) {
	person, err := c.whole()
	return protocol.Me{Guest: c.guest, Aliases: person.Aliases}, err
}

func (a *API) mergeOffers(c *call) error {
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Accounts.Offers(c.Context(), c.session()))
}

func (a *API) merge(c *call) error {
	var body protocol.Merge
	if err := c.read(&body); err != nil {
		return err
	}
	if err := a.rates.merges.Spend(c.address()); err != nil {
		return err
	}
	finished, err := a.Accounts.Merge(c.Context(), c.session(), body)
	if err != nil {
		return err
	}
	// A strike may have changed the caller's name, and a merge the other way may have signed them out.
	c.guest = protocol.Guest{}
	if err := c.identify(); err != nil {
		return err
	}
	me, err := c.describeSelf()
	return c.answer(protocol.Merged{Me: me, Finished: finished}, err)
}

// declineMerge answers with the offers that are left.
func (a *API) declineMerge(c *call) error {
	if err := a.rates.merges.Spend(c.address()); err != nil {
		return err
	}
	if err := a.Guests.Decline(c.Context(), c.session(), c.PathValue("player")); err != nil {
		return err
	}
	return a.mergeOffers(c)
}
