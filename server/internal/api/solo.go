package api

import (
	"cmp"
	"net/http"

	"fortyrace/engine"
	"fortyrace/server/internal/deals"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/upload"
	"fortyrace/server/protocol"
)

const maxSeeds = 20

func (a *API) uploadGame(c *call) error {
	if err := a.rates.uploads.Spend(c.guest.ID, c.address()); err != nil {
		return err
	}
	return c.withRecordBody(c.keepUpload)
}

func (c *call) keepUpload() (err error) {
	a := c.api
	var game upload.Game
	err = c.compute(len(c.body)/leastBytesPerMove, func() (err error) {
		var body protocol.Upload
		if err = c.read(&body); err == nil {
			game, err = upload.Replay(body, a.Limits.MovesPerRace, a.Clock.Now())
		}
		return err
	})
	if err != nil {
		return err
	}
	a.rates.uploads.Charge(c.guest.ID, c.address(), game.Weight()-1)
	code, err := a.Uploads.Keep(c.Context(), c.guest.ID, game)
	if err != nil {
		return err
	}
	c.w.Header().Set("Location", "/api/rooms/"+code+"/races/1")
	return c.json(http.StatusCreated, protocol.Uploaded{Code: code})
}

// seeds needs no token, as solo play needs no guest until a game is over.
func (a *API) seeds(c *call) error {
	var body protocol.SeedOrder
	if err := c.read(&body); err != nil {
		return err
	}
	variant, err := engine.ParseVariant(body.Variant, body.Rules)
	if err != nil {
		return race.BadChoice(err)
	}
	setup, err := race.NewSetup(protocol.Choices{Rules: &variant.Rules, Seats: new(1), Difficulty: (*string)(&body.Difficulty)})
	if err != nil {
		return err
	}
	if body.Count < 0 || body.Count > maxSeeds {
		return protocol.BadRequest.Errorf("count must be from 1 to %d, not %d.", maxSeeds, body.Count)
	}
	if err := a.rates.seeds.Spend(c.address()); err != nil {
		return err
	}
	stocked, err := a.Stock.Take(c.Context(), setup.Order(), cmp.Or(body.Count, 1))
	if err != nil {
		return err
	}
	seeds := protocol.Seeds{Deals: make([]protocol.SoloDeal, 0, len(stocked))}
	for _, deal := range stocked {
		sent := protocol.SoloDeal{Seed: deal.Seed.String(), Proven: deal.Proven, Difficulty: deal.Difficulty}
		if body.Endgame {
			if sent.Opening, err = c.endgameOpening(variant.Rules, deal); err != nil {
				return err
			} else if sent.Opening == nil {
				continue
			}
		}
		seeds.Deals = append(seeds.Deals, sent)
	}
	return c.json(http.StatusOK, seeds)
}

// endgameOpening proves a deal again, in the caller's turn, if it was stored without its line.
func (c *call) endgameOpening(rules engine.Rules, deal deals.Stocked) ([]string, error) {
	if deal.Opening == nil {
		line, err := c.api.Advisor.Line(c.Context(), rules, deal.Seed)
		if err != nil {
			return nil, err
		}
		deal.Opening = deals.EndgameOpening(rules, deal.Seed, line)
	}
	turns, err := deal.Opening.Turns()
	if err != nil || len(turns) == 0 {
		return nil, err
	}
	return result.Texts(turns[0].Moves), nil
}
