package api

import (
	"errors"
	"net/http"

	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/refusal"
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
	if err = c.refusalOf(room, seat); err != nil && refusal.In(err) == nil {
		return err
	}
	return c.json(http.StatusOK, protocol.Admission{Refusal: refusal.In(err)})
}

// refusalOf is seatRefusal, with what only a night's group knows.
func (c *call) refusalOf(room lobby.Room, seat string) error {
	if err := seatRefusal(room, seat); err != nil {
		return err
	}
	return c.membersRefusal(room, seat)
}

// seatRefusal returns why a guest, or with no id a newcomer, can't take a seat, or nil.
func seatRefusal(room lobby.Room, guest string) error {
	if room.ByWatchCode {
		return protocol.Forbidden.Errorf("That link is for watching, and gives no seat.")
	}
	return room.Admits(guest)
}
