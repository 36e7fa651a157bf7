package api

import (
	"fmt"

	"fortyrace/engine"
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/protocol"
)

// spendAdvice counts a question against the caller, who without a token is known by address.
func (c *call) spendAdvice(own *ratelimit.Keyed) error {
	caller := c.address()
	if c.identify() == nil {
		caller = c.guest.ID
	}
	if err := own.Spend(caller); err != nil {
		return err
	}
	return c.api.rates.addressAdvice.Spend(c.address())
}

func (a *API) hint(c *call) error {
	f, err := c.find(c.PathValue("code"))
	if err != nil {
		return err
	}
	m, err := f.MayHint(c.guest.ID)
	if err != nil {
		return err
	}
	if err := c.spendAdvice(a.rates.hints); err != nil {
		return err
	}
	moves, err := a.Advisor.Hint(c.Context(), fmt.Sprintf("%s/%d/%s", f.Code, f.Race, m.ID), m.Game())
	if err == nil && len(moves) > 0 {
		_, err = a.Hub.Do(c.Context(), f.Code, race.Hint{Player: m.ID})
	}
	return c.answer(protocol.Advice{Found: len(moves) > 0, Moves: race.Texts(moves), Seq: m.Seq}, err)
}

func (a *API) outlook(c *call) error {
	f, err := c.find(c.PathValue("code"))
	if err != nil {
		return err
	}
	m, err := f.MayOutlook(c.guest.ID, a.Clock.Now())
	if err != nil {
		return err
	}
	if err := c.spendAdvice(a.rates.searches); err != nil {
		return err
	}
	game := m.Game()
	win, err := a.Advisor.Win(c.Context(), game.Position())
	return c.answer(protocol.Advice{Found: win.Found, Moves: []string{}, Seq: m.Seq}, err)
}

// raceToSolve returns the race in the path and its seed, if the solver may show its cards.
func (c *call) raceToSolve() (found, engine.Seed, error) {
	f, err := c.raceInPath()
	if err != nil {
		return f, 0, err
	}
	seed, err := f.RevealedSeed(c.api.Clock.Now())
	if err != nil {
		return f, 0, err
	}
	current, err := c.api.Hub.Room(c.Context(), f.Code)
	if err != nil {
		return f, 0, err
	}
	if err := current.MaySolve(seed); err != nil {
		return f, 0, err
	}
	return f, seed, c.spendAdvice(c.api.rates.searches)
}

func (c *call) answerFinding(f advice.Finding, err error) error {
	return c.answer(protocol.Advice{Found: f.Found, Moves: race.Texts(f.Line), After: f.After}, err)
}

func (a *API) solution(c *call) error {
	f, seed, err := c.raceToSolve()
	if err != nil {
		return err
	}
	pos, err := engine.NewPosition(f.Variant.Rules, engine.Deal(f.Variant.Rules, seed))
	if err != nil {
		return err
	}
	return c.answerFinding(a.Advisor.Win(c.Context(), pos))
}

func (a *API) review(c *call) error {
	f, _, err := c.raceToSolve()
	if err != nil {
		return err
	}
	record, err := f.Record(c.PathValue("player"), a.Clock.Now())
	if err != nil {
		return err
	}
	return c.answerFinding(a.Advisor.Review(c.Context(), record))
}
