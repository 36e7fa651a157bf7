package connlimit

import (
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

// site is a server on pipes, so that a test can wait until it has done all that it will.
type site struct {
	t        *testing.T
	arrivals chan net.Conn
	closed   chan struct{}
}

func (s site) Addr() net.Addr { return address("server") }
func (s site) Close() error   { close(s.closed); return nil }

func (s site) Accept() (net.Conn, error) {
	select {
	case conn := <-s.arrivals:
		return conn, nil
	case <-s.closed:
		return nil, net.ErrClosed
	}
}

type address string

func (a address) Network() string { return "pipe" }
func (a address) String() string  { return string(a) }

type addressedConn struct {
	net.Conn
	remote address
}

func (c addressedConn) RemoteAddr() net.Addr { return c.remote }

// within runs a test on a server whose /work takes as long as the test, and whose /long is a megabyte.
func within(t *testing.T, total, perAddress int, test func(site)) {
	synctest.Test(t, func(t *testing.T) {
		s := site{t, make(chan net.Conn), make(chan struct{})}
		server := &http.Server{Handler: http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			switch _, _ = io.ReadAll(r.Body); r.URL.Path {
			case "/work":
				<-s.closed
			case "/long":
				_, _ = w.Write(make([]byte, 1<<20))
			}
		})}
		defer server.Close()
		go func() {
			_ = Serve(server, s, Config{
				Total: total, PerAddress: perAddress, Refusal: []byte("busy"),
				PeerKey: net.Addr.String, RequestKey: func(r *http.Request) string { return r.RemoteAddr },
			})
		}()
		test(s)
	})
}

func (s site) dial(from address, sent string) net.Conn {
	ours, theirs := net.Pipe()
	s.t.Cleanup(func() { ours.Close() })
	s.arrivals <- addressedConn{theirs, from}
	go func() { _, _ = io.WriteString(ours, sent) }()
	synctest.Wait()
	return ours
}

// wantOpen takes a + for each connection that should be open, and a - for each that shouldn't.
func (s site) wantOpen(want string, conns ...net.Conn) {
	s.t.Helper()
	got := ""
	for _, conn := range conns {
		_ = conn.SetReadDeadline(time.Now())
		if _, err := conn.Read(nil); errors.Is(err, os.ErrDeadlineExceeded) {
			got += "+"
		} else {
			got += "-"
		}
	}
	if got != want {
		s.t.Errorf("the connections are %s, want %s", got, want)
	}
}

func get(path string) string { return "GET " + path + " HTTP/1.1\r\nHost: x\r\n\r\n" }

func TestAnAddressPastItsLimitLosesOnlyItsOwnLongestWaiting(t *testing.T) {
	within(t, 3, 2, func(s site) {
		conns := []net.Conn{s.dial("home", ""), s.dial("school", ""), s.dial("school", ""), s.dial("school", "")}
		s.wantOpen("+-++", conns...)
		s.wantOpen("--+++", append(conns, s.dial("café", ""))...)
	})
}

func TestARequestThatIsBeingWorkedOnIsNeverClosed(t *testing.T) {
	within(t, 9, 2, func(s site) {
		posted := s.dial("school", "POST /work HTTP/1.1\r\nHost: x\r\nContent-Length: 2\r\n\r\n{}")
		idle, working := s.dial("school", ""), s.dial("school", get("/work"))
		if reply, _ := io.ReadAll(s.dial("school", "")); string(reply) != "busy" {
			s.t.Errorf("one too many got %q", reply)
		}
		s.wantOpen("+-+", posted, idle, working)
	})
}

func TestAStalledDownloadGoesBeforeOneThatMoves(t *testing.T) {
	within(t, 99, 16, func(s site) {
		var conns []net.Conn
		download := func() {
			conns = append(conns, s.dial("school", get("/long")))
			_, _ = io.CopyN(io.Discard, conns[len(conns)-1], 8<<10)
			synctest.Wait()
		}
		for range 4 {
			download()
		}
		_, _ = io.CopyN(io.Discard, conns[0], 2*unitBytes)
		synctest.Wait()
		download()
		s.wantOpen("+-+++", conns...)
	})
}

func TestLongHeadersCountAsSeveralConnectionsUntilTheyAreAnswered(t *testing.T) {
	within(t, 99, 16, func(s site) {
		long := fmt.Sprintf("GET / HTTP/1.1\r\nHost: x\r\n%s", strings.Repeat("A: b\r\n", 1000))
		var conns []net.Conn
		for range 5 {
			conns = append(conns, s.dial("home", long+"\r\n"))
			_, _ = conns[len(conns)-1].Read(make([]byte, 1<<10))
			synctest.Wait()
		}
		s.wantOpen("+++++", conns...)
		conns = nil
		for range 5 {
			conns = append(conns, s.dial("school", long))
		}
		s.wantOpen("-++++", conns...)
	})
}
