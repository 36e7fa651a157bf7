package hub

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// bigRace starts a race of players named "0", "1" and so on, beside ann.
func (s *server) bigRace(players int) (ann *client, others []*client) {
	s.open(roomCode, protocol.Choices{Seed: new("83"), Seats: new(100)})
	ann = s.join(roomCode, "ann")
	for i := range players {
		others = append(others, s.join(roomCode, fmt.Sprint(i)))
	}
	ann.send(protocol.Start{})
	pass(time.Second)
	return ann, others
}

func (s *server) crowd(size int, watch protocol.Watch) (crowd []*client) {
	for range size {
		c := s.spectate(roomCode)
		c.send(watch)
		crowd = append(crowd, c)
	}
	pass(time.Second)
	for _, c := range crowd {
		c.take()
	}
	return crowd
}

// hookedSocket calls a function before each write of several frames.
type hookedSocket struct {
	*client
	before func()
}

func (s hookedSocket) SendAll(frames [][]byte) {
	s.before()
	s.client.SendAll(frames)
}

func (s *server) spectateWith(before func(*client)) *client {
	c := &client{w: s.w}
	var err error
	c.peer, err = s.Spectate(s.w.Context(), roomCode, false, race.Person{}, hookedSocket{c, func() { before(c) }})
	s.w.must(err)
	return c
}

func owners(boards []protocol.Watched) string {
	var ids []string
	for _, b := range boards {
		ids = append(ids, b.Player)
	}
	return strings.Join(ids, " ")
}

func TestACrowdThatTakesLongKeepsNeitherItsPlayersNorAnotherRoomWaiting(t *testing.T) {
	for name, spectators := range map[string]int{"many spectators": fewSpectators, "one who follows many boards": 0} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				s := w.serve()
				ann, others := s.bigRace(fewBoards)
				bystander, _ := s.race("OTHER")
				fan := s.spectate("OTHER")
				fan.send(protocol.Watch{Player: "ann"})
				gates := make(chan chan struct{}, 1)
				slow := s.spectateWith(func(*client) {
					select {
					case gate := <-gates:
						<-gate
					default:
					}
				})
				slow.send(protocol.Watch{All: true})
				crowd := append(s.crowd(spectators, protocol.Watch{All: true}), slow)
				for _, c := range []*client{fan, others[0], slow} {
					c.take()
				}

				release := make(chan struct{})
				gates <- release
				ann.move(1, "t2-f")
				bystander.move(1, "t2-f")
				pass(fanOutDelay)
				same(w, "boards sent in the other room", owners(heard[protocol.Watched](fan)), "ann")
				same(w, "a rival's news", last[protocol.Progress](others[0]).Players[0].Home, 1)
				same(w, "boards sent to the slow socket", owners(heard[protocol.Watched](slow)), "")

				close(release)
				pass(time.Second)
				for _, c := range crowd {
					same(w, "boards sent to the crowd", owners(heard[protocol.Watched](c)), "ann")
				}
			})
		})
	}
}

func TestASlowReaderGetsEveryBoardInTurnAndLittleAtOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.bigRace(99)
		slow := s.spectateWith(func(c *client) { c.setBacklogged(true) })
		slow.send(protocol.Watch{All: true})
		latest := map[string]protocol.Watched{}
		for round := range 12 {
			boards := heard[protocol.Watched](slow)
			if len(boards) == 0 || len(boards) > 40 {
				t.Fatalf("round %d queued %d boards", round, len(boards))
			}
			for _, b := range boards {
				latest[b.Player] = b
			}
			ann.move(round+1, "draw")
			slow.setBacklogged(false)
			pass(time.Second)
		}
		same(w, "boards seen", len(latest), 100)
		same(w, "the stock on ann's board", last[protocol.Watched](slow).Board.Stock, 64-12)
	})
}

func TestACrowdHearsEachLineOnceAndInOrderButNoStaleReaction(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.raceAgainst(s, roomCode, protocol.Choices{SpectatorChat: new(true)})
		crowd := s.crowd(2*fewSpectators, protocol.Watch{})
		crowd[0].setBacklogged(true)
		ann.send(protocol.Say{Text: "a"})
		bob.send(protocol.React{Emoji: "🔥"})
		same(w, "a player, at once", talkRead(bob), "a🔥")
		late := s.spectate(roomCode)
		bob.send(protocol.Say{Text: "b"})
		pass(5 * time.Second)
		crowd[0].setBacklogged(false)
		pass(time.Second)
		same(w, "a spectator", talkRead(crowd[1]), "a🔥b")
		same(w, "a newcomer", talkRead(late), "ab")
		same(w, "a slow reader", talkRead(crowd[0]), "ab")
	})
}

func TestAPanicWhileShowingARoomCostsOnlyThatRoom(t *testing.T) {
	for name, spectators := range map[string]int{"showing a room": 0, "showing a room to its crowd": fewSpectators} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				s := w.serve()
				ann, bob := s.race(roomCode)
				bystander, _ := s.race("OTHER")
				s.crowd(spectators, protocol.Watch{})
				socket := &faultySocket{}
				fan, err := s.Spectate(w.Context(), roomCode, false, race.Person{}, socket)
				w.must(err)
				fan.Handle(protocol.Watch{All: true})
				pass(time.Second)
				socket.armed.Store(true)
				ann.move(1, "t2-f")
				pass(time.Second)
				same(w, "close code", bob.closed(), protocol.CloseComeBack)
				w.wantLogged("a panic while " + name + `"`)
				s.wantUnharmed(bystander)
			})
		})
	}
}
