package poll

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io"
	"net"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// patience is how long a test waits for what should come at once, on a loaded machine.
const patience = 30 * time.Second

// eachPoller runs a test on this system's best Poller and on the plain one.
func eachPoller(t *testing.T, test func(*testing.T, Poller)) {
	t.Run("auto", func(t *testing.T) { test(t, New()) })
	t.Run("plain", func(t *testing.T) { test(t, Plain{}) })
}

// connect returns both ends of n TCP connections. The test's end closes them, and then the Poller.
func connect(t *testing.T, poller Poller, n int) (adopted []Conn, clients []net.Conn) {
	t.Helper()
	t.Cleanup(poller.Close)
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	for range n {
		client, err := net.Dial("tcp", listener.Addr().String())
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { client.Close() })
		accepted, err := listener.Accept()
		if err = errors.Join(err, client.SetDeadline(time.Now().Add(2*patience))); err != nil {
			t.Fatal(err)
		}
		conn := poller.Adopt(accepted)
		t.Cleanup(func() { conn.Close() })
		adopted, clients = append(adopted, conn), append(clients, client)
	}
	return adopted, clients
}

func receive(t *testing.T, results <-chan error) error {
	t.Helper()
	select {
	case err := <-results:
		return err
	case <-time.After(patience):
		t.Fatal("gave up waiting for a result")
		return nil
	}
}

// echo sends back what arrives, until it has an error to report. TryConsume takes at most five bytes.
type echo struct {
	Conn
	ended chan<- error
}

func (e echo) TryConsume(input []byte) int { return e.TryWrite(input[:min(len(input), 5)]) }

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
		c.Park(echo{c, ended})
	}
	return ended
}

// talk has each client check twenty echoes of many sizes, some longer than TryConsume is ever offered.
func talk(t *testing.T, clients []net.Conn) {
	t.Helper()
	talkUntil(t, clients, "the echoes are back", func() bool { return true })
}

// talkUntil is like talk, but goes on until a condition has been seen to hold.
func talkUntil(t *testing.T, clients []net.Conn, what string, holds func() bool) {
	t.Helper()
	var (
		talkers sync.WaitGroup
		held    atomic.Bool
	)
	deadline := time.Now().Add(patience)
	for _, client := range clients {
		talkers.Go(func() {
			for turn := 0; turn < 20 || !held.Load() && time.Now().Before(deadline); turn++ {
				sent := make([]byte, []int{1, 5, 6, 20, 512, 700}[turn%6])
				_, _ = rand.Read(sent)
				got := make([]byte, len(sent))
				_, writeErr := client.Write(sent)
				if _, err := io.ReadFull(client, got); writeErr != nil || err != nil || !bytes.Equal(got, sent) {
					t.Errorf("sent %x (%v), got %x (%v)", sent, writeErr, got, err)
					return
				}
				if holds() {
					held.Store(true)
				}
			}
		})
	}
	talkers.Wait()
	if t.Failed() || !held.Load() {
		t.Fatalf("gave up waiting until %s", what)
	}
}

func TestParkedReadersMissNothing(t *testing.T) {
	eachPoller(t, func(t *testing.T, poller Poller) {
		adopted, clients := connect(t, poller, 32)
		echoAll(adopted)
		talk(t, clients)
	})
}

func TestALonePlayerIsNotMadeToWaitForABatch(t *testing.T) {
	eachPoller(t, func(t *testing.T, poller Poller) {
		adopted, clients := connect(t, poller, 1)
		echoAll(adopted)
		talk(t, clients)
		if poller.Gather() {
			t.Error("Gather reports a busy server")
		}
	})
}

func TestAParkedReaderHearsOfEitherEndClosing(t *testing.T) {
	eachPoller(t, func(t *testing.T, poller Poller) {
		adopted, clients := connect(t, poller, 2)
		ended := echoAll(adopted)
		talk(t, clients)
		clients[0].Close()
		if err := receive(t, ended); !errors.Is(err, io.EOF) {
			t.Errorf("after the client closed: %v", err)
		}
		adopted[1].Close()
		if err := receive(t, ended); !errors.Is(err, net.ErrClosed) {
			t.Errorf("after the server closed: %v", err)
		}
		if _, err := clients[1].Read(make([]byte, 1)); !errors.Is(err, io.EOF) {
			t.Errorf("the client read %v", err)
		}
	})
}

func TestWriteWaitsForASlowReaderUntilItIsClosed(t *testing.T) {
	eachPoller(t, func(t *testing.T, poller Poller) {
		adopted, clients := connect(t, poller, 1)
		data := bytes.Repeat([]byte("0123456789"), 2<<20)
		taken := adopted[0].TryWrite(data)
		if taken == 0 && runtime.GOOS != "windows" || taken == len(data) {
			t.Fatalf("the kernel took %d of %d bytes", taken, len(data))
		}
		written := make(chan error, 2)
		go func() {
			_, err := adopted[0].Write(data[taken:])
			written <- err
			for err == nil {
				_, err = adopted[0].Write(data)
			}
			written <- err
		}()
		got := make([]byte, len(data))
		if _, err := io.ReadFull(clients[0], got); errors.Join(err, receive(t, written)) != nil || !bytes.Equal(got, data) {
			t.Fatalf("the data didn't arrive whole: %v", err)
		}
		adopted[0].Close()
		if err := receive(t, written); !errors.Is(err, net.ErrClosed) {
			t.Errorf("a write that nobody reads ended with %v", err)
		}
	})
}
