// Package linktest puts a network link that can misbehave between a test's client and its server.
// It is not made with toxiproxy, which can deadlock when a fault ends just as a connection does.
package linktest

import (
	"context"
	"io"
	"math/rand/v2"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Link forwards from Addr, on loopback, until the test ends.
type Link struct {
	Addr string

	latency atomic.Int64
	// losing is set while replies are lost, and ends when the link is mended.
	losing atomic.Pointer[outage]
}

type outage struct {
	context.Context
	end context.CancelFunc
}

// Start opens a sound link to an address.
func Start(t testing.TB, to string) *Link {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	l := &Link{Addr: listener.Addr().String()}
	ctx, stop := context.WithCancel(context.Background())
	var running sync.WaitGroup
	t.Cleanup(func() {
		stop()
		listener.Close()
		running.Wait()
	})
	running.Go(func() {
		for client, err := listener.Accept(); err == nil; client, err = listener.Accept() {
			running.Go(func() { l.forward(ctx, client, to) })
		}
	})
	return l
}

// Delay holds every reply back by up to twice the latency.
func (l *Link) Delay(latency time.Duration) { l.latency.Store(int64(latency)) }

// LoseReplies lets requests through and drops all that comes back, with the
// connections left open. Mending then closes those that have lost anything.
func (l *Link) LoseReplies() {
	ctx, end := context.WithCancel(context.Background())
	l.losing.Store(&outage{ctx, end})
}

// Mend ends the link's faults.
func (l *Link) Mend() {
	l.latency.Store(0)
	if lost := l.losing.Swap(nil); lost != nil {
		lost.end()
	}
}

// forward serves one connection, until either end closes it.
func (l *Link) forward(ctx context.Context, client net.Conn, to string) {
	defer client.Close()
	server, err := net.Dial("tcp", to)
	if err != nil {
		return
	}
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	context.AfterFunc(ctx, func() {
		client.Close()
		server.Close()
	})
	go func() {
		_, _ = io.Copy(server, client) // Any end will do.
		hangUp()
	}()
	for reply := make([]byte, 32<<10); ; {
		n, err := server.Read(reply)
		if err != nil {
			return
		}
		if lost := l.losing.Load(); lost != nil {
			context.AfterFunc(lost, hangUp)
			_, _ = io.Copy(io.Discard, server) // Any end will do.
			return
		}
		if latency := l.latency.Load(); latency > 0 {
			time.Sleep(time.Duration(rand.Int64N(2 * latency)))
		}
		if _, err := client.Write(reply[:n]); err != nil {
			return
		}
	}
}
