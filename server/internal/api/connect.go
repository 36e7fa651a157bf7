package api

import (
	"cmp"
	"errors"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// connect refuses before the upgrade whatever it can, so that a welcome is
// always a socket's first frame. A browser can't read such a refusal from a
// socket, so it may ask without an upgrade: 426 means that it would be let in.
func (a *API) connect(c *call) error {
	f, spectator, err := c.admit()
	if err != nil {
		return err
	}
	s := &socket{api: a, guest: c.guest.ID, address: c.address(), role: "player"}
	if spectator {
		s.role = "spectator"
	}
	if err := a.sockets.reserve(s); err != nil {
		return err
	}
	if !strings.EqualFold(c.Header.Get("Upgrade"), "websocket") {
		a.sockets.release(s)
		c.w.Header().Set("Upgrade", "websocket")
		return c.json(http.StatusUpgradeRequired, protocol.Failure{Error: protocol.BadRequest.Errorf("This address is for a WebSocket.")})
	}

	w := &hijacker{ResponseWriter: c.w, limits: &a.Limits, poller: a.sockets.poller}
	// The origin was checked in admit, which knows the public URL.
	if s.ws, err = websocket.Accept(w, c.Request, &websocket.AcceptOptions{InsecureSkipVerify: true}); err != nil {
		a.sockets.release(s)
		return nil //nolint:nilerr // Accept has answered.
	}
	s.open(w.conn)
	if spectator {
		s.peer, err = a.Hub.Spectate(c.Context(), f.Code, f.at.ByWatchCode, c.person(), s)
	} else {
		s.peer, err = a.Hub.Join(c.Context(), f.Code, c.person(), s)
	}
	if err != nil {
		refusal := hub.Refusal(err)
		s.Send(protocol.Encode(refusal))
		s.Close(hub.CloseCode(refusal), string(refusal.Code))
	}
	// Returning frees the HTTP server's buffers and this grown stack.
	go s.Resume()
	return nil
}

func (c *call) admit() (f found, spectator bool, err error) {
	role := c.URL.Query().Get("role")
	if spectator = role == "spectator"; !spectator && role != "" && role != "player" {
		return f, false, protocol.BadRequest.Errorf("The role is player or spectator, not %.40q.", role)
	}
	if err := c.checkOrigin(); err != nil {
		return f, false, err
	}
	if err := c.identify(); err != nil && (!spectator || !errors.Is(err, player.ErrUnknown)) {
		return f, false, err
	}
	if f, err = c.find(c.PathValue("code")); err != nil {
		return f, false, err
	}
	switch {
	case spectator:
		err = c.api.Hub.AdmitsSpectator(f.Code)
	case f.at.ByWatchCode:
		err = protocol.Forbidden.Errorf("That link is for watching, and gives no seat.")
	default:
		err = cmp.Or(f.Admits(c.guest.ID), c.api.rates.commands.spend(c.guest.ID))
	}
	return f, spectator, err
}
