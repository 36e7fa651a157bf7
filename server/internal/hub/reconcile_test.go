package hub

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// failOverLater returns the way to drop all that is written to the first log from now on.
func (w *world) failOverLater() (failOver func()) {
	replica := w.db.log(firstLog)
	return func() { w.db.edit(firstLog, func(l *storedLog) { *l = replica }) }
}

// wantWinner checks that the log, the one result and the saved room agree.
func (w *world) wantWinner(name string) {
	w.Helper()
	same(w, "the log's winner", w.stored(firstLog).Summary().Racers()[0].ID, name)
	if results := w.results(); len(results) != 1 || results[0].Racers()[0].ID != name {
		w.Errorf("want one result, won by %s, got %+v", name, results)
	}
	form, err := SavedRooms{w.db.connect()}.get(w.Context(), roomCode)
	w.must(err)
	saved, _, err := race.Restore(form)
	w.must(err)
	same(w, "the saved room's winner", saved.Summary().Racers()[0].ID, name)
}

func TestARaceWhoseFinishWasDroppedKeepsItsSecondResult(t *testing.T) {
	inWorld(t, func(w *world) {
		s := w.serve()
		_, bob := s.raceAgainst(s, roomCode, protocol.Choices{LimitSeconds: new(10)})
		failOver := w.failOverLater()
		bob.move(1, "t2-f")
		bob.move(2, "draw") // Both finishes are at the time limit, so the first saving looks the newer.
		pass(10 * time.Second)
		w.wantWinner("bob")

		s.Close()
		failOver()
		w.serve().sweep()
		pass(time.Second)
		w.wantWinner("ann")
	})
}

func TestAServerThatPostsADroppedFinishLateChangesNothing(t *testing.T) {
	inWorld(t, func(w *world) {
		resume := make(chan struct{})
		paused := w.serve(func(c *Config) {
			c.Finish = func(ctx context.Context, r *result.Result) error {
				<-resume
				return w.finish(ctx, r)
			}
		})
		other := w.serve()
		ann, _ := paused.race(roomCode)
		paused.deafen()
		failOver := w.failOverLater()
		ann.send(protocol.End{})
		failOver()
		other.join(roomCode, "bob").move(1, "t2-f")
		other.join(roomCode, "ann").send(protocol.End{})
		w.wantWinner("bob")
		close(resume)
		pass(time.Second)
		w.wantWinner("bob")
	})
}

func TestSavingADroppedFinishNeverMarksTheSecondAsSaved(t *testing.T) {
	inWorld(t, func(w *world) {
		var calls atomic.Int32
		var mended atomic.Bool
		resume := make(chan struct{})
		s := w.serve(func(c *Config) {
			c.Finish = func(ctx context.Context, r *result.Result) error {
				if calls.Add(1) == 1 {
					<-resume
				} else if !mended.Load() {
					return errAway
				}
				return w.finish(ctx, r)
			}
		}).sweep()
		ann, _ := s.race(roomCode)
		failOver := w.failOverLater()
		for seq := 1; seq < 9; seq++ { // These make the first finish the later version.
			ann.move(seq, "draw")
		}
		ann.send(protocol.End{})
		failOver()
		ann.move(9, "draw")
		bob := s.join(roomCode, "bob")
		bob.move(1, "t2-f")
		s.join(roomCode, "ann").send(protocol.End{})
		for w.stored(firstLog).Version < 20 {
			bob.leave()
			bob = s.join(roomCode, "bob")
		}
		close(resume)
		pass(time.Second)
		mended.Store(true)
		pass(10 * time.Second)
		w.wantWinner("bob")
	})
}

func TestAShardedStoreGetsBackWhatAnotherNodeLostOfAFinish(t *testing.T) {
	for name, next := range map[string]protocol.Command{"in a room that stays": protocol.React{}, "after a rematch": protocol.Rematch{}} {
		t.Run(name, func(t *testing.T) {
			inWorld(t, func(w *world) {
				var failures atomic.Int32
				s, _ := w.serveSharded(func(c *Config) {
					c.Amend = func(ctx context.Context, r *result.Result, dropped []*result.Result) error {
						if failures.Add(1) == 1 {
							return errAway
						}
						return w.amend(ctx, r, dropped)
					}
				})
				ann, _ := s.sweep().finishedRace()
				ann.send(next)
				pass(10 * time.Second)
				for range recheckDelays { // Each repair but the last is dropped too.
					w.loseResults()
					w.must(s.Put(w.Context(), savedKey(roomCode), nil, 0))
					pass(40 * time.Second)
					w.wantWinner("ann")
				}
				same(w, "the log's due time", w.db.log(firstLog).due, 0)
			})
		})
	}
}

func (w *world) loseResults() {
	w.mu.Lock()
	defer w.mu.Unlock()
	w.finished = nil
}

func TestAResultThatWasDroppedWithItsFinishIsStillWithdrawn(t *testing.T) {
	inWorld(t, func(w *world) {
		s, nodes := w.serveSharded()
		onSameNode := []string{firstLog}
		for n := range noteNames {
			if n != 3 {
				onSameNode = append(onSameNode, noteLog(result.ID{WatchCode: "WATCH" + roomCode, Race: 1}, n))
			}
		}
		nodes.moveToSecond(onSameNode...)
		ann, bob := s.sweep().race(roomCode)
		failOver := w.failOverLater()
		bob.move(1, "t2-f")
		ann.send(protocol.End{})
		for _, log := range onSameNode {
			w.db.edit(log, func(l *storedLog) { *l = storedLog{} })
		}
		failOver()
		w.loseResults()

		ann.move(1, "draw")
		s.join(roomCode, "ann").send(protocol.End{})
		pass(time.Minute)
		w.wantWinner("ann")
		w.mu.Lock()
		defer w.mu.Unlock()
		if len(w.withdrawn) != 1 || w.withdrawn[0].Racers()[0].ID != "bob" {
			w.Errorf("want bob's win withdrawn, got %+v", w.withdrawn)
		}
	})
}

func TestAStoreInOnePlaceIsNotRechecked(t *testing.T) {
	inWorld(t, func(w *world) {
		w.serve().finishedRace()
		same(w, "the log's due time", w.db.log(firstLog).due, 0)
	})
}
