package challenge

import (
	"fmt"
	"strings"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

const (
	dayMs = 24 * 60 * 60 * 1000
	// An attempt begun at the last instant has its countdown and its limit before the day closes.
	closingMs = 31 * 60 * 1000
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

// Day is one date of one named variant, and a round.
type Day struct {
	date    date
	variant engine.Variant
}

func (d Day) key(parts ...string) string {
	return fmt.Sprintf("daily/%s/%s/%s", d.date, d.variant.ID, strings.Join(parts, "/"))
}

func (d Day) game() engine.Variant { return d.variant }
func (d Day) origin() int64        { return d.date.start() }

// keptRuns are the best ten, and spares in case some are struck.
func (Day) keptRuns() int { return 20 }

func (d Day) setup() race.Setup {
	return race.Setup{Variant: d.variant, Daily: d.date.String(), SealedUntil: d.date.closesAt()}
}

func (d Day) listing(player string) (string, store.Ranked) {
	return playedSet(player), store.Ranked{Member: d.date.String(), Score: int64(d.date)}
}

func (d Day) on(other date) Day { return Day{other, d.variant} }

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
