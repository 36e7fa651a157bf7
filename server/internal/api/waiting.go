package api

import (
	"cmp"
	"context"
	"slices"

	"fortyrace/server/protocol"
)

func (a *API) waiting(c *call) error {
	return readTables(c, a.rates.reads, func() (protocol.Waiting, error) { return a.waitingFor(c.Context(), c.guest.ID) })
}

func (a *API) waitingFor(ctx context.Context, player string) (protocol.Waiting, error) {
	waiting, err := a.Daily.Waiting(ctx, player)
	if err != nil {
		return waiting, err
	}
	events, err := a.Groups.Upcoming(ctx, player)
	if err != nil {
		return waiting, err
	}
	nights, err := a.Nights.Coming(ctx, player)
	if err != nil {
		return waiting, err
	}
	var challenges []string
	for _, event := range events {
		switch event.Kind {
		case protocol.NightEvent:
			nights = append(nights, event)
		case protocol.ChallengeEvent:
			challenges = append(challenges, event.ID)
		}
	}
	if len(nights) > 0 {
		waiting.Night = new(slices.MinFunc(nights, func(a, b protocol.Listing) int { return cmp.Compare(a.OpensAt, b.OpensAt) }))
	}
	waiting.Challenges, err = a.Challenges.Unfinished(ctx, player, challenges)
	return waiting, err
}
