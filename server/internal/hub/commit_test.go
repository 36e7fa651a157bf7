package hub

import (
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// replies takes a client's events, and describes those that answer moves.
func replies(c *client) string {
	var said []string
	for _, event := range c.take() {
		switch e := event.(type) {
		case protocol.Ack:
			said = append(said, fmt.Sprint("ack ", e.Seq))
		case protocol.Reject:
			said = append(said, fmt.Sprint(e.Code, " ", e.Seq))
		}
	}
	return strings.Join(said, ", ")
}

func TestNothingIsToldBeforeTheStoreHasConfirmedIt(t *testing.T) {
	for name, delay := range map[string]func(*link, string) func(){"a late write": (*link).hold, "a late answer": (*link).holdReplies} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				s := w.serve()
				ann, bob := s.race(roomCode)
				watcher := s.spectate(roomCode)
				pass(time.Second)
				release := delay(s.link, "Append")
				for _, c := range []*client{ann, bob, watcher} {
					c.take()
				}
				ann.move(1, "t2-f")
				pass(time.Second)
				same(w, "events before the store's answer", len(ann.take())+len(bob.take())+len(watcher.take()), 0)
				watcher.send(protocol.Watch{Player: "ann"})
				same(w, "cards in the watched board's second pile", len(last[protocol.Watched](watcher).Board.Tableau[1]), 5)

				release()
				pass(time.Second)
				same(w, "replies", replies(ann), "ack 1")
				same(w, "progress", last[protocol.Progress](bob).Players[0], protocol.Count{ID: "ann", Home: 1, Best: 1, Place: 1})
			})
		})
	}
}

func TestRepliesKeepTheOrderOfTheirMessagesAndShareABatch(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.race(roomCode)
		before, release := s.appends(), s.hold("Append")
		ann.move(1, "draw")
		ann.move(2, "t1-t1")
		ann.peer.Refuse(protocol.Move{Seq: 2}, protocol.RateLimited.Errorf("Too fast."))
		ann.move(2, "draw")
		ann.move(1, "draw")
		ann.move(9, "draw")
		same(w, "replies before the store's answer", replies(ann), "")
		release()
		synctest.Wait()
		same(w, "replies", replies(ann), "ack 1, illegal-move 2, rate-limited 2, ack 2, ack 1, out-of-order 9")
		same(w, "batches", s.appends()-before, 2)
		same(w, "stored messages", w.stored(firstLog).Member("ann").Seq, 2)
	})
}

func TestAWriteThatIsBehindIsDecidedAgainAndAppliedOnce(t *testing.T) {
	inWorld(t, func(w *world) {
		here := w.serve()
		ann, bob := here.raceAgainst(w.serve(), roomCode, protocol.Choices{})
		here.deafen()
		bob.move(1, "t2-f")
		before := here.appends()
		ann.move(1, "t2-f")
		same(w, "batches", here.appends()-before, 2)
		acks := heard[protocol.Ack](ann)
		if len(acks) != 1 || len(acks[0].Players) != 2 {
			w.Errorf("want one ack with both counts, got %+v", acks)
		}
		same(w, "stored messages", w.stored(firstLog).Member("ann").Seq, 1)
	})
}

func TestAMoveDecidedOnAStaleStateIsRefusedOnTheLatest(t *testing.T) {
	inWorld(t, func(w *world) {
		there := w.serve()
		ann, bob := w.serve().raceAgainst(there, roomCode, protocol.Choices{})
		there.deafen()
		ann.send(protocol.End{})
		bob.move(1, "draw")
		same(w, "replies", replies(bob), "not-racing 1")
		same(w, "stored messages", w.stored(firstLog).Member("bob").Seq, 0)
	})
}

func TestARefusalDecidedOnAStaleStateIsNeverSent(t *testing.T) {
	inWorld(t, func(w *world) {
		here, there := w.serve(), w.serve()
		here.open(roomCode, protocol.Choices{Seed: new("83")})
		ann, bob := here.join(roomCode, "ann"), there.join(roomCode, "bob")
		there.deafen()
		ann.send(protocol.Start{})
		bob.move(1, "draw")
		same(w, "replies", replies(bob), "ack 1")
	})
}

