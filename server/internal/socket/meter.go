package socket

import (
	"errors"
	"time"

	"github.com/coder/websocket"
	"golang.org/x/time/rate"

	"fortyrace/server/internal/quota"
)

// This file charges a socket's input to its allowance and its address. Only the socket's reader calls it.

const (
	// shortMessage is the size in bytes up to which a message counts as one frame. A longer one counts as several.
	shortMessage = 512
	// watchAllFrames is what a request for every board counts as.
	watchAllFrames = 20
	// goroutineBytes is roughly what a goroutine holds while it waits to read or write.
	goroutineBytes = 8 << 10
)

// errFlood ends the reading of a socket that has been told why.
var errFlood = errors.New("the peer sends too much")

// hold is the memory that a reader keeps while it waits, as a claim on its address's share.
type hold struct {
	claim   *quota.Claim
	bytes   int
	evicted chan struct{}
}

// holdInput claims memory for the reader's goroutine and a message's buffer, until releaseInput.
func (s *socket) holdInput(buffer int) {
	if s.held == nil {
		evicted := make(chan struct{})
		s.held = &hold{evicted: evicted, claim: s.server.buffers.Claim(s.address, func() {
			s.conn.abort()
			close(evicted)
		})}
	}
	if bytes := goroutineBytes + buffer; bytes > s.held.bytes {
		s.held.bytes = bytes
		s.held.claim.Resize(bytes)
	}
}

func (s *socket) releaseInput() {
	if s.held != nil {
		s.held.claim.Release()
		s.held = nil
	}
}

// countInput notes that the peer is alive, and charges for the frames that no limit on messages would see.
func (s *socket) countInput(frames int) error {
	if pinged := s.silentRounds.Swap(0) >= pingRounds; pinged {
		frames-- // The server asked for a pong.
	}
	if frames <= 0 {
		return nil
	}
	if !s.allowance.frames.AllowN(time.Now(), frames) {
		return s.closeForFlood("too many pings, pongs or fragments")
	}
	return s.pace(s.account.frames, frames)
}

// pace spends from a limiter, and waits until it is out of debt. The peer is read no further meanwhile.
func (s *socket) pace(limiter *rate.Limiter, frames int) error {
	now := time.Now()
	turn := limiter.ReserveN(now, min(frames, limiter.Burst()))
	wait := turn.DelayFrom(now)
	if wait == 0 {
		return nil
	}
	if wait > burstSeconds*time.Second {
		turn.CancelAt(now)
		return s.closeForFlood("too much is being sent by you or your network")
	}
	s.holdInput(0)
	select {
	case <-s.held.evicted:
		return errFlood
	case <-s.server.ctx.Done():
	case <-time.After(wait):
	}
	return nil
}

func (s *socket) closeForFlood(reason string) error {
	s.Close(int(websocket.StatusPolicyViolation), reason)
	return errFlood
}
