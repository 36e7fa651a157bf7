package api

import (
	"errors"
	"net/http"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/protocol"
)

// admission says whether the caller would get a seat. It needs no token, so a page can ask before it makes a guest.
func (a *API) admission(c *call) error {
	if err := c.identify(); err != nil && !errors.Is(err, player.ErrUnknown) {
		return err
	}
	room, err := c.findRoom(c.PathValue("code"))
	if err != nil {
		return err
	}
	seat, err := c.seatID(room)
	if err != nil {
		return err
	}
	var admission protocol.Admission
	if err := seatRefusal(room, seat); err != nil {
		admission.Refusal = new(hub.Refusal(err))
	}
	return c.json(http.StatusOK, admission)
}

// seatRefusal returns why a guest, or with no id a newcomer, can't take a seat, or nil.
func seatRefusal(room lobby.Room, guest string) error {
	if room.ByWatchCode {
		return protocol.Forbidden.Errorf("That link is for watching, and gives no seat.")
	}
	return room.Admits(guest)
}
