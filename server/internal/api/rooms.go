package api

import (
	"cmp"
	"errors"
	"net/http"

	"fortyrace/engine"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// found is a race, and how the caller came by it.
type found struct {
	*race.State
	at lobby.Address
}

func (f found) viewer() race.Viewer { return race.Viewer{ByWatchCode: f.at.ByWatchCode} }

// find returns the current race of the room that a code names. Someone who has
// been guessing codes is told nothing more, except of rooms that they are in.
func (c *call) find(code string) (f found, err error) {
	a := c.api
	guessing := cmp.Or(a.rates.addressCodes.Check(c.address()), a.rates.playerCodes.Check(player.Claimed(c.token())))
	if guessing != nil && c.identify() != nil {
		return f, guessing
	}
	if f.at, err = a.Lobby.Find(c.Context(), code); err == nil {
		f.State, err = a.Hub.Room(c.Context(), f.at.Code)
	}
	if errors.Is(err, race.ErrNoRoom) {
		// A player's own limit comes first, so that one guesser doesn't use up a whole network's.
		if c.identify() == nil {
			if refusal := a.rates.playerCodes.Spend(c.guest.ID); refusal != nil {
				return f, refusal
			}
		}
		return f, cmp.Or(a.rates.addressCodes.Spend(c.address()), err)
	} else if err != nil {
		return f, err
	}
	if guessing != nil && f.Member(c.guest.ID) == nil {
		return found{}, guessing
	}
	return f, nil
}

func (a *API) view(f found) protocol.Room {
	room := f.View(f.viewer(), a.Clock.Now())
	room.Spectators = a.Hub.Spectators(f.Code)
	return room
}

func (c *call) person() race.Person { return race.Person{ID: c.guest.ID, Name: c.guest.Name} }

func (c *call) spendRoom() error {
	if err := c.api.rates.playerRooms.Spend(c.guest.ID); err != nil {
		return err
	}
	return c.api.rates.addressRooms.Spend(c.address())
}

func (a *API) room(c *call) error {
	f, err := c.find(c.PathValue("code"))
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, a.view(f))
}

func (a *API) createRoom(c *call) error {
	var body protocol.NewRoom
	if err := c.read(&body); err != nil {
		return err
	}
	open, err := c.opening(body)
	if err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	open.Host = c.person()
	s, err := a.Lobby.Create(c.Context(), open)
	if err != nil {
		return err
	}
	c.w.Header().Set("Location", "/api/rooms/"+s.Code)
	return c.json(http.StatusCreated, a.view(found{State: s}))
}

func (c *call) opening(body protocol.NewRoom) (race.Open, error) {
	run := cmp.Or(body.Ghost, body.CarryOn)
	if run == nil {
		setup, err := race.NewSetup(body.Choices)
		return race.Open{Setup: setup}, err
	}
	if body.Choices != (protocol.Choices{}) || body.Ghost != nil && body.CarryOn != nil {
		return race.Open{}, protocol.BadRequest.Errorf("A ghost or a game to carry on brings its own settings, so send it alone.")
	}
	f, err := c.findRace(run.Code, run.Race)
	if err != nil {
		return race.Open{}, err
	}
	if body.Ghost != nil {
		return f.Ghost(run.Player, c.api.Clock.Now())
	}
	return f.CarryOn(c.guest.ID, c.api.Clock.Now())
}

// readVariant reads a body that chooses one of the named variants.
func (c *call) readVariant() (engine.Variant, error) {
	var body protocol.VariantChoice
	if err := c.read(&body); err != nil {
		return engine.Variant{}, err
	}
	variant, err := engine.ParseVariant(body.Variant, nil)
	if err != nil {
		return variant, protocol.BadRequest.Errorf("%v", err)
	}
	return variant, nil
}

func (a *API) match(c *call) error {
	variant, err := c.readVariant()
	if err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	s, err := a.Lobby.Match(c.Context(), variant, c.person())
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, a.view(found{State: s}))
}

func (a *API) publicRooms(c *call) error {
	states, err := a.Lobby.PublicRooms(c.Context())
	list := protocol.RoomList{Rooms: make([]protocol.Room, len(states))}
	for i, s := range states {
		list.Rooms[i] = a.view(found{State: s})
	}
	return c.answer(list, err)
}
