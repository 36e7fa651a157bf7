package hub

import (
	"testing"
	"time"

	"fortyrace/server/protocol"
)

const leaseTime = lease * time.Millisecond

func (w *world) online(player string) bool { return w.stored(firstLog).Member(player).Online }

func TestARoomLeavesMemoryOnceItIsIdleAndComesBackWhole(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		ann.move(1, "draw")
		ann.leave()
		pass(time.Minute)
		same(w, "in memory with a socket open", s.holds(roomCode), true)
		bob.leave()
		pass(idleRoom * time.Millisecond / 2)
		same(w, "in memory soon after", s.holds(roomCode), true)
		pass(idleRoom * time.Millisecond)
		same(w, "in memory when idle", s.holds(roomCode), false)
		same(w, "the welcome's seq", *last[protocol.Welcome](s.join(roomCode, "ann")).Seq, 1)
	})
}

func TestADeadServersPlayersGoOfflineWhenItsLeaseRunsOut(t *testing.T) {
	inWorld(t, func(w *world) {
		there := w.serve()
		w.serve().raceAgainst(there, roomCode, protocol.Choices{})
		pass(time.Minute)
		there.Close()
		pass(leaseTime - heartbeatPeriod)
		same(w, "online within the lease", w.online("bob"), true)
		pass(2 * heartbeatPeriod)
		same(w, "online after it", w.online("bob"), false)
		same(w, "the living server's player", w.online("ann"), true)
	})
}

func TestAServerThatWasTakenForDeadPutsItsPlayersBackOnline(t *testing.T) {
	inWorld(t, func(w *world) {
		there := w.serve()
		_, bob := w.serve().raceAgainst(there, roomCode, protocol.Choices{})
		release := there.hold("")
		pass(2 * leaseTime)
		same(w, "online while its server is cut off", w.online("bob"), false)
		release()
		pass(2 * heartbeatPeriod)
		same(w, "online afterwards", w.online("bob"), true)
		same(w, "close code", bob.closed(), 0)
	})
}

func TestPlayersWhoWereSentAwayAndStayAwayGoOffline(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		_, bob := s.race(roomCode)
		mend := s.fail("", errAway)
		pass(2 * heartbeatPeriod)
		same(w, "close code while the store is away", bob.closed(), protocol.CloseComeBack)
		pass(time.Minute)
		mend()
		pass(3 * heartbeatPeriod)
		same(w, "online", w.online("bob"), false)
	})
}

func TestSpectatorsAreCountedAcrossServersUntilTheirServerDies(t *testing.T) {
	inWorld(t, func(w *world) {
		here, there := w.serve(), w.serve()
		here.race(roomCode)
		here.spectate(roomCode)
		there.spectate(roomCode)
		pass(2 * heartbeatPeriod)
		same(w, "spectators", here.Spectators(roomCode), 2)
		there.Close()
		pass(audienceLease + 2*heartbeatPeriod)
		same(w, "spectators left", here.Spectators(roomCode), 1)
	})
}
