package challenge

import (
	"fmt"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	dayMs = 24 * 60 * 60 * 1000
	// An attempt begun at the last instant has its countdown and its limit before the day closes.
	countdownSeconds = 3
	limitSeconds     = 30 * 60
	closingMs        = 31 * 60 * 1000
)

// date counts UTC days from 1970-01-01.
type date int64

func dateAt(unixMs int64) date { return date(unixMs / dayMs) }

func (d date) start() int64    { return int64(d) * dayMs }
func (d date) closesAt() int64 { return (d + 1).start() + closingMs }
func (d date) time() time.Time { return time.UnixMilli(d.start()).UTC() }
func (d date) String() string  { return d.time().Format(time.DateOnly) }
func (d date) monday() date    { return d - date(d.time().Weekday()+6)%7 }

func parseDate(text string) (date, error) {
	t, err := time.Parse(time.DateOnly, strings.TrimSpace(text))
	if err != nil {
		return 0, protocol.BadRequest.Errorf("A date is written like 2026-01-31, not %.40q.", text)
	}
	return dateAt(t.UnixMilli()), nil
}

// Day is one date of one named variant: a deal and a leaderboard.
type Day struct {
	date    date
	variant engine.Variant
}

// key names one of the things that are stored for a day.
func (d Day) key(parts ...string) string {
	return fmt.Sprintf("daily/%s/%s/%s", d.date, d.variant.ID, strings.Join(parts, "/"))
}

func (d Day) on(other date) Day { return Day{other, d.variant} }

func (d Day) goal() int { return d.variant.Rules.Cards() }

// dayOf returns the day that a result is an attempt at.
func dayOf(r *result.Result) (Day, error) {
	if r.Attempt == nil {
		return Day{}, fmt.Errorf("%w: %s is not a daily attempt", result.ErrDamaged, r.ID)
	}
	began, err := parseDate(r.Attempt.Date)
	if err != nil {
		return Day{}, fmt.Errorf("%w: %w", result.ErrDamaged, err)
	}
	return Day{began, r.Variant.Engine()}, nil
}
