package group

import (
	"cmp"
	"time"

	"fortyrace/server/internal/clock"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

const (
	maxSeasonDays = 366
	// maxSeasonEvents is how many events a season counts, which is above two a week for a year.
	maxSeasonEvents = 120
)

// terms are what a season's organisers chose.
type terms struct {
	Name     string `json:"name"`
	From     string `json:"from"`
	To       string `json:"to"`
	TimeZone string `json:"timeZone"`
	Best     int    `json:"best,omitempty"`
	// StartsAt and EndsAt are worked out once, so that servers with different lists of time zones agree.
	StartsAt int64 `json:"startsAt"`
	EndsAt   int64 `json:"endsAt"`
}

func (t terms) covers(l eventRef) bool { return t.StartsAt <= l.At && l.At < t.EndsAt }

// with returns the terms after a change, if they are allowed at that time.
func (t terms) with(change protocol.SeasonTerms, now int64) (_ terms, err error) {
	t.From, t.To, t.TimeZone = cmp.Or(change.From, t.From), cmp.Or(change.To, t.To), cmp.Or(change.TimeZone, t.TimeZone, "UTC")
	if t.Name, err = player.CleanName(cmp.Or(change.Name, t.Name)); err != nil {
		return t, err
	}
	if change.Best != nil {
		t.Best = *change.Best
	}
	if t.Best < 0 || t.Best > maxSeasonEvents {
		return t, protocol.BadRequest.Errorf("best must be from 1 to %d, or 0 to count every event.", maxSeasonEvents)
	}
	zone, ok := clock.Zone(t.TimeZone)
	if !ok {
		return t, protocol.BadRequest.Errorf(`timeZone must be an IANA name, such as "Europe/Paris", not %.40q.`, t.TimeZone)
	}
	first, firstErr := time.Parse(time.DateOnly, t.From)
	last, lastErr := time.Parse(time.DateOnly, t.To)
	t.StartsAt, t.EndsAt = startOfDay(first, zone), startOfDay(last.AddDate(0, 0, 1), zone)
	switch {
	case firstErr != nil || lastErr != nil:
		err = protocol.BadRequest.Errorf(`from and to must be dates, such as "2027-01-31".`)
	case last.Before(first):
		err = protocol.BadRequest.Errorf("A season's last day can't come before its first.")
	case !last.Before(first.AddDate(0, 0, maxSeasonDays)):
		err = protocol.BadRequest.Errorf("A season can last at most %d days.", maxSeasonDays)
	case t.EndsAt <= now:
		err = protocol.BadRequest.Errorf("A season's last day can't be in the past.")
	case first.After(time.UnixMilli(now).AddDate(1, 0, 0)):
		err = protocol.BadRequest.Errorf("A season must start within a year.")
	}
	return t, err
}

// startOfDay is the first moment of a date in a zone. Where the clocks skip midnight, that is when they do.
func startOfDay(date time.Time, zone *time.Location) int64 {
	start := time.Date(date.Year(), date.Month(), date.Day(), 0, 0, 0, 0, zone)
	if start.Day() != date.Day() {
		_, start = start.ZoneBounds()
	}
	return start.UnixMilli()
}
