package redistest

import (
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
)

// Pair is a master and a replica behind one address, as a managed service has them.
// The address leads new connections to one node, and leaves open ones where they are.
type Pair struct {
	URL             string
	Master, Replica *Server

	target atomic.Pointer[Server]
}

// StartPair returns once the replica follows the master.
func StartPair(t testing.TB) *Pair {
	t.Helper()
	p := &Pair{Master: Start(t)}
	p.Replica = Start(t, "replicaof 127.0.0.1 "+p.Master.Port())
	p.awaitReplica()
	p.MoveAddress()
	p.URL = "redis://" + serve(t, func(client net.Conn) {
		if node, err := net.Dial("tcp", p.target.Load().Addr); err == nil {
			splice(client, node)
		}
	})
	return p
}

// SwapRoles runs FAILOVER, which loses no write and closes no connection. The address stays as it was.
func (p *Pair) SwapRoles() {
	// Until the replica acknowledges, it doesn't count as online.
	Await(p.Master.t, "the replica to be online", func() bool { return p.Master.Says("state=online", "INFO", "replication") })
	p.Master.Do("FAILOVER")
	p.Master, p.Replica = p.Replica, p.Master
	p.awaitReplica()
}

// MoveAddress leads new connections to the master.
func (p *Pair) MoveAddress() { p.target.Store(p.Master) }

func (p *Pair) awaitReplica() {
	Await(p.Master.t, "the replica to follow", func() bool { return p.Replica.Says("master_link_status:up", "INFO", "replication") })
}

// serve handles each connection to a new loopback address, until the test ends.
func serve(t testing.TB, handle func(net.Conn)) (address string) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	t.Cleanup(func() {
		listener.Close()
		running.Wait()
	})
	running.Go(func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			running.Go(func() {
				defer conn.Close()
				handle(conn)
			})
		}
	})
	return listener.Addr().String()
}

// splice copies both ways, and closes both connections when either ends.
func splice(a, b net.Conn) {
	forward := func(to, from net.Conn) {
		_, _ = io.Copy(to, from) // An error ends it as EOF does.
		to.Close()
	}
	var back sync.WaitGroup
	back.Go(func() { forward(a, b) })
	forward(b, a)
	back.Wait()
}
