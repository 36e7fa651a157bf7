package api

import (
	"net/http"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// comeBack is the one path by which a device becomes a guest who exists already: by a transfer's
// code, a recovery code or a passkey. Prove checks the caller's claim, and issues their token.
func (c *call) comeBack(prove func(player.Guests) (protocol.Guest, error)) error {
	return c.signIn(http.StatusOK, func() (protocol.Guest, error) {
		replaced, err := c.api.Guests.Issued(c.Context(), c.cookies().tokens())
		if err != nil {
			return protocol.Guest{}, err
		}
		guest, err := prove(c.guests())
		if err != nil {
			return guest, err
		}
		// If this fails the browser keeps its cookie, which may be the only way back to its own guest.
		return guest, c.api.Guests.NoteSignIn(c.Context(), guest.Token, replaced)
	})
}

// guests is the register, with the caller's device to describe.
func (c *call) guests() player.Guests { return c.api.Guests.From(c.UserAgent()) }

func (c *call) tries() player.Tries {
	return player.Tries{Address: c.address(), Wrong: c.api.rates.wrongSignIns, Right: c.api.rates.signIns}
}

func (a *API) redeemTransfer(c *call) error {
	var body protocol.Transfer
	if err := c.read(&body); err != nil {
		return err
	}
	return c.comeBack(func(g player.Guests) (protocol.Guest, error) { return g.Redeem(c.Context(), body.Code) })
}

func (a *API) redeemRecovery(c *call) error {
	var body protocol.Recovery
	if err := c.read(&body); err != nil {
		return err
	}
	return c.comeBack(func(g player.Guests) (protocol.Guest, error) { return g.Recover(c.Context(), body.Code, c.tries()) })
}
