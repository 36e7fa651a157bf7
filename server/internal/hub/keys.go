package hub

import (
	"context"
	"fmt"
	"strconv"
	"strings"

	"fortyrace/server/internal/race"
)

// latestKey holds a room's race number, once that is past 1. It may lag: a closed log leads on to the next.
func latestKey(code string) string { return "latest/" + code }

func logName(code string, number int) string {
	return fmt.Sprintf("%s/%s/%d", race.LogKind, code, number)
}

func parseLogName(log string) (code string, number int) {
	code, digits, _ := strings.Cut(strings.TrimPrefix(log, race.LogKind+"/"), "/")
	number, _ = strconv.Atoi(digits)
	return code, number
}

// renewKeys renews what leads to a room, for longer than any of its logs will last. It brings a night's record up to date too.
func (h *Hub) renewKeys(ctx context.Context, s *race.State) error {
	if s.Race > 1 {
		if err := h.Store.Put(ctx, latestKey(s.Code), strconv.AppendInt(nil, int64(s.Race), 10), 2*h.Retention+s.Booked(s.At)); err != nil {
			return err
		}
	}
	if s.Night != nil {
		if err := h.StoreNight(ctx, s); err != nil {
			return err
		}
	}
	return h.Register(ctx, s)
}
