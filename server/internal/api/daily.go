package api

import (
	"errors"
	"net/http"
	"strconv"

	"fortyrace/server/internal/challenge"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	maxPage   = 100
	maxOffset = 1_000_000_000
)

// dayInQuery returns the day that ?variant= and ?date= name, and charges the caller's address for a read.
func (c *call) dayInQuery() (challenge.Day, error) {
	if err := c.api.rates.reads.Spend(c.address()); err != nil {
		return challenge.Day{}, err
	}
	query := c.URL.Query()
	return c.api.Daily.Day(c.Context(), protocol.DayChoice{Variant: query.Get("variant"), Date: query.Get("date")})
}

// numberInQuery returns a query parameter that must lie from least to most, or fallback if it is absent.
func (c *call) numberInQuery(name string, fallback, least, most int) (int, error) {
	text := c.URL.Query().Get(name)
	if text == "" {
		return fallback, nil
	}
	n, err := strconv.Atoi(text)
	if err != nil || n < least || n > most {
		return 0, protocol.BadRequest.Errorf("%s must be a whole number from %d to %d, not %.40q.", name, least, most, text)
	}
	return n, nil
}

// pageInQuery returns the page of a table that ?offset= and ?limit= name.
func (c *call) pageInQuery() (offset, limit int, err error) {
	if offset, err = c.numberInQuery("offset", 0, 0, maxOffset); err == nil {
		limit, err = c.numberInQuery("limit", maxPage, 1, maxPage)
	}
	return offset, limit, err
}

func (a *API) describeDay(c *call) error {
	offset, limit, err := c.pageInQuery()
	if err != nil {
		return err
	}
	day, err := c.dayInQuery()
	if err != nil {
		return err
	}
	if err := c.identify(); err != nil && !errors.Is(err, player.ErrUnknown) {
		return err
	}
	return c.answer(a.Daily.Describe(c.Context(), day, c.guest.ID, offset, limit))
}

func (a *API) startAttempt(c *call) error {
	var body protocol.VariantChoice
	if err := c.read(&body); err != nil {
		return err
	}
	today, err := a.Daily.Day(c.Context(), protocol.DayChoice{Variant: body.Variant})
	if err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	s, err := a.Daily.Attempt(c.Context(), today, c.person())
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, a.view(lobby.Room{State: s}))
}

func (a *API) startPractice(c *call) error {
	var body protocol.DayChoice
	if err := c.read(&body); err != nil {
		return err
	}
	day, err := a.Daily.Day(c.Context(), body)
	if err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	s, err := a.Daily.Practise(c.Context(), day, c.person())
	if err != nil {
		return err
	}
	return c.json(http.StatusCreated, a.view(lobby.Room{State: s}))
}

func (a *API) dailyRun(c *call) error {
	day, err := c.dayInQuery()
	if err != nil {
		return err
	}
	replay, err := a.Daily.Run(c.Context(), day, c.PathValue("player"))
	if err != nil {
		return err
	}
	return c.withMoves(result.MovesOf(replay.Racers...), func() error { return c.sendReplay(replay) })
}

func (a *API) calendar(c *call) error {
	day, err := c.dayInQuery()
	if err != nil {
		return err
	}
	return c.answer(a.Daily.Calendar(c.Context(), day, c.URL.Query().Get("month"), c.guest.ID))
}
