package api

import (
	"cmp"
	"errors"
	"io"
	"net/http"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/upload"
	"fortyrace/server/protocol"
)

const (
	// uploadRoute reads its own body, which may be large, once it knows who is calling.
	uploadRoute = "POST /api/me/games"
	// bytesPerMove is room in an upload for the longest move, an escaped line end and the longest time.
	bytesPerMove = 32
	// leastBytesPerMove is what the shortest move takes of a record.
	leastBytesPerMove = 4

	maxSeeds = 20
)

func (a *API) uploadGame(c *call) error {
	if err := a.rates.uploads.Spend(c.guest.ID, c.address()); err != nil {
		return err
	}
	if c.ContentLength >= 0 && c.ContentLength <= int64(a.Limits.BodyBytes) {
		return c.keepUpload()
	}
	return c.queueFor(a.queues.largeUploads, func() error {
		// The wait for a turn is no part of the time that the body has.
		_ = http.NewResponseController(c.w).SetReadDeadline(time.Now().Add(time.Duration(a.Limits.HeaderSeconds) * time.Second))
		return c.keepUpload()
	})
}

func (c *call) keepUpload() (err error) {
	a := c.api
	most := a.Limits.BodyBytes + bytesPerMove*a.Limits.MovesPerRace
	c.body, err = io.ReadAll(http.MaxBytesReader(c.w, c.Body, int64(most)))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return protocol.TooLarge.Errorf("A game can have at most %d moves, and take %d bytes.", a.Limits.MovesPerRace, most)
	} else if err != nil {
		// Not a bad request, which would tell the client to give the game up.
		return protocol.Unavailable.Errorf("The game didn't arrive whole. Send it again.")
	}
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
	deals, err := a.Stock.Take(c.Context(), setup.Order(), cmp.Or(body.Count, 1))
	seeds := protocol.Seeds{Deals: make([]protocol.SoloDeal, len(deals))}
	for i, deal := range deals {
		seeds.Deals[i] = protocol.SoloDeal{Seed: deal.Seed.String(), Proven: deal.Proven, Difficulty: deal.Difficulty}
	}
	return c.answer(seeds, err)
}