func TestTroubleWithTheStoreSendsSocketsAwayAndAMoveSentAgainCountsOnce(t *testing.T) {
	for name, test := range map[string]struct {
		trouble func(*server) (mend func())
		stored  int
	}{
		"a failed write": {func(s *server) func() { return s.fail("Append", errAway) }, 1},
		"a lost reply":   {func(s *server) func() { return s.loseReplies("Append") }, 2},
		"a full store":   {func(s *server) func() { return s.fail("Append", store.ErrFull) }, 1},
		"a dropped write": {func(s *server) func() {
			s.db.edit(firstLog, func(l *storedLog) { l.records = l.records[:len(l.records)-1] })
			return func() {}
		}, 0},
		"a dropped write whose place was taken": {func(s *server) func() {
			s.db.edit(firstLog, func(l *storedLog) { l.records[len(l.records)-1].ID += 2 })
			return func() {}
		}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				s := w.serve()
				ann, bob := s.race(roomCode)
				ann.move(1, "draw")
				mend := test.trouble(s)
				ann.move(2, "draw")
				same(w, "replies", replies(ann), "ack 1")
				same(w, "the mover's close code", ann.closed(), protocol.CloseComeBack)
				same(w, "the rival's close code", bob.closed(), protocol.CloseComeBack)

				mend()
				ann = s.join(roomCode, "ann")
				same(w, "the welcome's seq", *last[protocol.Welcome](ann).Seq, test.stored)
				ann.move(1, "draw")
				ann.move(2, "draw")
				same(w, "replies after coming back", replies(ann), "ack 1, ack 2")
				same(w, "stored messages", w.stored(firstLog).Member("ann").Seq, 2)
			})
		})
	}
}

func TestOneRoomsDivergenceSparesTheRestOfItsBatch(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.race(roomCode)
		other, rival := s.race("OTHER")
		w.db.edit(firstLog, func(l *storedLog) { l.records = l.records[:1] })
		release := s.hold("Append")
		rival.move(1, "draw")
		ann.move(1, "draw")
		other.move(1, "draw")
		release()
		synctest.Wait()
		same(w, "the diverged room's close code", ann.closed(), protocol.CloseComeBack)
		same(w, "the other room's replies", replies(other), "ack 1")
	})
}

func TestAnAnswerThatComesAfterAnotherServersWriteStillStands(t *testing.T) {
	inWorld(t, func(w *world) {
		here := w.serve()
		ann, bob := here.raceAgainst(w.serve(), roomCode, protocol.Choices{})
		release := here.holdReplies("Append")
		ann.move(1, "draw")
		bob.move(1, "t2-f")
		release()
		synctest.Wait()
		same(w, "replies", replies(ann), "ack 1")
		same(w, "the rival's count that this server knows", here.loaded()[0].checkIfStale().Member("bob").Seq, 1)
	})
}

func TestAMoveAnsweredAfterItsRoomWasDroppedIsInTheNextWelcome(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.race(roomCode)
		release := s.holdReplies("Append")
		ann.move(1, "draw")
		s.loaded()[0].drop(errAway)
		back := make(chan *client)
		go func() {
			c := &client{w: w}
			c.peer, _ = s.Join(w.Context(), roomCode, person("ann"), c)
			back <- c
		}()
		synctest.Wait()
		release()
		same(w, "the welcome's seq", *last[protocol.Welcome](<-back).Seq, 1)
		same(w, "replies on the old socket", replies(ann), "")
	})
}

func TestTwoServersShowEachOthersMovesAndChat(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, bob := w.serve().raceAgainst(w.serve(), roomCode, protocol.Choices{})
		ann.move(1, "t2-f")
		pass(fanOutDelay)
		same(w, "progress", last[protocol.Progress](bob).Players[0].Home, 1)
		bob.send(protocol.Say{Text: "well played"})
		same(w, "chat", last[protocol.Chat](ann).Text, "well played")
	})
}

