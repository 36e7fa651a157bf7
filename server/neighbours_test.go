package server

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// longRace has some guests each play more than race.ManyMoves and resign. It returns them, and the room's code.
func longRace(n *node, players int) (guests []visitor, code string) {
	var tabs []*tab
	for i := range players {
		guests = append(guests, n.guest(fmt.Sprint("Player ", i)))
		if i == 0 {
			code = guests[0].create(protocol.Choices{Seed: new("83")}).Code
		}
		tabs = append(tabs, guests[i].join(code))
	}
	startRace(tabs...)
	for _, b := range tabs {
		for moves := 0; moves < race.ManyMoves; moves += 200 {
			b.play(strings.Repeat("t2-f undo ", 100))
		}
		b.play("t2-f")
		b.send(protocol.Resign{})
	}
	tabs[0].phase(protocol.Finished)
	return guests, code
}

func TestManyReadsOfALongReplayAtOnceAreEachWhole(t *testing.T) {
	eachStore(t, func(t *testing.T, s *site) {
		n := s.start()
		guests, code := longRace(n, 3)
		path := "/api/rooms/" + code + "/races/1/replay"
		check := func(v visitor) error {
			var replay protocol.Replay
			if err := v.Call(t.Context(), http.MethodGet, path, nil, &replay); err != nil {
				return err
			}
			for i, game := range replay.Games {
				last := game.Turns[len(game.Turns)-1]
				if game.Player != replay.Room.Standings[i].Player || len(game.Turns) != 11 || len(game.Turns[0].Moves) != 200 || last.Home != 1 {
					t.Errorf("game %d is %s's, with %d turns that end in %+v", i, game.Player, len(game.Turns), last)
				}
			}
			if len(replay.Games) != 3 || len(replay.Layout.Stock) != 64 {
				t.Errorf("the replay has %d games, and a stock of %d", len(replay.Games), len(replay.Layout.Stock))
			}
			return nil
		}
		var reading sync.WaitGroup
		for range 30 {
			reading.Go(func() {
				if err := check(n.anyone()); err != nil {
					t.Errorf("one of many reads got %v", err)
				}
			})
		}
		if err := check(guests[0]); err != nil {
			t.Errorf("a guest at the same address got %v", err)
		}
		reading.Wait()
	})
}

func TestCarryingOnALongGameCountsAsSeveralRooms(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(limit("rooms-per-player", 6))
	guests, code := longRace(n, 2)
	carryOn := protocol.NewRoom{CarryOn: &protocol.Run{Code: code, Race: 1}}
	bob := guests[1]
	for range 2 {
		room := call[protocol.Room](bob, http.MethodPost, "/api/rooms", carryOn)
		history := bob.join(room.Code).Welcome.History
		if len(history) != 11 || !slices.Equal(history[10].Moves, []string{"t2-f"}) {
			t.Fatalf("the game came with %d turns", len(history))
		}
	}
	wantRefusal(t, bob.Call(t.Context(), http.MethodPost, "/api/rooms", carryOn, nil), protocol.RateLimited)
	call[protocol.Room](guests[0], http.MethodPost, "/api/rooms", carryOn)
}

func TestABackgroundJobThatPanicsStartsAgain(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		starts := 0
		stop := background(t.Context(), slog.New(slog.DiscardHandler), func(context.Context) {
			if starts++; starts < 3 {
				panic("a bug")
			}
		})
		time.Sleep(time.Minute)
		if stop(); starts != 3 {
			t.Errorf("a job that panics twice and then ends was started %d times", starts)
		}
	})
}
