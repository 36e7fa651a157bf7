package redis

import (
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redistest"
)

// fillPool leaves several idle connections in each of a store's pools.
func fillPool(t *testing.T, s *Store) {
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			for range 20 {
				_, _ = s.Get(t.Context(), "a") // only the connection matters
				_, _ = s.Read(t.Context(), "a")
			}
		})
	}
	calls.Wait()
}

func awaitListener(t *testing.T, node *redistest.Server, s *Store, topic string) {
	t.Helper()
	redistest.Await(t, "a listener on the new master", func() bool { return node.Says(" 1]", "PUBSUB", "NUMSUB", s.keys.channel+topic) })
}

func TestAStoreThatNeverWritesFollowsAFailoverBehindOneAddress(t *testing.T) {
	t.Parallel()
	pair := redistest.StartPair(t)
	s := open(t, pair.URL)
	heard := listen(t, s, "room")
	fillPool(t, s)
	for n := 1; n <= 2; n++ { // there and back
		before := heard.Load()
		pair.SwapRoles()
		pair.MoveAddress()
		awaitListener(t, pair.Master, s, "room")
		redistest.Await(t, "word of the gap", func() bool { return heard.Load() > before })

		before = heard.Load()
		other := open(t, pair.URL)
		insist(t, other, store.Stored, step("room", n))
		redistest.Await(t, "a hint", func() bool { return heard.Load() > before })
	}
	redistest.Await(t, "every connection to leave the replica", func() bool { return pair.Replica.Says("connected_clients:2\r", "INFO", "clients") })
}

func TestWritesDuringAGracefulFailoverAllSucceedOnce(t *testing.T) {
	t.Parallel()
	pair := redistest.StartPair(t)
	s, ctx := open(t, pair.URL), t.Context()
	fillPool(t, s)
	if err := s.Push(ctx, "old", []byte("x"), 0); err != nil {
		t.Fatal(err)
	}
	insist(t, s, store.Stored, steps(perScript+1, 1)...)
	pair.SwapRoles()
	pair.MoveAddress()

	var writers sync.WaitGroup
	for name, write := range map[string]func() error{
		"one append": func() error { return try(t, s, step("alone", 1)).Err },
		"a batch":    func() error { return s.Append(ctx, steps(perScript+1, 2))[perScript].Err },
		"put":        func() error { return s.Put(ctx, "a", []byte("x"), 0) },
		"push":       func() error { return s.Push(ctx, "new", []byte("x"), 0) },
		"pop":        func() error { _, err := s.Pop(ctx, "old"); return err },
	} {
		writers.Go(func() {
			if err := write(); err != nil {
				t.Errorf("%s: %v", name, err)
			}
		})
	}
	writers.Wait()
	for key, want := range map[string]int64{s.keys.log("alone"): 1, s.keys.log(fmt.Sprint("room", perScript)): 2, s.keys.queue("new"): 1, s.keys.queue("old"): 0} {
		if got := pair.Master.Do("LLEN", key); got != want {
			t.Errorf("%s has %d items, want %d", key, got, want)
		}
	}
}

// A forced failover leaves the old master believing in itself until the sentinel tells it
// otherwise, which this one can't.
func TestASubscriberFollowsAForcedSentinelFailover(t *testing.T) {
	t.Parallel()
	group := redistest.StartSentinel(t)
	s := open(t, group.URL)
	heard := listen(t, s, "room")
	old, promoted := group.Roles()
	old.Do("ACL", "SETUSER", "default", "-slaveof", "-replicaof")
	redistest.Await(t, "the failover to start", func() bool { return group.Sentinel.Says("OK", "SENTINEL", "FAILOVER", "main") })
	awaitListener(t, promoted, s, "room")
	redistest.Await(t, "word of the gap", func() bool { return heard.Load() > 0 })
}

func TestAReplicaCanBeReadForABackup(t *testing.T) {
	t.Parallel()
	pair := redistest.StartPair(t)
	insist(t, open(t, pair.URL), store.Stored, step("room", 1))
	redistest.Await(t, "the replica to catch up", func() bool { return pair.Replica.Says("2", "DBSIZE") })
	if records, err := open(t, pair.Replica.URL).Read(t.Context(), "room"); len(records) != 1 {
		t.Fatal(records, err)
	}
}

func TestAStoreIsNotReadyWhileItsAddressLeadsToAReplica(t *testing.T) {
	t.Parallel()
	pair := redistest.StartPair(t)
	s := open(t, pair.URL)
	if err := s.Ready(t.Context()); err != nil {
		t.Fatal(err)
	}
	pair.SwapRoles()
	redistest.Await(t, "the demotion to be noticed", func() bool { return errors.Is(s.Ready(t.Context()), errReplica) })
	if err := s.Put(t.Context(), "a", []byte("x"), 0); err == nil || !strings.Contains(err.Error(), "READONLY") {
		t.Errorf("a write with no master in reach: %v", err)
	}
	pair.MoveAddress()
	redistest.Await(t, "readiness", func() bool { return s.Ready(t.Context()) == nil })
}

func TestAStoreIsNotReadyWhileItCannotSubscribe(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	s := open(t, server.URL)
	server.Do("ACL", "SETUSER", "default", "resetchannels")
	redistest.Await(t, "the loss to be noticed", func() bool { return s.Ready(t.Context()) != nil })
	server.Do("ACL", "SETUSER", "default", "allchannels")
	redistest.Await(t, "readiness", func() bool { return s.Ready(t.Context()) == nil })
}

func TestASubscriberLeavesAClusterNodeThatIsAway(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	s := open(t, nodes.URL)
	heard := listen(t, s, "room")
	for _, node := range nodes.Nodes {
		if node.Says(" 1]", "PUBSUB", "NUMSUB", s.keys.channel+"room") {
			node.Stop()
			break
		}
	}
	redistest.Await(t, "word of the gap", func() bool { return heard.Load() > 0 })
}

// The writer counts on its own subscription, which is still on the old master, and so takes the other's for it.
func TestAnAppendMadeBeforeItsSubscriberHasFollowedIsHinted(t *testing.T) {
	t.Parallel()
	pair := redistest.StartPair(t)
	writer := open(t, pair.URL)
	// A listener that blocks holds the subscriber connection back.
	held, release := make(chan struct{}), make(chan struct{})
	hold := sync.OnceFunc(func() { close(held); <-release })
	if _, err := writer.Subscribe(t.Context(), "room", func([]byte) { hold() }); err != nil {
		t.Fatal(err)
	}
	pair.Master.Do("PUBLISH", writer.keys.channel+"room", strings.Repeat("x", idSize))
	<-held
	letGo := sync.OnceFunc(func() { close(release) })
	defer letGo()

	pair.SwapRoles()
	heard := listen(t, open(t, pair.Master.URL), "room")
	pair.MoveAddress()
	insist(t, writer, store.Stored, step("room", 1))
	letGo()
	redistest.Await(t, "a hint", func() bool { return heard.Load() > 0 })
}
