package hub

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/internal/store"
	"fortyrace/server/protocol"
)

func TestARoomsOwnTimerMeetsItsDeadlines(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		s.open(roomCode, protocol.Choices{CountdownSeconds: new(3), LimitSeconds: new(60)})
		ann := s.join(roomCode, "ann")
		ann.send(protocol.Start{})
		for _, step := range []struct {
			wait  time.Duration
			phase protocol.Phase
		}{
			{3*time.Second - time.Millisecond, protocol.Countdown}, {2 * time.Millisecond, protocol.Racing},
			{time.Minute, protocol.Finished},
		} {
			pass(step.wait)
			same(w, "phase", last[protocol.RoomChanged](ann).Room.Phase, step.phase)
		}
	})
}

func TestARaceThatNoServerHoldsEndsOnTimeAndLeavesMemory(t *testing.T) {
	inWorld(t, func(w *world) {
		first := w.serve()
		ann, bob := first.raceAgainst(first, roomCode, protocol.Choices{LimitSeconds: new(60)})
		ann.leave()
		bob.leave()
		first.Close()
		second := w.serve().sweep()
		pass(58 * time.Second)
		same(w, "phase before the limit", w.stored(firstLog).Phase, protocol.Racing)
		pass(2 * time.Second)
		s := w.stored(firstLog)
		same(w, "the race's length", s.EndedAt-s.DealAt, 60_000)
		same(w, "results", len(w.results()), 1)
		same(w, "whether the room is in memory", second.holds(roomCode), false)
		same(w, "the log's due time", w.db.log(firstLog).due, 0)
	})
}

func TestARaceWithNoLimitEndsAfterItsPlayersServerDies(t *testing.T) {
	inWorld(t, func(w *world) {
		first := w.serve()
		first.race(roomCode)
		first.Close()
		w.serve().sweep()
		pass(3 * time.Minute)
		same(w, "phase", w.stored(firstLog).Phase, protocol.Finished)
	})
}

func TestAnOrdinaryMoveSetsNeitherDueTimeNorExpiry(t *testing.T) {
	inWorld(t, func(w *world) {
		ann, _ := w.serve().race(roomCode)
		before := w.db.log(firstLog)
		ann.move(1, "draw")
		after := w.db.log(firstLog)
		same(w, "records added", len(after.records)-len(before.records), 1)
		same(w, "due time", after.due, before.due)
		same(w, "expiry", after.expires, before.expires)
	})
}

func TestATaskThatFailsIsTriedAgainUntilItSucceedsAndThenNoMore(t *testing.T) {
	inWorld(t, func(w *world) {
		var tries atomic.Int32
		ann, _ := w.serve(func(c *Config) {
			c.Finish = func(ctx context.Context, r *result.Result) error {
				if tries.Add(1) <= 3 {
					return errAway
				}
				return w.finish(ctx, r)
			}
		}).sweep().race(roomCode)
		ann.send(protocol.End{})
		same(w, "whether the room is saved after a failure", w.stored(firstLog).Saved(), false)
		pass(time.Minute)
		same(w, "whether the room is saved", w.stored(firstLog).Saved(), true)
		same(w, "tries", tries.Load(), 4)
	})
}

func TestAnotherServerDoesTheTaskOfOneThatDied(t *testing.T) {
	inWorld(t, func(w *world) {
		first := w.serve(func(c *Config) {
			c.Finish = func(ctx context.Context, _ *result.Result) error {
				<-ctx.Done()
				return ctx.Err()
			}
		})
		ann, _ := first.raceAgainst(w.serve().sweep(), roomCode, protocol.Choices{})
		ann.send(protocol.End{})
		same(w, "results while the task is the first server's", len(w.results()), 0)
		first.Close()
		pass(3 * time.Second)
		same(w, "results", len(w.results()), 1)
	})
}

func TestALogOfANewerVersionIsLeftAloneAndStaysDue(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve().sweep()
		ann, _ := s.race(roomCode)
		w.db.edit(firstLog, func(l *storedLog) {
			l.records = append(l.records, store.Record{ID: 1, Data: fmt.Appendf(nil, "1 upgraded {\"format\":%d}\n", result.Format+1)})
		})
		length := len(w.db.log(firstLog).records)
		ann.move(1, "draw")
		same(w, "close code", ann.closed(), protocol.CloseComeBack)
		if _, err := s.Room(w.Context(), roomCode); !errors.Is(err, errNewer) {
			w.Errorf("loading it: %v", err)
		}
		pass(5 * time.Minute)
		log := w.db.log(firstLog)
		same(w, "records", len(log.records), length)
		if wait := log.due - s.Clock.Now(); log.due == 0 || wait > 5_000 {
			w.Errorf("it is due in %d ms", wait)
		}
	})
}

func TestADamagedLogRefusesItsPlayersAndIsSetAside(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve().sweep()
		ann, _ := s.race(roomCode)
		w.db.edit(firstLog, func(l *storedLog) { l.records = append(l.records, store.Record{ID: 1, Data: []byte("junk")}) })
		ann.move(1, "draw")
		same(w, "refusal", last[protocol.Error](ann).Code, protocol.RoomDamaged)
		same(w, "close code", ann.closed(), protocol.CloseRefused)
		pass(2 * time.Minute)
		if wait := w.db.log(firstLog).due - s.Clock.Now(); wait < damagedRetry/2 {
			w.Errorf("it is due in %d ms", wait)
		}
	})
}

func TestALogThatTheRoomHasMovedOnFromIsNoLongerDue(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve().sweep()
		ann, _ := s.race(roomCode)
		ann.send(protocol.End{})
		ann.send(protocol.Rematch{})
		w.db.edit(firstLog, func(l *storedLog) { l.due = 1 })
		pass(time.Second)
		same(w, "due time", w.db.log(firstLog).due, 0)
		if _, err := s.Room(w.Context(), "NONE"); !errors.Is(err, race.ErrNoRoom) {
			w.Errorf("a room that nobody opened: %v", err)
		}
	})
}
