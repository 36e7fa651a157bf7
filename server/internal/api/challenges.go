package api

import (
	"errors"
	"net/http"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
	"fortyrace/web"
)

// createChallenge charges the caller for each deal that it may have proven.
func (a *API) createChallenge(c *call) error {
	var body protocol.NewChallenge
	if err := c.read(&body); err != nil {
		return err
	}
	if err := a.Challenges.Check(body); err != nil {
		return err
	}
	if err := a.rates.challengeDeals.Spend(c.guest.ID, c.address()); err != nil {
		return err
	}
	made, err := a.Challenges.Create(c.Context(), c.guest.ID, body)
	if err != nil {
		return err
	}
	a.rates.challengeDeals.Charge(c.guest.ID, c.address(), body.Deals-1)
	c.w.Header().Set("Location", "/api/challenges/"+made.ID)
	return c.sendChallenge(http.StatusCreated, made.ID, 0, maxPage)
}

func (a *API) runAgain(c *call) error {
	zone, err := c.zoneInQuery()
	if err != nil {
		return err
	}
	if err := a.rates.challengeDeals.Spend(c.guest.ID, c.address()); err != nil {
		return err
	}
	next, made, err := a.Challenges.RunAgain(c.Context(), c.PathValue("id"), c.guest.ID, zone)
	if err != nil {
		return err
	} else if made {
		a.rates.challengeDeals.Charge(c.guest.ID, c.address(), next.Rounds-1)
	}
	return c.sendChallenge(http.StatusOK, next.ID, 0, maxPage)
}

func (c *call) sendChallenge(status int, id string, offset, limit int) error {
	var view protocol.Challenge
	err := c.queueFor(c.api.queues.groupTables, func() (err error) {
		view, err = c.api.Challenges.Describe(c.Context(), id, c.guest.ID, offset, limit)
		return err
	})
	if err != nil {
		return err
	}
	return c.json(status, view)
}

func (a *API) challenge(c *call) error {
	offset, limit, err := c.pageInQuery()
	if err != nil {
		return err
	}
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	if err := c.identify(); err != nil && !errors.Is(err, player.ErrUnknown) {
		return err
	}
	return c.sendChallenge(http.StatusOK, c.PathValue("id"), offset, limit)
}

func (a *API) ownChallenges(c *call) error {
	return readTables(c, a.rates.reads, func() (protocol.OwnChallenges, error) { return a.Challenges.Latest(c.Context(), c.guest.ID) })
}

func (a *API) setClosing(c *call) error {
	var body protocol.Closing
	if err := c.read(&body); err != nil {
		return err
	}
	if err := a.rates.commands.Spend(c.guest.ID); err != nil {
		return err
	}
	if err := a.Challenges.SetClosing(c.Context(), c.PathValue("id"), c.guest.ID, body); err != nil {
		return err
	}
	return c.sendChallenge(http.StatusOK, c.PathValue("id"), 0, maxPage)
}

// removeEntry has the table worked out again, so it is charged as a deal is.
func (a *API) removeEntry(c *call) error {
	if err := a.rates.challengeDeals.Spend(c.guest.ID, c.address()); err != nil {
		return err
	}
	if err := a.Challenges.Remove(c.Context(), c.PathValue("id"), c.guest.ID, c.PathValue("player")); err != nil {
		return err
	}
	return c.sendChallenge(http.StatusOK, c.PathValue("id"), 0, maxPage)
}

func (a *API) startChallengeAttempt(c *call) error {
	if err := c.spendRoom(); err != nil {
		return err
	}
	s, err := a.Challenges.Attempt(c.Context(), c.PathValue("id"), c.raceNumber(), c.person())
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, a.view(lobby.Room{State: s}))
}

func (a *API) challengeRun(c *call) error {
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	replay, err := a.Challenges.Run(c.Context(), c.PathValue("id"), c.raceNumber(), c.PathValue("player"))
	if err != nil {
		return err
	}
	return c.withMoves(result.MovesOf(replay.Racers...), func() error { return c.sendReplay(replay) })
}

// challengePage names the challenge, for the preview that chat apps show of a link.
func (a *API) challengePage(c *call) error {
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return a.page(c)
	}
	event, err := a.Challenges.Outline(c.Context(), c.PathValue("id"))
	if err != nil {
		return a.pageOfMissing(c, err)
	}
	return a.showPage(c, http.StatusOK, web.Preview{
		Title:       event.Name + titleSuffix,
		Description: "A challenge at " + event.VariantName + ". Everyone plays the same deals, each in their own time.",
	})
}
