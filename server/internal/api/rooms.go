package api

import (
	"cmp"
	"errors"
	"net/http"
	"slices"

	"fortyrace/engine"
	"fortyrace/server/internal/archive"
	"fortyrace/server/internal/lobby"
	"fortyrace/server/internal/player"
	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// limitGuesses runs a lookup by code, and counts a wrong code against the caller. Someone who
// has been guessing is told nothing more, except of what the lookup says that they belong to.
func (c *call) limitGuesses(lookUp func() (belongs func(player string) bool, err error)) error {
	rates := c.api.rates
	guessing := cmp.Or(rates.addressCodes.Check(c.address()), rates.playerCodes.Check(player.Claimed(c.token())))
	if guessing != nil && c.identify() != nil {
		return guessing
	}
	switch belongs, err := lookUp(); {
	case errors.Is(err, race.ErrNoRoom):
		// A player's own limit comes first, so that one guesser doesn't use up a whole network's.
		if c.identify() == nil {
			if refusal := rates.playerCodes.Spend(c.guest.ID); refusal != nil {
				return refusal
			}
		}
		return cmp.Or(rates.addressCodes.Spend(c.address()), err)
	case errors.Is(err, archive.ErrNoResult):
		return cmp.Or(guessing, err) // Unlike a wrong code, this tells that the room exists.
	case err == nil && guessing != nil && !belongs(c.guest.ID):
		return guessing
	default:
		return err
	}
}

// findRoom returns the room that a code names.
func (c *call) findRoom(code string) (room lobby.Room, err error) {
	err = c.limitGuesses(func() (func(string) bool, error) {
		room, err = c.api.Lobby.Room(c.Context(), code)
		return func(player string) bool { return room.Member(player) != nil }, err
	})
	return room, err
}

func (a *API) view(room lobby.Room) protocol.Room {
	view := room.View(race.Viewer{ByWatchCode: room.ByWatchCode}, a.Clock.Now())
	view.Spectators = a.Hub.Spectators(room.Code)
	return view
}

func (c *call) person() race.Person {
	return race.Person{ID: c.guest.ID, Name: c.guest.Name, Program: c.guest.Program}
}

func (c *call) spendRoom() error { return c.api.Rooms.Spend(c.guest.ID, c.address()) }

func (a *API) room(c *call) error {
	f, err := c.findRoom(c.PathValue("code"))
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
	open, from, err := c.opening(body)
	if err != nil {
		return err
	}
	if err := c.spendRoom(); err != nil {
		return err
	}
	a.Rooms.Charge(c.guest.ID, c.address(), open.Weight()-1)
	open.Host = c.person()
	if body.RaceBot {
		open.Start = true
		if open.Bot, err = a.Lobby.Level(c.Context(), c.guest.ID); err != nil {
			return err
		}
	}
	if body.CarryOn != nil && from.Challenge.ID != "" {
		if err := a.Challenges.MayCarryOn(c.Context(), from, c.guest.ID); err != nil {
			return err
		}
	}
	var s *race.State
	if body.CarryOn != nil && from.Kind == result.Daily {
		s, err = a.Daily.CarryOn(c.Context(), from, open)
	} else {
		s, err = a.Lobby.Create(c.Context(), open)
	}
	if err != nil {
		return err
	}
	c.w.Header().Set("Location", "/api/rooms/"+s.Code)
	return c.json(http.StatusCreated, a.view(lobby.Room{State: s}))
}

// opening returns the room that a body asks for, and the race that its ghost or its first moves are from.
func (c *call) opening(body protocol.NewRoom) (open race.Open, from *result.Result, err error) {
	run := cmp.Or(body.Ghost, body.CarryOn)
	if at := body.PlayFrom; at != nil {
		if body != (protocol.NewRoom{PlayFrom: at}) {
			return race.Open{}, nil, protocol.BadRequest.Errorf("A point to play from brings its own settings, so send it alone.")
		}
		run = &protocol.Run{Code: at.Code, Race: at.Race, Player: at.Player}
	}
	if run == nil {
		setup, err := race.NewSetup(body.Choices)
		return race.Open{Setup: setup}, nil, err
	}
	if body.Choices != (protocol.Choices{}) || body.RaceBot || body.Ghost != nil && body.CarryOn != nil {
		return race.Open{}, nil, protocol.BadRequest.Errorf("A ghost or a game to carry on brings its own settings, so send it alone.")
	}
	players, again := []string{run.Player}, race.AgainstGhost
	if body.CarryOn != nil {
		if players, err = c.ownIDs(run.Player); err != nil {
			return race.Open{}, nil, err
		}
		again = race.CarryOn
	} else if body.PlayFrom != nil {
		again = func(r *result.Result, player string, now int64) (race.Open, error) {
			return race.PlayFrom(r, player, body.PlayFrom.After, now)
		}
	}
	f, err := c.findResult(run.Code, run.Race, func(id string) bool { return slices.Contains(players, id) })
	if err != nil {
		return race.Open{}, nil, err
	}
	player := players[max(0, slices.IndexFunc(players, func(id string) bool { return f.Result.Racer(id) != nil }))]
	err = c.withGame(f.Result, player, func() (err error) {
		if err := c.api.Rooms.Check(c.guest.ID, c.address()); err != nil {
			return err
		}
		open, err = again(f.Result, player, c.api.Clock.Now())
		return err
	})
	return open, f.Result, err
}

// readVariant reads a body that chooses one of the named variants.
func (c *call) readVariant() (engine.Variant, error) {
	var body protocol.VariantChoice
	if err := c.read(&body); err != nil {
		return engine.Variant{}, err
	}
	variant, err := engine.ParseVariant(body.Variant, nil)
	if err != nil {
		return variant, race.BadChoice(err)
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
	var body protocol.MatchChoice
	if err := c.read(&body); err != nil {
		return err
	}
	setup := race.PublicSetup(variant)
	if body.StartHome != 0 {
		if setup, err = race.PublicEndgame(variant, body.StartHome); err != nil {
			return err
		}
	}
	hold := race.Hold{Person: c.person()}
	if body.Bots {
		if hold.Bots, err = a.Lobby.Level(c.Context(), c.guest.ID); err != nil {
			return err
		}
	}
	s, err := a.Lobby.Match(c.Context(), setup, hold)
	if err != nil {
		return err
	}
	return c.json(http.StatusOK, a.view(lobby.Room{State: s}))
}

func (a *API) publicRooms(c *call) error {
	states, err := a.Lobby.PublicRooms(c.Context())
	list := protocol.RoomList{Rooms: make([]protocol.Room, len(states))}
	for i, s := range states {
		list.Rooms[i] = a.view(lobby.Room{State: s})
	}
	return c.answer(list, err)
}
