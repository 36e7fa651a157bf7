package api

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"time"

	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

const (
	// ResponseTimeout bounds the sending of one answer.
	ResponseTimeout = time.Minute
	// A reader that takes less than steadyBytes in stallTimeout loses its turn, before those in line have waited in vain.
	steadyBytes, stallTimeout = 32 << 10, 10 * time.Second
)

func (a *API) replay(c *call) error {
	// The standings tell how large the games are, before they are read.
	f, err := c.resultInPath(archive.NoGames)
	if err != nil {
		return err
	}
	moves := result.MovesOf(f.Result.Racers()...)
	return c.withMoves(moves, func() error {
		whole, err := a.Lobby.Race(c.Context(), f.Result.WatchCode, f.Result.Race, archive.AllGames)
		if err != nil {
			return err
		} else if whole.Result == nil {
			return whole.State.NotOver(a.Clock.Now()) // A failover has dropped the finish.
		}
		var replay result.Replay
		err = c.compute(moves, func() (err error) {
			replay, err = whole.Result.Replay(f.ByWatchCode, a.Clock.Now())
			return err
		})
		if err != nil {
			return err
		}
		return c.sendReplay(replay)
	})
}

// sendReplay answers with a protocol.Replay, one game at a time, so that no more than that is ever unpacked.
func (c *call) sendReplay(replay result.Replay) error {
	const end = "]}"
	head, err := json.Marshal(protocol.Replay{Room: replay.Room, Layout: replay.Layout, Games: []protocol.PlayedGame{}})
	if err != nil {
		return err
	}
	c.send(http.StatusOK, "application/json", bytes.TrimSuffix(head, []byte(end)))

	// From here on the reader sets the pace, within ResponseTimeout.
	c.Request = c.WithContext(context.WithoutCancel(c.Context()))
	var (
		part  bytes.Buffer
		moves = result.MovesOf(replay.Racers...)
		until = time.Now().Add(ResponseTimeout)
	)
	for i, racer := range replay.Racers {
		if i > 0 {
			part.WriteByte(',')
		}
		err := c.compute(moves, func() error {
			game, err := racer.Played()
			if err != nil {
				return err
			}
			return json.NewEncoder(&part).Encode(game)
		})
		if err == nil {
			err = c.sendSteadily(&part, until)
		}
		if err != nil {
			return nil //nolint:nilerr // The reader has gone, and the status has been sent.
		}
	}
	_, _ = c.w.Write([]byte(end + "\n"))
	return nil
}

// sendSteadily empties a buffer into the response, and fails if the reader stalls or isn't done in time.
func (c *call) sendSteadily(part *bytes.Buffer, until time.Time) error {
	for part.Len() > 0 {
		deadline := time.Now().Add(min(stallTimeout, time.Until(until)))
		if err := http.NewResponseController(c.w).SetWriteDeadline(deadline); err != nil {
			return err
		}
		if _, err := c.w.Write(part.Next(steadyBytes)); err != nil {
			return err
		}
	}
	return nil
}
