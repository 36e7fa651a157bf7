package hub

import (
	"context"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

// storePatience is how long a call waits for a node that hangs.
const storePatience = 2500 * time.Millisecond

// shards is a link to a store of two nodes. The second has the names that were moved there.
type shards struct {
	*link
	second *sync.Map
}

func (shards) Sharded() bool { return true }

func (s shards) Lane(name string) string {
	if _, ok := s.second.Load(name); ok {
		return "second"
	}
	return "first"
}

func (s shards) moveToSecond(names ...string) {
	for _, name := range names {
		s.second.Store(name, true)
	}
}

// hangSecond makes every call that touches the second node wait in vain.
func (s shards) hangSecond() (mend func()) {
	return s.on("", func(ctx context.Context, _ string, names []string, proceed func() error) error {
		if !slices.ContainsFunc(names, func(name string) bool { return s.Lane(name) == "second" }) {
			return proceed()
		}
		select {
		case <-time.After(storePatience):
		case <-ctx.Done():
		}
		return errAway
	})
}

func (w *world) serveSharded(changes ...func(*Config)) (*server, shards) {
	nodes := shards{second: &sync.Map{}}
	return w.serve(append(changes, func(c *Config) {
		nodes.link = c.Store.(*link)
		c.Store = nodes
	})...), nodes
}

func TestAHungNodeStallsOnlyItsOwnRooms(t *testing.T) {
	inWorld(t, func(w *world) {
		s, nodes := w.serveSharded()
		nodes.moveToSecond(logName("HUNG", 1))
		ann, _ := s.race(roomCode)
		stalled, _ := s.race("HUNG")
		nodes.hangSecond()
		stalled.move(1, "draw")
		ann.move(1, "draw")
		same(w, "the healthy room's replies", replies(ann), "ack 1")
		s.race("NEW")
		pass(storePatience)
		same(w, "the stalled room's replies", replies(stalled), "")
		same(w, "the stalled room's close code", stalled.closed(), protocol.CloseComeBack)
		same(w, "the healthy room's close code", ann.closed(), 0)
	})
}

func TestARematchIsStoredInTheLaneOfItsOwnLog(t *testing.T) {
	inWorld(t, func(w *world) {
		s, nodes := w.serveSharded()
		nodes.moveToSecond(logName("HUNG", 2))
		ann, _ := s.race(roomCode)
		stalled, _ := s.race("HUNG")
		stalled.send(protocol.End{})
		nodes.hangSecond()
		stalled.send(protocol.Rematch{})
		same(w, "whether the first race is closed", w.stored(logName("HUNG", 1)).Closed, true)
		ann.move(1, "draw")
		same(w, "the healthy room's replies", replies(ann), "ack 1")
	})
}

func TestALogThatChangesLanesKeepsItsRepliesInOrder(t *testing.T) {
	inWorld(t, func(w *world) {
		s, nodes := w.serveSharded()
		ann, _ := s.race(roomCode)
		var delayed atomic.Bool
		s.on("Append", func(_ context.Context, _ string, _ []string, proceed func() error) error {
			if !delayed.Swap(true) {
				time.Sleep(time.Second)
			}
			return proceed()
		})
		ann.move(1, "draw")
		nodes.moveToSecond(firstLog)
		ann.move(2, "draw")
		same(w, "replies while the first lane waits", replies(ann), "")
		pass(time.Second)
		same(w, "replies", replies(ann), "ack 1, ack 2")
	})
}

func TestRoomsThatWaitForALaneShareItsNextBatch(t *testing.T) {
	inWorld(t, func(w *world) {
		s, _ := w.serveSharded()
		var players []*client
		for _, code := range strings.Fields("A B C D") {
			ann, _ := s.race(code)
			players = append(players, ann)
		}
		before, release := s.appends(), s.hold("Append")
		for _, ann := range players {
			ann.move(1, "draw")
		}
		release()
		pass(0)
		same(w, "batches", s.appends()-before, 2)
		for _, ann := range players {
			same(w, "replies", replies(ann), "ack 1")
		}
	})
}

func TestABusyServerGoesOnReadingItsSocketsWhileALaneHangs(t *testing.T) {
	inWorld(t, func(w *world) {
		poller := &feeder{}
		s, nodes := w.serveSharded(func(c *Config) { c.Poller = poller })
		nodes.moveToSecond(logName("HUNG", 1))
		ann, _ := s.race(roomCode)
		stalled, _ := s.race("HUNG")
		nodes.hangSecond()
		seq := 0
		poller.gather.Store(new(func() bool {
			if seq++; seq > 10 {
				return false
			}
			time.Sleep(2 * time.Millisecond)
			ann.peer.Handle(protocol.Move{Seq: seq, Moves: []string{"draw"}})
			return true
		}))
		stalled.move(1, "draw")
		pass(20 * time.Millisecond)
		same(w, "acks", len(heard[protocol.Ack](ann)), 10)
	})
}

func TestLeasesOnAHungNodeStopNoOtherWorkAndPutNobodyOffline(t *testing.T) {
	inWorld(t, func(w *world) {
		here, hereNodes := w.serveSharded()
		there, thereNodes := w.serveSharded()
		here.raceAgainst(there, roomCode, protocol.Choices{})
		here.open("IDLE", protocol.Choices{})
		length := len(w.db.log(firstLog).records)
		hereNodes.moveToSecond(leaseSet)
		thereNodes.moveToSecond(leaseSet)
		mendHere, mendThere := hereNodes.hangSecond(), thereNodes.hangSecond()
		there.spectate(roomCode)
		pass(2 * heartbeatPeriod)
		same(w, "spectators heard of", here.Spectators(roomCode), 1)
		pass(2 * leaseTime)
		same(w, "whether an idle room is in memory", here.holds("IDLE"), false)

		mendHere()
		pass(storePatience)
		mendThere()
		pass(2 * leaseTime)
		same(w, "records, of which a change of presence would be one", len(w.db.log(firstLog).records), length)
	})
}

func TestAClockOnAHungNodeCostsNoLease(t *testing.T) {
	inWorld(t, func(w *world) {
		there := w.serve()
		w.serve().raceAgainst(there, roomCode, protocol.Choices{})
		there.hold("Now")
		pass(2 * leaseTime)
		same(w, "online", w.online("bob"), true)
	})
}
