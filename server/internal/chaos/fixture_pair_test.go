//go:build unix

package chaos

import (
	"net/http"

	"fortyrace/engine"
	"fortyrace/server/client"
	"fortyrace/server/internal/store/redistest"
	"fortyrace/server/protocol"
)

// playAsPair plays the games that every fixture has: a race, a daily and its practice, and the daily carried on.
func (s *story) playAsPair() [2]*client.Client {
	t, f, line := s.t, &s.facts, s.won.Moves
	race := startRace(t, s.process)
	race.finish()
	ctx, c := race.ctx, race.clients[0]
	f.Guests = [2]protocol.Guest{c.Guest, race.clients[1].Guest}
	f.Finished, f.Standings, f.Record = race.code, race.seats[0].Room.Standings, wonGames()[0].String()

	open := func(path string, body any) (room protocol.Room) {
		must(0, c.Call(ctx, http.MethodPost, path, body, &room))
		return room
	}
	giveUpAfter := func(room protocol.Room, moves []engine.Move) protocol.Standing {
		seat := must(c.Sit(ctx, room.Code))
		defer seat.Close()
		must(seat.Deal(ctx))
		for _, move := range moves {
			must(seat.Play(ctx, move))
		}
		return must(seat.Finish(ctx))[0]
	}
	attempt := open("/api/daily/attempts", struct{}{})
	standing := giveUpAfter(attempt, line[:len(line)/2])
	f.Date, f.DailyHome, f.DailyElapsedMs = attempt.Daily, standing.Home, standing.ElapsedMs
	redistest.Await(t, "the leaderboard", func() bool { return len(leaderboard(t, c, f.Date)) > 0 })
	giveUpAfter(open("/api/daily/practice", protocol.DayChoice{Date: f.Date}), line[:10]) // It has the attempt as a ghost.
	redistest.Await(t, "the list of games", func() bool { f.Games = games(t, c); return len(f.Games) == 3 })
	for _, g := range f.Games {
		f.Results = append(f.Results, resultOf(t, c, g))
	}
	f.CarriedOn = open("/api/rooms", protocol.NewRoom{CarryOn: &protocol.Run{Code: attempt.Code, Race: 1}}).Code
	f.Opening = turns(t, c, f.CarriedOn)
	return race.clients
}
