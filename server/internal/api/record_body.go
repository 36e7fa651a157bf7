package api

import (
	"errors"
	"io"
	"net/http"
	"slices"
	"time"

	"fortyrace/server/protocol"
)

const (
	uploadRoute       = "POST /api/me/games"
	soloHintRoute     = "POST /api/solo/hint"
	soloOutlookRoute  = "POST /api/solo/outlook"
	soloSolutionRoute = "POST /api/solo/solution"

	// bytesPerMove is room in a body for the longest move, an escaped line end and the longest time.
	bytesPerMove = 32
	// leastBytesPerMove is what the shortest move takes of a record.
	leastBytesPerMove = 4
)

// takesRecord reports whether a route's body holds a whole game. That may be large, so the route reads it
// with withRecordBody, once it has counted the request against its caller.
func takesRecord(pattern string) bool {
	return slices.Contains([]string{uploadRoute, soloHintRoute, soloOutlookRoute, soloSolutionRoute}, pattern)
}

// withRecordBody receives a body with room for the longest game, and runs work. A large one waits for a turn.
func (c *call) withRecordBody(work func() error) error {
	limits := c.api.Limits
	receive := func() (err error) {
		most := limits.BodyBytes + bytesPerMove*limits.MovesPerRace
		c.body, err = io.ReadAll(http.MaxBytesReader(c.w, c.Body, int64(most)))
		if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
			return protocol.TooLarge.Errorf("A game can have at most %d moves, and take %d bytes.", limits.MovesPerRace, most)
		} else if err != nil {
			// Not a bad request, which would tell the client to give the game up.
			return protocol.Unavailable.Errorf("The game didn't arrive whole. Send it again.")
		}
		return work()
	}
	if c.ContentLength >= 0 && c.ContentLength <= int64(limits.BodyBytes) {
		return receive()
	}
	return c.queueFor(c.api.queues.largeUploads, func() error {
		// The wait for a turn is no part of the time that the body has.
		_ = http.NewResponseController(c.w).SetReadDeadline(time.Now().Add(time.Duration(limits.HeaderSeconds) * time.Second))
		return receive()
	})
}
