package redistest

import (
	"crypto/rand"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// Sentinel is a master and a replica, watched by one sentinel.
type Sentinel struct {
	URL      string
	Sentinel *Server
	Nodes    [2]*Server
}

// StartSentinel returns once the sentinel could promote the replica.
func StartSentinel(t testing.TB) *Sentinel {
	t.Helper()
	if testing.Short() {
		t.Skip("a Sentinel takes seconds to start")
	}
	master := Start(t)
	replica := Start(t, "replicaof 127.0.0.1 "+master.Port())
	Await(t, "the replica to follow", func() bool { return replica.Says("master_link_status:up", "INFO", "replication") })
	watcher := start(t, []string{"--sentinel"}, []string{
		"sentinel monitor main 127.0.0.1 " + master.Port() + " 1",
		"sentinel down-after-milliseconds main 1000",
		"sentinel failover-timeout main 2000",
	})
	s := &Sentinel{URL: "redis+sentinel://" + watcher.Addr + "/main", Sentinel: watcher, Nodes: [2]*Server{master, replica}}
	s.awaitReplica()
	return s
}

// Roles returns the nodes as the sentinel sees them.
func (s *Sentinel) Roles() (master, replica *Server) {
	if s.Sentinel.Says(" "+s.Nodes[0].Port()+"]", "SENTINEL", "get-master-addr-by-name", "main") {
		return s.Nodes[0], s.Nodes[1]
	}
	return s.Nodes[1], s.Nodes[0]
}

// awaitReplica waits until the sentinel knows a replica that is fit for promotion.
func (s *Sentinel) awaitReplica() {
	Await(s.Sentinel.t, "the sentinel to find the replica", func() bool {
		reply, _ := s.Sentinel.Try("SENTINEL", "replicas", "main") // an error matches nothing
		return strings.Contains(fmt.Sprint(reply), "flags slave link") && strings.Contains(fmt.Sprint(reply), "master-link-status ok")
	})
}

// CutReplication leaves the replica with all that was written before the call,
// and nothing that is written after it.
func (s *Sentinel) CutReplication() {
	master, replica := s.Roles()
	mark := rand.Text()
	master.Do("SET", "redistest:mark", mark)
	Await(master.t, "the replica to catch up", func() bool { return replica.Says(mark, "GET", "redistest:mark") })
	replica.Do("CONFIG", "SET", "masterauth", "wrong", "masteruser", "nobody")
	master.Do("CLIENT", "KILL", "TYPE", "replica")
}

// FailOver kills the master, and returns once the sentinel has promoted the replica.
func (s *Sentinel) FailOver() {
	master, replica := s.Roles()
	master.Stop()
	Await(master.t, "the failover", func() bool {
		now, _ := s.Roles()
		return now == replica
	})
	replica.Do("CONFIG", "SET", "masterauth", "", "masteruser", "")
	replica.Do("CONFIG", "REWRITE")
}

// Rejoin starts the old master again as the replica.
func (s *Sentinel) Rejoin() {
	master, replica := s.Roles()
	replica.Restart("--replicaof", "127.0.0.1", master.Port())
	replica.Do("CONFIG", "REWRITE")
	Await(master.t, "the replica to follow", func() bool { return replica.Says("master_link_status:up", "INFO", "replication") })
	s.awaitReplica()
}

// Cluster is three masters that share the slots.
type Cluster struct {
	URL   string
	Nodes []*Server
}

var busPort = regexp.MustCompile(`@(\d+)\S* myself`)

// StartCluster returns once every node serves its slots.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	if testing.Short() {
		t.Skip("a Cluster takes seconds to form")
	}
	const masters, slots = 3, 16384
	c := &Cluster{}
	var addresses []string
	for i := range masters {
		node := Start(t, "cluster-enabled yes")
		node.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/masters, (i+1)*slots/masters-1)
		node.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		bus := busPort.FindStringSubmatch(node.Do("CLUSTER", "NODES").(string))[1]
		for _, other := range c.Nodes {
			other.Do("CLUSTER", "MEET", "127.0.0.1", node.Port(), bus)
		}
		c.Nodes, addresses = append(c.Nodes, node), append(addresses, node.Addr)
	}
	c.URL = "redis+cluster://" + strings.Join(addresses, ",")
	Await(t, "the cluster to form", func() bool {
		return !slices.ContainsFunc(c.Nodes, func(node *Server) bool { return !node.Says("cluster_state:ok", "CLUSTER", "INFO") })
	})
	return c
}
