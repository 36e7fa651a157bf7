//go:build unix

package redis

import (
	"context"
	"fmt"
	"slices"
	"testing"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/redistest"
)

func TestALogsLaneIsItsMasterAndFollowsAFailover(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	s, batch := open(t, nodes.URL), steps(50, 1)
	insist(t, s, store.Stored, batch...)
	lanesAreMasters := func() bool {
		return !slices.ContainsFunc(batch, func(a store.Append) bool {
			i := slices.IndexFunc(nodes.Nodes, func(node *redistest.Server) bool { return node.Addr == s.Lane(a.Log) })
			return i < 0 || !nodes.Nodes[i].Says("1", "LLEN", s.keys.log(a.Log))
		})
	}
	if !s.Sharded() || !lanesAreMasters() {
		t.Fatal("a log is not on the node that its lane names")
	}
	nodes.HandOver(0)
	insist(t, s, store.Stored, batch...)
	redistest.Await(t, "the lanes to follow", lanesAreMasters)
}

func TestOneRedisHasNoLanes(t *testing.T) {
	if s := open(t, redistest.Start(t).URL); s.Sharded() || s.Lane("a") != s.Lane("b") {
		t.Error("it has")
	}
}

// beforePatienceEnds repeats a call until it succeeds in less time than it takes to give up on a node.
func beforePatienceEnds(t *testing.T, what string, succeeds func(context.Context) bool) {
	t.Helper()
	redistest.Await(t, what, func() bool {
		ctx, cancel := context.WithTimeout(t.Context(), patience*4/5)
		defer cancel()
		return succeeds(ctx) && ctx.Err() == nil
	})
}

func TestWhatEveryRoomNeedsGoesOnWhileAMasterHangs(t *testing.T) {
	t.Parallel()
	nodes := redistest.StartCluster(t)
	s, other, batch := open(t, nodes.URL), open(t, nodes.URL), steps(50, 1)
	for i := range batch {
		batch[i].Due = 1
	}
	insist(t, s, store.Stored, batch...)
	clockNode, err := s.cluster.MasterForKey(t.Context(), s.keys.format)
	if err != nil {
		t.Fatal(err)
	}
	hung := clockNode.Options().Addr
	// The subscriber is moved until it is on that node too.
	redistest.Await(t, "the subscriber to be on the clock's node", func() bool {
		node := s.answeringNode(t.Context())
		if node, ok := node.(*goredis.Client); ok && node != clockNode {
			node.ClientKillByFilter(t.Context(), "TYPE", "pubsub")
		}
		return node == clockNode
	})
	nodes.Nodes[slices.IndexFunc(nodes.Nodes, func(node *redistest.Server) bool { return node.Addr == hung })].Pause()

	healthy := slices.DeleteFunc(batch, func(a store.Append) bool { return s.Lane(a.Log) == hung })
	beforePatienceEnds(t, "the due logs of the other masters", func(ctx context.Context) bool {
		due, _ := s.Claim(ctx, 2, 1, 100)
		return len(due) == len(healthy)
	})
	beforePatienceEnds(t, "the time", func(ctx context.Context) bool {
		_, err := s.Now(ctx)
		return err == nil
	})
	for i := range 20 {
		topic, heard := fmt.Sprint("topic", i), make(chan struct{}, 1)
		beforePatienceEnds(t, "a note on "+topic, func(ctx context.Context) bool {
			_, err := s.Subscribe(ctx, topic, func([]byte) {
				select {
				case heard <- struct{}{}:
				default:
				}
			})
			if err != nil || other.Publish(ctx, topic, []byte("hello")) != nil {
				return false
			}
			select {
			case <-heard:
			case <-ctx.Done():
			}
			return true
		})
	}
}
