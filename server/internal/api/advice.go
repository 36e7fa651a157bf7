package api

import (
	"errors"
	"fmt"

	"fortyrace/engine"
	"fortyrace/server/internal/advice"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/internal/result"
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
	f, err := c.findRoom(c.PathValue("code"))
	if err != nil {
		return err
	}
	seat, err := c.seatID(f)
	if err != nil {
		return err
	}
	m, count, err := f.MayHint(seat)
	if err != nil {
		return err
	}
	if err := c.spendAdvice(a.rates.hints); err != nil {
		return err
	}
	hints, err := a.Advisor.Hint(c.Context(), fmt.Sprintf("%s/%d/%s", f.Code, f.Race, m.ID), m.Game())
	if err == nil && len(hints) > 0 {
		_, err = a.Hub.Do(c.Context(), f.Code, count)
	}
	return c.answer(adviceOf(hints, m.Seq), err)
}

func adviceOf(hints []advice.Hint, seq int) protocol.Advice {
	a := protocol.Advice{Found: len(hints) > 0, Moves: []string{}, Seq: seq}
	for _, hint := range hints {
		a.Moves, a.Reasons = append(a.Moves, hint.Move.String()), append(a.Reasons, hint.Reason)
	}
	return a
}

func (a *API) outlook(c *call) error {
	f, err := c.findRoom(c.PathValue("code"))
	if err != nil {
		return err
	}
	seat, err := c.seatID(f)
	if err != nil {
		return err
	}
	m, err := f.MayOutlook(seat, a.Clock.Now())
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

// raceToSolve returns the finished race in the path and its seed, if the solver may show its cards.
func (c *call) raceToSolve(wanted archive.Games) (*result.Result, engine.Seed, error) {
	f, err := c.resultInPath(wanted)
	if err != nil {
		return nil, 0, err
	}
	seed, err := f.Result.Seed(c.api.Clock.Now())
	if err != nil {
		return nil, 0, err
	}
	// The room may be racing on the same deal again, if it still exists.
	room, err := c.api.Lobby.Room(c.Context(), f.Result.WatchCode)
	if err == nil {
		err = room.MaySolve(seed)
	}
	if err != nil && !errors.Is(err, race.ErrNoRoom) {
		return nil, 0, err
	}
	return f.Result, seed, c.spendAdvice(c.api.rates.searches)
}

func (c *call) answerFinding(f advice.Finding, err error) error {
	return c.answer(protocol.Advice{Found: f.Found, Moves: result.Texts(f.Line), After: f.After, Moment: f.Moment, Unfinished: f.Unfinished}, err)
}

func (a *API) solution(c *call) error {
	r, seed, err := c.raceToSolve(archive.NoGames)
	if err != nil {
		return err
	}
	rules := r.Variant.Rules()
	pos, err := engine.NewPosition(rules, engine.Deal(rules, seed))
	if err != nil {
		return err
	}
	return c.answerFinding(a.Advisor.Win(c.Context(), pos))
}
