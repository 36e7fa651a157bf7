package api

import (
	"cmp"
	"errors"
	"net/http"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/socket"
	"fortyrace/server/protocol"
)

// connect opens a WebSocket to a room. It makes every refusal that it can before the upgrade, so that
// a socket's first frame is a welcome. A browser's WebSocket hides such a refusal from the page, which
// may therefore ask again without an upgrade: the status 426 means that it would be let in.
func (a *API) connect(c *call) error {
	f, spectator, err := c.roomAndRole()
	if err != nil {
		return err
	}
	person := c.person()
	if spectator {
		err = a.Hub.AdmitsSpectator(f.Code)
	} else if person.ID, err = c.seatID(f); err == nil {
		err = cmp.Or(c.refusalOf(f, person.ID), a.rates.commands.Spend(c.guest.ID))
	}
	if err != nil {
		return err
	}
	err = a.sockets.Serve(c.w, c.Request, socket.Caller{
		Person: person, Guest: c.guest.ID, Device: c.device, Address: c.address(), Room: f.Code, Spectator: spectator, ByWatchCode: f.ByWatchCode,
	})
	if errors.Is(err, socket.ErrNoUpgrade) {
		c.w.Header().Set("Upgrade", "websocket")
		return c.json(http.StatusUpgradeRequired, protocol.Failure{Error: protocol.BadRequest.Errorf("This address is for a WebSocket.")})
	}
	return err
}

// roomAndRole identifies the caller, and finds the room and the role that they ask for. A spectator needs no token.
func (c *call) roomAndRole() (f lobby.Room, spectator bool, err error) {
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
	f, err = c.findRoom(c.PathValue("code"))
	return f, spectator, err
}
