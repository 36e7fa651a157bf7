package hub

import (
	"errors"
	"fmt"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// finishedRace is one that ann has won, with both players still connected.
func (s *server) finishedRace() (ann, bob *client) {
	ann, bob = s.race(roomCode)
	ann.move(1, "t2-f")
	ann.send(protocol.End{})
	return ann, bob
}

func TestAFinishedRacesLogAnswersMovesSentAgainForAnHour(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.finishedRace()
		ann.leave()
		bob.leave()
		pass(race.LogGrace - time.Second)
		ann = s.join(roomCode, "ann")
		ann.move(1, "t2-f")
		same(w, "replies", replies(ann), "ack 1")
		ann.leave()
		pass(race.LogGrace)
		same(w, "records", len(w.db.log(firstLog).records), 0)
	})
}

func TestALogIsKeptForAsLongAsItsResultIsNotStored(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		s.fail("Swap", errAway)
		s.finishedRace()
		same(w, "how long it is kept", time.Until(w.db.log(firstLog).expires), testRetention)
	})
}

func TestAnOpenSocketRenewsAFinishedRacesLog(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, _ := w.serve().finishedRace()
		length := len(w.db.log(firstLog).records)
		pass(2 * race.LogGrace)
		same(w, "records", len(w.db.log(firstLog).records), length)
		same(w, "close code", ann.closed(), 0)
	})
}

func TestARoomComesBackFromItsSavedFormUntilItsRetentionEnds(t *testing.T) {
	inWorld(t, func(w *world) {
		first := w.serve()
		ann, _ := first.finishedRace()
		want := fmt.Sprint(last[protocol.RoomChanged](ann).Room.Standings)
		first.Close()
		pass(testRetention - time.Minute)

		here, there := w.serve(), w.serve()
		_, err := there.Room(w.Context(), roomCode)
		w.must(err)
		same(w, "records after a mere look", len(w.db.log(firstLog).records), 0)
		there.deafen()
		ann, bob := here.join(roomCode, "ann"), there.join(roomCode, "bob")
		same(w, "standings", fmt.Sprint(last[protocol.Welcome](bob).Room.Standings), want)
		ann.send(protocol.Rematch{})
		pass(time.Second)
		room := last[protocol.RoomChanged](ann).Room
		same(w, "race, players and wins", fmt.Sprint(room.Race, len(room.Players), room.Players[0].Wins), "2 2 1")
		same(w, "results", len(w.results()), 1)

		here.Close()
		there.Close()
		pass(2 * testRetention)
		if _, err := w.serve().Room(w.Context(), roomCode); !errors.Is(err, race.ErrNoRoom) {
			w.Errorf("after its retention: %v", err)
		}
	})
}

func TestACallerNeverSeesTheLogExpireUnderARoomInMemory(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		s.finishedRace()
		w.db.edit(firstLog, func(l *storedLog) { l.expires = time.Now() })
		same(w, "phase", last[protocol.Welcome](s.join(roomCode, "ann")).Room.Phase, protocol.Finished)
	})
}

func TestAnOlderSavingNeverReplacesANewer(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, _ := s.finishedRace()
		older := w.stored(firstLog)
		ann.send(protocol.Rename{Name: "Anna"})
		rooms := SavedRooms{s.link}
		w.must(rooms.Put(w.Context(), older, time.Hour))
		form, err := rooms.get(w.Context(), roomCode)
		w.must(err)
		restored, _, err := race.Restore(form)
		w.must(err)
		same(w, "name", restored.Member("ann").Name, "Anna")
	})
}