func TestALostHintIsMadeUpForByTheHeadCheck(t *testing.T) {
	inWorld(t, func(w *world) {
		there := w.serve()
		ann, bob := w.serve().raceAgainst(there, roomCode, protocol.Choices{})
		there.deafen()
		ann.move(1, "t2-f")
		pass(headCheck / 2)
		same(w, "early events", len(bob.take()), 0)
		pass(headCheck/2 + 2*heartbeatPeriod)
		same(w, "progress", last[protocol.Progress](bob).Players[0].Home, 1)
	})
}

func TestASeatTakenOnAnotherServerClosesTheOldSocket(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, _ := w.serve().race(roomCode)
		w.serve().join(roomCode, "ann")
		same(w, "close code", ann.closed(), protocol.CloseReplaced)
	})
}

func TestRematchesAskedForOnTwoServersMakeOneRace(t *testing.T) {
	inWorld(t, func(w *world) {
		here, there := w.serve(), w.serve()
		ann, bob := here.raceAgainst(there, roomCode, protocol.Choices{})
		ann.send(protocol.End{})
		releaseHere, releaseThere := here.hold("Append"), there.hold("Append")
		ann.send(protocol.Rematch{})
		bob.send(protocol.Rematch{})
		releaseHere()
		releaseThere()
		pass(time.Second)
		for _, c := range []*client{ann, bob} {
			room := last[protocol.RoomChanged](c).Room
			same(w, "race and phase", fmt.Sprint(room.Race, room.Phase), fmt.Sprint(2, protocol.Racing))
		}
		same(w, "records of a third race", len(w.db.log(logName(roomCode, 3)).records), 0)
	})
}

func TestASocketIsReadNoFurtherWhileTooManyOfItsMessagesAwaitTheStore(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		release := s.hold("Append")
		var read atomic.Int32
		go func() {
			for i := range 2 * maxPending {
				ann.peer.Handle(protocol.Move{Seq: i + 1, Moves: []string{"draw", "undo"}})
				read.Add(1)
			}
		}()
		synctest.Wait()
		same(w, "messages read", read.Load(), maxPending)
		same(w, "whether the rival is still read", bob.peer.HasRoom(), true)
		release()
		synctest.Wait()
		same(w, "acks", len(heard[protocol.Ack](ann)), 2*maxPending)
	})
}

func TestASlowReaderHoldsNobodyUpAndGetsOnlyTheLatestBoard(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.race(roomCode)
		slow, quick := s.spectate(roomCode), s.spectate(roomCode)
		for _, c := range []*client{slow, quick} {
			c.send(protocol.Watch{Player: "ann"})
			c.take()
		}
		slow.setBacklogged(true)
		for seq := 1; seq <= 5; seq++ {
			ann.move(seq, "draw")
			pass(time.Second)
		}
		boards := heard[protocol.Watched](quick)
		same(w, "the quick reader's boards", len(boards), 5)
		same(w, "the slow reader's events", len(slow.take()), 0)

		slow.setBacklogged(false)
		pass(time.Second)
		same(w, "what the slow reader got", fmt.Sprint(heard[protocol.Watched](slow)), fmt.Sprint(boards[4:]))
	})
}

// The bubble fails the test if any goroutine is left.
func TestCloseEndsEverythingThatWaitsForTheStore(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		s.hold("")
		go func() {
			for i := range 2 * maxPending {
				ann.peer.Handle(protocol.Move{Seq: i + 1, Moves: []string{"draw", "undo"}})
			}
		}()
		failures := make(chan error)
		for _, code := range []string{roomCode, "LOADING"} {
			go func() {
				_, err := s.Room(w.Context(), code)
				failures <- err
			}()
		}
		pass(2 * heartbeatPeriod)
		s.Close()
		for range 2 {
			same(w, "a caller's refusal", Refusal(<-failures).Code, protocol.Unavailable)
		}
		same(w, "close code", bob.closed(), protocol.CloseComeBack)
		same(w, "whether the player is logged as online", w.stored(firstLog).Member("bob").Online, true)
		if _, err := s.Room(w.Context(), roomCode); !errors.Is(err, errRestarting) {
			w.Errorf("after Close: %v", err)
		}
	})
}
