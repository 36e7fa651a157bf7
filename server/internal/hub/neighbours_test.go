package hub

import (
	"context"
	"fmt"
	"slices"
	"testing"
	"time"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

func TestARoomWithALongQueueTakesItsTurnWithOthers(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		ann, bob := s.race(roomCode)
		bystander, _ := s.race("OTHER")
		release := s.hold("Append")
		bob.move(1, "draw")
		ann.move(1, "draw", "undo")
		const messages = 20
		for i := range messages {
			ann.move(i+2, slices.Repeat([]string{"draw", "undo"}, 128)...)
		}
		bystander.move(1, "draw")
		release()
		pass(time.Second)
		same(w, "acks", len(heard[protocol.Ack](ann)), messages+1)
		same(w, "the bystander's replies", replies(bystander), "ack 1")
		for _, record := range w.db.log(firstLog).records {
			if entries, _ := race.Decode(nil, record.Data); len(entries) > 3 {
				t.Errorf("one commit decided %d long messages", len(entries))
			}
		}
	})
}

func TestALongLogLoadsInPagesUnlessItChangesBetweenThem(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, _ := w.serve().race(roomCode)
		const messages = 2*pageRecords + 10
		for i := range messages {
			ann.move(i+1, []string{"draw", "undo"}[i%2])
		}
		s, pages := w.serve(), 0
		// A failover comes after the first page, and the record that it ended on is then another one.
		lift := s.on("Read", func(_ context.Context, _ string, _ []string, proceed func() error) error {
			if pages++; pages == 2 {
				w.db.edit(firstLog, func(l *storedLog) { l.records[pageRecords-1].ID++ })
			}
			return proceed()
		})
		defer lift()
		_, err := s.Room(w.Context(), roomCode)
		same(w, "the first try", Refusal(err), errDiverged)
		state, err := s.Room(w.Context(), roomCode)
		w.must(err)
		same(w, "messages", state.Member("ann").Seq, messages)
		same(w, "pages read", pages, 2+3)
	})
}

func TestWhoeverAsksFirstPaysForARematchByTheRoomsSize(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve(func(c *Config) { c.Rooms = roomQuota(10, 1000) })
		ann, others := s.bigRace(19)
		for number := 1; number <= 3; number++ {
			// Sent together, so that the race is still running when the rematch is asked for.
			release := s.hold("Append")
			ann.send(protocol.End{})
			ann.send(protocol.Rematch{})
			ann.send(protocol.Rematch{})
			release()
			pass(time.Second)
			for _, other := range others {
				other.send(protocol.Rematch{})
			}
			pass(time.Second)
			same(w, "refusals", fmt.Sprint(heard[protocol.Error](ann), heard[protocol.Error](others[0])), "[] []")
		}
		ann.send(protocol.End{})
		ann.send(protocol.Rematch{})
		same(w, "the refusal after three rematches of 20 players", last[protocol.Error](ann).Code, protocol.RateLimited)

		others[0].send(protocol.Rematch{})
		ann.send(protocol.Rematch{})
		pass(time.Second)
		room := last[protocol.RoomChanged](ann).Room
		same(w, "the race that another player opened", room.Race, 5)
		same(w, "ann is ready for it", room.Players[0].Ready, true)
	})
}

func TestAPanicInATaskOrALoadCostsOnlyItsRoom(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve(func(c *Config) {
			c.Deal = func(context.Context, race.Order) (race.Deal, []engine.Move) { panic("a bug in dealing") }
		})
		bystander, _ := s.race("OTHER")
		s.open(roomCode, protocol.Choices{})
		ann := s.join(roomCode, "ann")
		ann.send(protocol.Start{})
		same(w, "close code", ann.closed(), protocol.CloseComeBack)
		w.wantLogged("a bug in dealing")

		lift := s.on("Read", func(context.Context, string, []string, func() error) error { panic("a bug in reading") })
		_, err := s.Room(w.Context(), "THIRD")
		same(w, "the refusal", Refusal(err), errBug)
		lift()
		bystander.move(1, "t2-f")
		same(w, "a bystander's replies", replies(bystander), "ack 1")
	})
}
