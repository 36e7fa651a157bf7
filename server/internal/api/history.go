package api

import (
	"cmp"
	"net/http"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/fair"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	// entriesPerToken is how many entries of a player's history cost as much of the quota as a request does.
	entriesPerToken = 1000
	// manyEntries is how many it takes for a step of a read to count as heavy work.
	manyEntries = 250
	// rivalsShown is how many head-to-head scores an answer has.
	rivalsShown = 50
)

// readHistory runs work that may go through all of the caller's games. It waits for its turn in a queue, and
// is charged as it goes. Once begun it is never refused, so even the longest history can be read to its end.
func (c *call) readHistory(queue *fair.Queue, work func(archive.Pace) error) error {
	quota, read := c.api.rates.history, 0
	pace := func(entries int, step func() error) error {
		read += entries
		quota.Charge(c.guest.ID, c.address(), read/entriesPerToken)
		read %= entriesPerToken
		if entries < manyEntries {
			return step()
		}
		return c.api.Cores.Run(c.Context(), func(*fair.Core) error { return step() })
	}
	return c.queueFor(queue, func() error {
		// Within the turn, so that a request sees the charges of those that it waited for.
		if err := quota.Spend(c.guest.ID, c.address()); err != nil {
			return err
		}
		return work(pace)
	})
}

func (c *call) filterInQuery() (archive.Filter, error) {
	query := c.URL.Query()
	return archive.ParseFilter(query.Get("variant"), query.Get("kind"))
}

func (c *call) zoneInQuery() (*time.Location, error) {
	name := cmp.Or(c.URL.Query().Get("timeZone"), "UTC")
	zone, ok := clock.Zone(name)
	if !ok {
		return nil, protocol.BadRequest.Errorf(`timeZone must be an IANA name, such as "Europe/Paris", not %.40q.`, name)
	}
	return zone, nil
}

func (a *API) games(c *call) error {
	limit, err := c.numberInQuery("limit", maxPage, 1, maxPage)
	if err != nil {
		return err
	}
	filter, err := c.filterInQuery()
	if err != nil {
		return err
	}
	before := c.URL.Query().Get("before")
	if filter != (archive.Filter{}) {
		return c.readHistory(a.queues.histories, func(pace archive.Pace) error {
			return c.answer(a.Archive.FilteredGames(c.Context(), c.guest.ID, filter, before, limit, pace))
		})
	}
	if err := a.rates.reads.Spend(c.address()); err != nil {
		return err
	}
	return c.answer(a.Archive.Games(c.Context(), c.guest.ID, before, limit))
}

func (a *API) summary(c *call) error {
	filter, err := c.filterInQuery()
	if err != nil {
		return err
	}
	zone, err := c.zoneInQuery()
	if err != nil {
		return err
	}
	return c.readHistory(a.queues.histories, func(pace archive.Pace) error {
		return c.answer(a.Archive.Summary(c.Context(), c.guest.ID, filter, zone, pace))
	})
}

func (a *API) rivals(c *call) error {
	return c.readHistory(a.queues.histories, func(pace archive.Pace) error {
		all, err := a.Archive.Rivals(c.Context(), c.guest.ID, a.Guests.Resolve, pace)
		if err != nil {
			return err
		}
		ids := make([]string, len(all))
		for i, rival := range all {
			ids[i] = rival.Player
		}
		// A rival's record is read twice, and is several times the size of an entry.
		a.rates.history.Charge(c.guest.ID, c.address(), len(all)/rivalsShown)
		names, err := a.Guests.Names(c.Context(), ids)
		if err != nil {
			return err
		}
		shown := []protocol.Rival{}
		for _, rival := range all {
			if named := names[rival.Player]; named.Name != result.FormerName && len(shown) < rivalsShown {
				rival.Name, rival.Label, rival.Program = named.Name, named.Label, named.Program
				shown = append(shown, rival)
			}
		}
		return c.json(http.StatusOK, protocol.Rivals{Rivals: shown})
	})
}
