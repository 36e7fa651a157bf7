package challenge

import (
	"context"
	"slices"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	monthLayout = "2006-01"
	// maxDates is fifty years of them.
	maxDates = 50 * 366
)

func playedSet(id string) string { return "daily/played/" + id }

// playedDates are in order.
func (c *Daily) playedDates(ctx context.Context, id string) (dates []date, err error) {
	played, err := store.Last(ctx, c.Store, playedSet(id), maxDates)
	for _, each := range slices.Backward(played) {
		dates = append(dates, date(each.Score))
	}
	return dates, err
}

// Calendar returns a player's streaks, and their results in a month, by default that of d, at d's variant.
func (c *Daily) Calendar(ctx context.Context, d Day, month, id string) (protocol.Calendar, error) {
	calendar := protocol.Calendar{Month: d.date.time().Format(monthLayout), Days: []protocol.CalendarDay{}}
	if month != "" {
		if _, err := time.Parse(monthLayout, month); err != nil {
			return calendar, protocol.BadRequest.Errorf("A month is written like 2026-01, not %.40q.", month)
		}
		calendar.Month = month
	}
	dates, err := c.playedDates(ctx, id)
	if err != nil {
		return calendar, err
	}
	calendar.DaysPlayed = len(dates)
	calendar.Streak, calendar.BestStreak = streaks(dates, c.today())
	for _, on := range dates {
		if on.time().Format(monthLayout) != calendar.Month {
			continue
		}
		day := protocol.CalendarDay{Date: on.String()}
		if entry, err := c.entry(ctx, d.on(on), id); err != nil {
			return calendar, err
		} else if entry != nil {
			day.Place, day.Home, day.ElapsedMs = entry.Place, entry.Home, entry.ElapsedMs
		}
		calendar.Days = append(calendar.Days, day)
	}
	return calendar, nil
}

// streaks takes dates in order. The current streak lasts while today can still add to it.
func streaks(dates []date, today date) (current, best int) {
	var last date
	for _, d := range dates {
		if d != last+1 {
			current = 0
		}
		current++
		best, last = max(best, current), d
	}
	if last < today-1 {
		current = 0
	}
	return current, best
}

// Waiting returns the daily's part of what is waiting for a player.
func (c *Daily) Waiting(ctx context.Context, id string) (protocol.Waiting, error) {
	dates, err := c.playedDates(ctx, id)
	now := c.Now()
	today := dateAt(now)
	streak, _ := streaks(dates, today)
	return protocol.Waiting{Now: now, NextDayAt: (today + 1).start(), PlayedToday: slices.Contains(dates, today), Streak: streak}, err
}
