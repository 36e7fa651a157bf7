package hub

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// faultySocket panics in each call once it is armed.
type faultySocket struct{ armed atomic.Bool }

func (s *faultySocket) Send([]byte)       { s.trip() }
func (s *faultySocket) SendAll([][]byte)  { s.trip() }
func (s *faultySocket) Close(int, string) { s.trip() }
func (s *faultySocket) Backlogged() bool  { return false }

func (s *faultySocket) trip() {
	if s.armed.Load() {
		panic("a bug in a socket")
	}
}

// corrupt gives a room a state on which nearly every question panics.
func corrupt(r *room) {
	r.mu.Lock()
	defer r.mu.Unlock()
	s := *r.stored.state
	s.Members = []*race.Member{nil}
	r.stored.state = &s
}

// wantUnharmed checks that a bystander's room still plays, and that roomCode can be played afresh.
func (s *server) wantUnharmed(bystander *client) {
	s.w.Helper()
	bystander.move(1, "t2-f")
	pass(time.Second)
	same(s.w, "a bystander's replies", replies(bystander), "ack 1")
	bob := s.join(roomCode, "bob")
	bob.move(1, "t2-f")
	same(s.w, "replies after coming back", replies(bob), "ack 1")
}

func TestAPanicInADecisionCostsOnlyItsRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		bystander, _ := s.race("OTHER")
		corrupt(ann.peer.room)
		_, err := s.Room(w.Context(), roomCode)
		same(w, "the caller's refusal", Refusal(err).Code, protocol.RoomDamaged)
		same(w, "close code", bob.closed(), protocol.CloseRefused)
		w.wantLogged("a panic while deciding")
		s.wantUnharmed(bystander)
	})
}

func TestAPanicInAReplyCostsOnlyItsRoomAndLeavesNoLockHeld(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		_, bob := s.race(roomCode)
		bystander, rival := s.race("OTHER")
		socket := &faultySocket{}
		ann, err := s.Join(w.Context(), roomCode, person("ann"), socket)
		w.must(err)
		pass(time.Second)

		// One batch has a caller who has given up, the reply that panics, a caller after it, and another room.
		release := s.hold("Append")
		rival.move(1, "draw")
		impatient, cancel := context.WithTimeout(w.Context(), time.Millisecond)
		defer cancel()
		_, _ = s.Room(impatient, roomCode) // It only leaves its request behind.
		socket.armed.Store(true)
		ann.Handle(protocol.Move{Seq: 1, Moves: []string{"draw"}})
		rival.move(2, "draw")
		go release()
		_, _ = s.Room(w.Context(), roomCode) // Any answer will do.
		pass(0)

		same(w, "the rest of the batch", replies(rival), "ack 1, ack 2")
		same(w, "close code", bob.closed(), protocol.CloseComeBack)
		same(w, "whether the peer's lock is free", ann.mu.TryLock(), true)
		same(w, "stored messages", w.stored(firstLog).Member("ann").Seq, 1)
		w.wantLogged("a bug in a socket")
		s.wantUnharmed(bystander)
	})
}

func TestAPanicInTheStoreCostsOnlyItsBatch(t *testing.T) {
	inWorld(t, func(w *world) {
		s, _ := w.serveSharded()
		ann, _ := s.race(roomCode)
		bystander, _ := s.race("OTHER")
		mend := s.on("Append", func(context.Context, string, []string, func() error) error { panic("a bug in the store") })
		ann.move(1, "draw")
		mend()
		same(w, "close code", ann.closed(), protocol.CloseComeBack)
		w.wantLogged("a bug in the store")
		s.wantUnharmed(bystander)
	})
}

func TestAPanicInTheHeartbeatCostsOnlyItsRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.race(roomCode)
		bystander, _ := s.race("OTHER")
		corrupt(ann.peer.room)
		pass(heartbeatPeriod)
		same(w, "close code", ann.closed(), protocol.CloseComeBack)
		w.wantLogged("a panic while")
		s.wantUnharmed(bystander)
	})
}

func TestAPanicWhileEvictingARoomLeavesTheHubUnlocked(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		bystander, _ := s.race("OTHER")
		ann.leave()
		bob.leave()
		corrupt(ann.peer.room)
		s.mu.Lock()
		ann.peer.room.usedAt = 0 // As if it had been loaded only because it fell due.
		s.mu.Unlock()
		s.heartbeat()
		w.wantLogged("evictIfIdle")
		s.wantUnharmed(bystander)
	})
}

func TestAPanicAtADeadlineCostsOnlyItsRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		bystander, _ := s.race("OTHER")
		s.open(roomCode, protocol.Choices{Seed: new("83"), CountdownSeconds: new(1)})
		bob, socket := s.join(roomCode, "bob"), &faultySocket{}
		ann, err := s.Join(w.Context(), roomCode, person("ann"), socket)
		w.must(err)
		ann.Handle(protocol.Start{})
		pass(time.Second / 2)
		socket.armed.Store(true)
		pass(time.Second)
		same(w, "close code", bob.closed(), protocol.CloseComeBack)
		w.wantLogged("a bug in a socket")
		s.wantUnharmed(bystander)
	})
}

func TestAPanicInAPeriodicCallToTheStoreCostsOneRound(t *testing.T) {
	inWorld(t, func(w *world) {
		there := w.serve()
		w.serve().raceAgainst(there, roomCode, protocol.Choices{})
		mend := there.on("Rank", func(context.Context, string, []string, func() error) error { panic("a bug in the store") })
		pass(heartbeatPeriod)
		mend()
		pass(2 * leaseTime)
		w.wantLogged("a bug in the store")
		same(w, "online", w.online("bob"), true)
	})
}
