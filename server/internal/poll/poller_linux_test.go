package poll

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// pairs returns both ends of some TCP connections, the server's adopted by one Poller.
func pairs(t *testing.T, n int) (poller *Poller, adopted []Conn, clients []net.Conn) {
	t.Helper()
	poller = New()
	t.Cleanup(poller.Close)
	for range n {
		accepted, client := pair(t)
		c := poller.Adopt(accepted).(*conn)
		t.Cleanup(func() { c.Close() })
		adopted, clients = append(adopted, c), append(clients, client)
	}
	return poller, adopted, clients
}

func pair(t *testing.T) (accepted, client net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if client, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	if accepted, err = listener.Accept(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { accepted.Close(); client.Close() })
	return accepted, client
}

// echo sends back what arrives, until it has an error to report. A glance takes at most five bytes.
type echo struct {
	Conn
	ended chan<- error
}

func (e echo) Glance(input []byte) int { return e.TryWrite(input[:min(len(input), 5)]) }

func (e echo) Resume() {
	for buffer := make([]byte, 7); ; {
		n, err := e.TryRead(buffer)
		if errors.Is(err, ErrNoInput) {
			e.Park(e)
			return
		}
		if err == nil {
			_, err = e.Write(buffer[:n])
		}
		if err != nil {
			e.ended <- err
			return
		}
	}
}

func echoAll(adopted []Conn) <-chan error {
	ended := make(chan error, len(adopted))
	for _, c := range adopted {
		echo{c, ended}.Resume()
	}
	return ended
}

// talk has each client check echoes of many sizes, some longer than a glance is offered, until it has had enough.
func talk(t *testing.T, clients []net.Conn, enough func() bool) {
	var talkers sync.WaitGroup
	for _, client := range clients {
		talkers.Go(func() {
			for turn := 0; turn < 20 || !enough(); turn++ {
				sent := make([]byte, []int{1, 5, 6, 20, 512, 700}[turn%6])
				_, _ = rand.Read(sent)
				got := make([]byte, len(sent))
				_, writeErr := client.Write(sent)
				if _, err := io.ReadFull(client, got); writeErr != nil || err != nil || !bytes.Equal(got, sent) {
					t.Errorf("sent %x (%v), got %x (%v)", sent, writeErr, got, err)
					return
				}
			}
		})
	}
	talkers.Wait()
}

func after(d time.Duration) func() bool {
	start := time.Now()
	return func() bool { return time.Since(start) > d }
}

func TestParkedReadersMissNothingAsTheLoadComesAndGoes(t *testing.T) {
	_, adopted, clients := pairs(t, 32)
	echoAll(adopted)
	for _, talkers := range [][]net.Conn{clients, clients[:1], clients} {
		talk(t, talkers, after(3*loadWindow))
	}
}

func TestReadersAreServedWhetherAGathererWorksStallsOrRests(t *testing.T) {
	poller, adopted, clients := pairs(t, 64)
	echoAll(adopted)
	// gather calls Gather until it has reported the wanted answer a few times.
	gather := func(want bool) (done func() bool) {
		var seen atomic.Int32
		go func() {
			for seen.Load() < 20 {
				busy := poller.Gather()
				if !busy {
					time.Sleep(gap)
				}
				if busy == want {
					seen.Add(1)
				}
			}
		}()
		return func() bool { return seen.Load() == 20 }
	}
	talk(t, clients, gather(true))
	talk(t, clients, after(3*relief)) // The gatherer has gone, as if the store had hung.
	talk(t, clients[:1], gather(false))
	talk(t, clients, gather(true))
}

func TestAParkedReaderHearsOfEitherEndClosing(t *testing.T) {
	_, adopted, clients := pairs(t, 2)
	ended := echoAll(adopted)
	clients[0].Close()
	if err := <-ended; !errors.Is(err, io.EOF) {
		t.Errorf("after the client closed: %v", err)
	}
	adopted[1].Close()
	if err := <-ended; !errors.Is(err, net.ErrClosed) {
		t.Errorf("after the server closed: %v", err)
	}
	if _, err := clients[1].Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
		t.Errorf("the client read %v", err)
	}
}

func TestWriteWaitsForASlowReaderUntilItIsClosed(t *testing.T) {
	_, adopted, clients := pairs(t, 1)
	data := bytes.Repeat([]byte("0123456789"), 2<<20)
	taken := adopted[0].TryWrite(data)
	if taken == 0 || taken == len(data) {
		t.Fatalf("the kernel took %d of %d bytes", taken, len(data))
	}
	written := make(chan error)
	go func() {
		for _, part := range [][]byte{data[taken:], data} {
			_, err := adopted[0].Write(part)
			written <- err
		}
	}()
	got := make([]byte, len(data))
	if _, err := io.ReadFull(clients[0], got); errors.Join(err, <-written) != nil || !bytes.Equal(got, data) {
		t.Fatalf("the data didn't arrive whole: %v", err)
	}
	adopted[0].Close()
	if err := <-written; !errors.Is(err, net.ErrClosed) {
		t.Errorf("a write that nobody reads ended with %v", err)
	}
}

func TestOnlyManyPlayersMakeAServerWait(t *testing.T) {
	for _, c := range []struct {
		name              string
		sockets, arrivals int
		over              time.Duration
		busy              bool
	}{
		{"one player, however fast", 1, 100 * busyArrivals, loadWindow, false},
		{"a few moves", 50, busyArrivals / 2, loadWindow, false},
		{"a burst long ago", 50, 2 * busyArrivals, time.Minute, false},
		{"many moves", 50, 2 * busyArrivals, loadWindow, true},
	} {
		start := time.Now()
		p := pacer{windowStart: start}
		for i := range c.arrivals {
			p.note(int32(i % c.sockets))
		}
		if got := p.judge(start.Add(c.over)); got != c.busy {
			t.Errorf("%s: busy is %v", c.name, got)
		}
		if p.judge(start.Add(c.over + loadWindow)) {
			t.Errorf("%s: still busy after a silent window", c.name)
		}
	}
}
