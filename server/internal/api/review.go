package api

import (
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

func (a *API) review(c *call) error {
	player := c.PathValue("player")
	r, _, err := c.raceToSolve(archive.GameOf(player))
	if err != nil {
		return err
	}
	record, err := c.recordOf(r, player)
	if err != nil {
		return err
	}
	f, err := a.Advisor.Review(c.Context(), record, r.Racer(player).StartMoves)
	if err == nil {
		if err := c.keepSlip(r, player, f); err != nil {
			a.Log.Warn("a slip could not be kept", "error", err)
		}
	}
	return c.answerFinding(f, err)
}

// keepSlip lists a slip that the caller has found in a game of their own. Practice is left
// out, since a second try at a slip would otherwise list it twice.
func (c *call) keepSlip(r *result.Result, player string, f advice.Finding) error {
	if c.guest.ID == "" || r.Kind == result.Practice || f.Moment == nil || f.Moment.Cause != protocol.CauseSlip {
		return nil
	}
	person, err := c.whole()
	if err != nil || !person.Is(player) {
		return err
	}
	return c.api.Archive.AddSlip(c.Context(), person.ID, protocol.Slip{
		Point:       protocol.Point{Code: r.WatchCode, Race: r.Race, Player: player, After: f.After},
		VariantName: r.Variant.Name, EndedAt: r.EndedAt, Home: f.Moment.Home,
	})
}

func (a *API) slips(c *call) error {
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Archive.Slips(c.Context(), c.guest.ID))
}
