package poll

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"sync"
	"testing"
	"time"
)

// pairs returns both ends of some TCP connections, the server's adopted by one Poller.
func pairs(t *testing.T, n int) (adopted []Conn, clients []net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	poller := New()
	t.Cleanup(poller.Close)
	for range n {
		client, dialErr := net.Dial("tcp", listener.Addr().String())
		if dialErr != nil {
			t.Fatal(dialErr)
		}
		accepted, err := listener.Accept()
		if err != nil {
			t.Fatal(err)
		}
		c := poller.Adopt(accepted).(*conn)
		t.Cleanup(func() { c.Close(); client.Close() })
		adopted, clients = append(adopted, c), append(clients, client)
	}
	return adopted, clients
}

// echo sends back what arrives, parking in between, until it has an error to report.
func echo(c Conn, ended chan<- error) {
	for buffer := make([]byte, 7); ; {
		n, err := c.TryRead(buffer)
		if errors.Is(err, ErrNoInput) {
			c.Park(func() { echo(c, ended) })
			return
		}
		if err == nil {
			_, err = c.Write(buffer[:n])
		}
		if err != nil {
			ended <- err
			return
		}
	}
}

func TestParkedReadersMissNothingAsTheLoadComesAndGoes(t *testing.T) {
	adopted, clients := pairs(t, 32)
	ended := make(chan error, len(adopted))
	for _, c := range adopted {
		echo(c, ended)
	}
	for _, talkers := range [][]net.Conn{clients, clients[:1], clients} {
		var talk sync.WaitGroup
		for _, client := range talkers {
			talk.Go(func() {
				for size, start := 1, time.Now(); time.Since(start) < 3*loadWindow; size = size%20 + 1 {
					sent, got := []byte(rand.Text()[:size]), make([]byte, size)
					_, writeErr := client.Write(sent)
					if _, err := io.ReadFull(client, got); writeErr != nil || err != nil || !bytes.Equal(got, sent) {
						t.Errorf("sent %q (%v), got %q (%v)", sent, writeErr, got, err)
						return
					}
				}
			})
		}
		talk.Wait()
	}
}

func TestAParkedReaderHearsOfEitherEndClosing(t *testing.T) {
	adopted, clients := pairs(t, 2)
	ended := make(chan error)
	echo(adopted[0], ended)
	echo(adopted[1], ended)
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
	adopted, clients := pairs(t, 1)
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
