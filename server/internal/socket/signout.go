package socket

import (
	"context"
	"slices"
	"time"

	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

const (
	// sessionRound is how often every guest's socket is checked against the store, in case word of a sign-out was lost.
	sessionRound = 15 * time.Second
	// sessionBatch is how many sockets one read of the store checks.
	sessionBatch = 256
)

// closeSignedOut closes the sockets of devices that have been signed out: when it is told of them, and otherwise in the next round.
func (srv *Server) closeSignedOut() {
	rounds := time.NewTicker(sessionRound)
	defer rounds.Stop()
	for {
		select {
		case <-srv.ctx.Done():
			return
		case <-srv.Guests.SignOuts.Ready():
			srv.CloseSignedOut(srv.Guests.SignOuts.Take())
		case <-rounds.C:
			srv.checkSessions(srv.openSockets())
		}
	}
}

// CloseSignedOut closes those of some guests' sockets on this server whose tokens have ended.
func (srv *Server) CloseSignedOut(guests []string) { srv.checkSessions(srv.socketsOfGuests(guests)) }

func (srv *Server) socketsOfGuests(ids []string) (sockets []*socket) {
	srv.mu.Lock()
	defer srv.mu.Unlock()
	for _, id := range ids {
		if account := srv.accounts.players[id]; account != nil {
			sockets = append(sockets, account.sockets...)
		}
	}
	return sockets
}

// checkSessions closes nothing while the store fails, and leaves what it couldn't check to the next round.
func (srv *Server) checkSessions(sockets []*socket) {
	ctx, cancel := context.WithTimeout(srv.ctx, sessionRound)
	defer cancel()
	sockets = slices.DeleteFunc(sockets, func(s *socket) bool { return s.guest == "" || s.device == "" || !s.opened.Load() })
	for batch := range slices.Chunk(sockets, sessionBatch) {
		sessions := make([]player.Session, len(batch))
		for i, s := range batch {
			sessions[i] = player.Session{Guest: s.guest, Device: s.device}
		}
		ended, err := srv.Guests.Ended(ctx, sessions)
		if err != nil {
			continue // On a sharded store, another batch may fare better.
		}
		for i, s := range batch {
			if ended[i] {
				s.Send(protocol.Encode(player.SignedOut))
				s.Close(protocol.CloseRefused, string(player.SignedOut.Code))
			}
		}
	}
}
