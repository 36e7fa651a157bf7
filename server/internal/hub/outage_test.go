package hub

import (
	"bytes"
	"context"
	"slices"
	"testing"
	"time"

	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

// longOutage is longer than the idle limit.
const longOutage = 185 * time.Second

var strictRace = protocol.Choices{Preset: new(protocol.Strict)}

func (w *world) outcome(player string) protocol.Outcome {
	return w.stored(firstLog).Member(player).Outcome
}

func (w *world) interruptions(log string) (n int) {
	for _, record := range w.db.log(log).records {
		n += bytes.Count(record.Data, []byte(" outage "))
	}
	return n
}

// wantRaceGoesOn has both come back to a strict race that had run for a minute before its outage. Only ann plays.
func (w *world) wantRaceGoesOn(here, there *server) {
	w.Helper()
	ann, _ := here.join(roomCode, "ann"), there.join(roomCode, "bob")
	ann.move(1, "t2-f")
	same(w, "the replies to a move made meanwhile", replies(ann), "ack 1")
	pass(110 * time.Second)
	same(w, "the idle player, with time left", w.outcome("bob"), "")
	pass(25 * time.Second)
	same(w, "the idle player, after three minutes within reach", w.outcome("bob"), protocol.Timeout)
	same(w, "the player who moved", w.outcome("ann"), "")
}

func TestTimeWithNoServerIsNotIdleness(t *testing.T) {
	for name, outages := range map[string][]time.Duration{
		"once": {longOutage}, "ending just before the limit": {119 * time.Second}, "for a day": {24 * time.Hour},
		"twice, and the room isn't loaded between": {50 * time.Second, longOutage},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				s := w.serve()
				s.raceAgainst(s, roomCode, strictRace)
				pass(time.Minute)
				for _, outage := range outages {
					s.Close()
					pass(outage)
					s = w.serve()
				}
				s.sweep()
				pass(time.Second)
				w.wantRaceGoesOn(w.serve(), s)
			})
		})
	}
}

func TestTimeWithNoStoreIsNotIdleness(t *testing.T) {
	for name, fault := range map[string]func(*server) func(){
		"it is away": func(s *server) func() { return s.fail("", errAway) },
		"it hangs":   func(s *server) func() { return s.hold("") },
		"it is full": func(s *server) func() {
			logs, ranks := s.fail("Append", store.ErrFull), s.fail("Rank", store.ErrFull)
			return func() { logs(); ranks() }
		},
	} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				here, there := w.serve().sweep(), w.serve().sweep()
				here.raceAgainst(there, roomCode, strictRace)
				pass(time.Minute)
				mendHere, mendThere := fault(here), fault(there)
				pass(longOutage)
				mendHere()
				mendThere()
				w.wantRaceGoesOn(here, there)
			})
		})
	}
}

func TestIdlenessCountsWhileAnyServerRuns(t *testing.T) {
	inWorld(t, func(w *world) {
		first := w.serve()
		first.raceAgainst(first, roomCode, strictRace)
		w.serve().sweep()
		first.Close()
		pass(100 * time.Second)
		w.serve().join(roomCode, "ann").move(1, "draw")
		pass(81 * time.Second)
		same(w, "the absent player", w.outcome("bob"), protocol.Timeout)
		same(w, "outages", w.interruptions(firstLog), 0)
	})
}

func TestRacersCannotMakeAnOutageByStayingAway(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve().sweep()
		s.raceAgainst(s, roomCode, strictRace)
		for range 3 {
			s.join(roomCode, "ann").leave()
			s.join(roomCode, "bob").leave()
			pass(time.Minute)
		}
		same(w, "phase", w.stored(firstLog).Phase, protocol.Finished)
		same(w, "outages", w.interruptions(firstLog), 0)
	})
}

func TestTheLossOfANodeInterruptsOnlyItsOwnRooms(t *testing.T) {
	inWorld(t, func(w *world) {
		s, nodes := w.serveSharded()
		nodes.moveToSecond(firstLog)
		s.raceAgainst(s, roomCode, strictRace)
		s.raceAgainst(s, "OTHER", strictRace)
		pass(time.Minute)
		mendLogs, mendSweeps := nodes.hangSecond(), s.fail("Claim", errAway)
		pass(longOutage)
		same(w, "the phase on the other node", w.stored(logName("OTHER", 1)).Phase, protocol.Finished)
		same(w, "outages on the other node", w.interruptions(logName("OTHER", 1)), 0)
		mendLogs()
		mendSweeps()
		pass(storePatience)
		fresh, _ := w.serveSharded()
		w.wantRaceGoesOn(fresh, fresh)
	})
}

func TestOnlyTheLatestOutagesAreRemembered(t *testing.T) {
	inWorld(t, func(w *world) {
		for range keptOutages + 5 {
			w.serve().Close()
			pass(time.Minute)
		}
		held, err := w.db.connect().Range(context.Background(), outageSet, 0, maxServers)
		w.must(err)
		same(w, "outages", len(slices.DeleteFunc(held, func(m store.Ranked) bool { return m.Member == lastSeen })), keptOutages)
	})
}
