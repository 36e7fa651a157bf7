package redistest

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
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
func (s *Sentinel) CutReplication() { cutReplication(s.Roles()) }

func cutReplication(master, replica *Server) {
	awaitCatchUp(master, replica)
	replica.Do("CONFIG", "SET", "masterauth", "wrong", "masteruser", "nobody")
	master.Do("CLIENT", "KILL", "TYPE", "replica")
}

func awaitCatchUp(master, replica *Server) {
	_, offset, _ := strings.Cut(master.Do("INFO", "replication").(string), "master_repl_offset:")
	var written int64
	_, _ = fmt.Sscan(offset, &written) // INFO always has it
	Await(master.t, "the replica to catch up", func() bool {
		role, _ := replica.Do("ROLE").([]any)
		return len(role) == 5 && role[4].(int64) >= written
	})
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
	URL string
	// Nodes are the masters. One gets a replica when it first needs one.
	Nodes    []*Server
	replicas [clusterMasters]*Server
}

const clusterMasters = 3

var busPort = regexp.MustCompile(`@(\d+)\S* myself`)

// StartCluster returns once every node serves its slots.
func StartCluster(t testing.TB) *Cluster {
	t.Helper()
	if testing.Short() {
		t.Skip("a Cluster takes seconds to form")
	}
	const masters, slots = clusterMasters, 16384
	c := &Cluster{}
	var addresses []string
	for i := range masters {
		node := Start(t, "cluster-enabled yes")
		node.Do("CLUSTER", "ADDSLOTSRANGE", i*slots/masters, (i+1)*slots/masters-1)
		node.Do("CLUSTER", "SET-CONFIG-EPOCH", i+1)
		c.meet(node)
		c.Nodes, addresses = append(c.Nodes, node), append(addresses, node.Addr)
	}
	c.URL = "redis+cluster://" + strings.Join(addresses, ",")
	Await(t, "the cluster to form", func() bool {
		return !slices.ContainsFunc(c.Nodes, func(node *Server) bool { return !node.Says("cluster_state:ok", "CLUSTER", "INFO") })
	})
	return c
}

func (c *Cluster) meet(node *Server) {
	bus := busPort.FindStringSubmatch(node.Do("CLUSTER", "NODES").(string))[1]
	for _, other := range c.Nodes {
		other.Do("CLUSTER", "MEET", "127.0.0.1", node.Port(), bus)
	}
}

// AwaitReplica returns a master's replica, once it follows and every master knows so.
func (c *Cluster) AwaitReplica(master int) *Server {
	t, id := c.Nodes[master].t, c.Nodes[master].Do("CLUSTER", "MYID")
	if c.replicas[master] == nil {
		c.replicas[master] = Start(t, "cluster-enabled yes")
		c.meet(c.replicas[master])
		Await(t, "a new node to meet its master", func() bool { return c.replicas[master].Says("OK", "CLUSTER", "REPLICATE", id) })
	}
	replica := c.replicas[master]
	Await(t, "the replica to follow", func() bool {
		return replica.Says("master_link_status:up", "INFO", "replication") && replica.Says("cluster_state:ok", "CLUSTER", "INFO") &&
			!slices.ContainsFunc(c.Nodes, func(node *Server) bool { return !node.Says(replica.Addr, "CLUSTER", "REPLICAS", id) })
	})
	return replica
}

// CutReplication leaves a master's replica with all that was written before the call, and nothing that is written after it.
func (c *Cluster) CutReplication(master int) { cutReplication(c.Nodes[master], c.AwaitReplica(master)) }

// TakeOver promotes the replica of a master that has been stopped, and starts the old master again as its replica.
// It doesn't wait for the election that the cluster would hold by itself, after 15 s.
func (c *Cluster) TakeOver(master int) {
	c.replicas[master].Do("CLUSTER", "FAILOVER", "TAKEOVER")
	c.replicas[master].Do("CONFIG", "SET", "masterauth", "", "masteruser", "")
	c.awaitPromotion(master)
	c.replicas[master].Restart()
}

// HandOver has a master and its replica swap roles, which loses no write. It takes the steps of
// CLUSTER FAILOVER but for the election, as masters refuse to vote on one pair twice in 30 s.
func (c *Cluster) HandOver(master int) {
	old, replica := c.Nodes[master], c.AwaitReplica(master)
	old.Do("CLIENT", "PAUSE", time.Minute.Milliseconds(), "WRITE")
	awaitCatchUp(old, replica)
	replica.Do("CLUSTER", "FAILOVER", "TAKEOVER")
	Await(old.t, "the old master to step down", func() bool { return old.Says("role:slave", "INFO", "replication") })
	old.Do("CLIENT", "UNPAUSE")
	c.awaitPromotion(master)
}

func (c *Cluster) awaitPromotion(master int) {
	promoted := c.replicas[master]
	c.Nodes[master], c.replicas[master] = promoted, c.Nodes[master]
	serving := regexp.MustCompile(regexp.QuoteMeta(promoted.Addr) + `@.*master .* \d+-\d+`)
	Await(promoted.t, "the masters to hear of the failover", func() bool {
		return !slices.ContainsFunc(c.Nodes, func(node *Server) bool { return !serving.MatchString(node.Do("CLUSTER", "NODES").(string)) })
	})
}
