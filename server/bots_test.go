package server

import (
	"net/http"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/engine/solver"
	"fortyrace/server/protocol"
)

func botsOf(room protocol.Room) (bots []protocol.Difficulty) {
	for _, p := range room.Players {
		if p.Bot != "" {
			bots = append(bots, p.Bot)
		}
	}
	return bots
}

func TestRacingABotStartsAtOnceAgainstOneOfThePlayersLevel(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		ann := s.start().guest("Ann")
		raceBot := func(want protocol.Difficulty) {
			t.Helper()
			room := call[protocol.Room](ann, http.MethodPost, "/api/rooms", protocol.NewRoom{RaceBot: true})
			if room.Phase != protocol.Countdown || !slices.Equal(botsOf(room), []protocol.Difficulty{want}) {
				t.Fatalf("the room is %+v, want a countdown against the %s bot", room, want)
			}
		}
		raceBot(protocol.Easy)
		won := wonGame(t, "forty-and-eight")
		for range 2 {
			b := ann.join(ann.create(protocol.Choices{Seed: new(won.Seed.String()), Seats: new(1)}).Code)
			startRace(b)
			b.playUntil(won.Moves, b.room.Goal)
		}
		eventually(t, "both games are in the history", func() bool {
			return len(call[protocol.Games](ann, http.MethodGet, "/api/me/games", nil).Games) == 2
		})
		raceBot(protocol.Hard)
		wantRefusal(t, ann.failing(http.MethodPost, "/api/rooms", protocol.NewRoom{RaceBot: true, Choices: protocol.Choices{Seats: new(1)}}), protocol.BadRequest)
	})
}

func TestAQuickMatchGetsItsBotsThoughItsServerHasGone(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := call[protocol.Room](ann, http.MethodPost, "/api/match", protocol.MatchChoice{Bots: true}).Code
		ann.join(code)
		n.stop()

		ann = ann.at(s.start())
		b := ann.join(code)
		s.advance(11 * time.Second)
		b.send(protocol.Ready{Ready: true}) // The room's own timer knows nothing of the jump.
		if room := b.phase(protocol.Countdown); len(botsOf(room)) != 2 {
			t.Fatalf("the players are %+v", room.Players)
		}
	})
}

func TestTheDailyShowsWhatTheBotsReachedButNeverAsEntries(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		s.setClock("2028-02-29 12:00:00")
		nodes := s.startSome(2)
		nodes[0].plantDaily(t, "2028-02-29")
		var day protocol.Daily
		for _, n := range nodes {
			eventually(t, "the bots have played", func() bool { day = n.anyone().daily(""); return day.BotMarks != nil })
		}
		if len(day.BotMarks) != 3 || day.Entries != 0 || len(day.Leaderboard) != 0 || day.Seed != "" {
			t.Fatalf("the day is %+v", day)
		}
		game := must(engine.NewGame(day.Rules, engine.Deal(day.Rules, wonGame(t, "forty-and-eight").Seed)))(t)
		want, moves := protocol.BotMark{Bot: protocol.Medium}, int64(0)
		for plan := []engine.Move{}; plan != nil; plan = solver.Plan(t.Context(), game.Position(), game.Seen(), solver.Medium) {
			for _, move := range plan {
				if moves++; game.Play(move) == nil && game.Home() > want.Home {
					want.Home, want.ElapsedMs = game.Home(), moves*2200
				}
			}
		}
		if day.BotMarks[1] != want || want.Home == 0 {
			t.Errorf("the marks are %+v, want %+v in the middle", day.BotMarks, want)
		}
	})
}
