package api

import (
	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/ratelimit"
	"fortyrace/server/protocol"
)

// These routes advise on a game that is played in the browser. They take a seed and moves, and never a board, so
// they can't serve a deal that is secret. They need no token, and store nothing.

// gameInQuestion counts a question against the caller, and replays its record.
func (c *call) gameInQuestion(rate *ratelimit.Keyed) (game engine.Game, err error) {
	if err := c.spendAdvice(rate); err != nil {
		return game, err
	}
	err = c.withRecordBody(func() error {
		// The solver's queues come next, and a request that waits there must not hold its body.
		defer func() { c.body = nil }()
		return c.compute(len(c.body)/leastBytesPerMove, func() error {
			var body protocol.Question
			if err := c.read(&body); err != nil {
				return err
			}
			game, err = replayRecord(body.Record, c.api.Limits.MovesPerRace)
			return err
		})
	})
	return game, err
}

func replayRecord(text string, maxMoves int) (engine.Game, error) {
	record, err := engine.ParseRecord([]byte(text))
	if err != nil {
		return engine.Game{}, race.BadChoice(err)
	}
	if len(record.Moves) > maxMoves {
		return engine.Game{}, protocol.TooLarge.Errorf("A game can have at most %d moves, undone ones included.", maxMoves)
	}
	game, err := record.Verify()
	if err != nil {
		return engine.Game{}, race.BadChoice(err)
	}
	return game, nil
}

func (a *API) soloHint(c *call) error {
	game, err := c.gameInQuestion(a.rates.hints)
	if err != nil {
		return err
	}
	plan, err := a.Advisor.HintPlan(c.Context(), game)
	return c.answer(adviceOf(plan, 0), err)
}

func (a *API) soloOutlook(c *call) error {
	game, err := c.gameInQuestion(a.rates.searches)
	if err != nil {
		return err
	}
	win, err := a.Advisor.Win(c.Context(), game.Position())
	return c.answer(protocol.Advice{Found: win.Found, Moves: []string{}}, err)
}

func (a *API) soloSolution(c *call) error {
	game, err := c.gameInQuestion(a.rates.searches)
	if err != nil {
		return err
	}
	if game.Standing() > 0 {
		if err := game.Play(engine.Restart); err != nil {
			return err
		}
	}
	return c.answerFinding(a.Advisor.Win(c.Context(), game.Position()))
}
