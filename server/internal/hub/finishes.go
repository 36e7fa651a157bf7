package hub

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
)

// One node of a sharded store can drop both a finish and its result, while others keep what the result's consumers
// wrote. So that this can be found and withdrawn, each result is first noted on another node than its race's log.

// noteNames is how many logs a race's notes may be in. They are enough for one to be in another lane.
const noteNames = 12

func noteLog(id result.ID, n int) string { return fmt.Sprintf("finishes/%s/%d", id, n) }

// noteFinish keeps a copy of a result for as long as a saved log lasts.
func (h *Hub) noteFinish(ctx context.Context, r *result.Result) error {
	if h.lanes == nil {
		return nil
	}
	n, own := noteNames-1, h.lanes.Lane(logName(r.Code, r.Race))
	for n > 0 && h.lanes.Lane(noteLog(r.ID, n)) == own {
		n--
	}
	note := store.Append{Log: noteLog(r.ID, n), Record: store.Record{ID: rand.Uint64() | 1, Data: r.Encode()}, Keep: race.LogGrace}
	for {
		outcome := h.Store.Append(ctx, []store.Append{note})[0]
		switch {
		case outcome.Outcome == store.Diverged:
			return errDiverged
		case outcome.Outcome != store.Behind:
			return outcome.Err
		case slices.ContainsFunc(outcome.Missed, func(noted store.Record) bool { return bytes.Equal(noted.Data, note.Record.Data) }):
			return nil
		}
		note.Head = note.Head.After(outcome.Missed...)
	}
}

// droppedFinishes returns the results that were noted for r's race, and are not r.
func (h *Hub) droppedFinishes(ctx context.Context, r *result.Result) (dropped []*result.Result, err error) {
	if h.lanes == nil {
		return nil, nil
	}
	// Checking that each log is empty reads them all in one batch.
	checks, standing := make([]store.Append, noteNames), r.Encode()
	for n := range checks {
		checks[n].Log = noteLog(r.ID, n)
	}
	for _, outcome := range h.Store.Append(ctx, checks) {
		err = errors.Join(err, outcome.Err)
		for _, note := range outcome.Missed {
			if other, unreadable := result.Decode(note.Data, nil); unreadable == nil && !bytes.Equal(note.Data, standing) {
				dropped = append(dropped, other)
			}
		}
	}
	return dropped, err
}
