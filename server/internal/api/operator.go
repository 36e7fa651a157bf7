package api

import (
	"crypto/subtle"

	"fortyrace/server/protocol"
)

// operatorOnly admits only the operator's token, and answers 404 if the server has none.
// A wrong token counts as a wrong code from the caller's address, which limits guessing.
func (a *API) operatorOnly(handle func(*call) error) func(*call) error {
	return func(c *call) error {
		if a.OperatorToken == "" {
			return protocol.NotFound.Errorf("The operator's routes are off. Start the server with --operator-token to turn them on.")
		}
		if refusal := a.rates.addressCodes.Check(c.address()); refusal != nil {
			return refusal
		}
		if subtle.ConstantTimeCompare([]byte(c.bearer()), []byte(a.OperatorToken)) != 1 {
			_ = a.rates.addressCodes.Spend(c.address()) // The next try is refused if this was the last.
			return protocol.Unauthorized.Errorf("That needs the server's operator token.")
		}
		return handle(c)
	}
}

func (a *API) strike(c *call) error {
	var body protocol.Strike
	if err := c.read(&body); err != nil {
		return err
	}
	struck, err := a.Daily.Strike(c.Context(), body)
	if err == nil {
		a.Log.Info("the operator struck", "player", body.Player, "result", struck.Message)
	}
	return c.answer(struck, err)
}
