package socket

import (
	"bufio"
	"bytes"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/coder/websocket"

	"fortyrace/server/internal/metrics"
)

var roomyLimits = Limits{
	FrameBytes: 1 << 10, SendBufferBytes: 1 << 20, StallSeconds: 30, MessagesPerSecond: 100, WatchesPerMinute: 100,
	SocketsPerPlayer: 10, SocketsPerAddress: 10, OpeningsPerPlayer: 10, OpeningsPerAddress: 10, FramesPerAddress: 100,
}

// pipeWriter is a response whose connection is a pipe, on which time can be faked.
type pipeWriter struct {
	http.ResponseWriter
	conn net.Conn
}

func (w pipeWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	return w.conn, bufio.NewReadWriter(bufio.NewReader(w.conn), bufio.NewWriter(w.conn)), nil
}

// openPipe opens a socket that is in no room, and returns the peer's end.
func openPipe(t *testing.T, srv *Server, guest string) net.Conn {
	return openPipeOf(t, &socket{server: srv, guest: guest})
}

func openPipeOf(t *testing.T, s *socket) net.Conn {
	ours, theirs := net.Pipe()
	r := httptest.NewRequest(http.MethodGet, "/", nil)
	r.Header = http.Header{
		"Connection": {"Upgrade"}, "Upgrade": {"websocket"}, "Sec-Websocket-Version": {"13"}, "Sec-Websocket-Key": {"AAAAAAAAAAAAAAAAAAAAAA=="},
	}
	upgrade := &upgradeWriter{ResponseWriter: pipeWriter{httptest.NewRecorder(), ours}, socket: s}
	err := s.server.reserve(s)
	if err == nil {
		s.ws, err = websocket.Accept(upgrade, r, nil)
	}
	if err != nil {
		t.Fatal(err)
	}
	s.open(upgrade.conn)
	go s.Resume()
	return theirs
}

func onFakeTime(t *testing.T, test func(*testing.T, *Server)) {
	synctest.Test(t, func(t *testing.T) {
		srv := NewServer(Config{Poller: NewPoller(true), Metrics: metrics.New(), Limits: roomyLimits})
		defer srv.Close()
		test(t, srv)
	})
}

var emptyPong = []byte{0x8a, 0x80, 0, 0, 0, 0}

func TestASilentSocketIsPingedAndClosedOnlyIfItDoesNotAnswer(t *testing.T) {
	onFakeTime(t, func(t *testing.T, srv *Server) {
		peer, ping := openPipe(t, srv, "ann"), make([]byte, 2)
		for range 10 {
			if _, err := io.ReadFull(peer, ping); err != nil || !bytes.Equal(ping, []byte{pingFrame, 0}) {
				t.Fatalf("read % x, %v", ping, err)
			}
			time.Sleep(29 * time.Second)
			_, _ = peer.Write(emptyPong)
		}
		answered := time.Now()
		if _, _ = io.ReadAll(peer); time.Since(answered) < 45*time.Second || time.Since(answered) > 50*time.Second {
			t.Errorf("it was closed after %v of silence", time.Since(answered))
		}
	})
}

func TestAFrameThatTricklesInCountsOnceForEachPiece(t *testing.T) {
	onFakeTime(t, func(t *testing.T, srv *Server) {
		peer, start := openPipe(t, srv, "ann"), time.Now()
		for _, b := range append([]byte{textFrame, 0xfe, 2, 0, 0, 0, 0, 0}, make([]byte, 400)...) {
			_, _ = peer.Write([]byte{b})
		}
		if took := time.Since(start); took < 3*time.Second {
			t.Errorf("400 pieces, at 100 a second, were read in %v", took)
		}
		peer.Close()
	})
}

func TestAllowancesAreForgottenOnceTheyHaveRefilled(t *testing.T) {
	onFakeTime(t, func(t *testing.T, srv *Server) {
		kept := func() (n int) {
			synctest.Wait()
			srv.mu.Lock()
			defer srv.mu.Unlock()
			for _, address := range srv.accounts.addresses {
				n += 1 + len(address.spare)
			}
			return n + len(srv.accounts.players)
		}
		peers := []net.Conn{openPipe(t, srv, "ann"), openPipe(t, srv, "")}
		for _, s := range srv.openSockets() {
			s.allowance.messages.AllowN(time.Now(), 1000)
		}
		for _, peer := range peers {
			peer.Close()
		}
		if time.Sleep(keepAliveRound); kept() != 3 {
			t.Errorf("%d are kept of a player, an address and its spectator", kept())
		}
		if time.Sleep(2 * keepAliveRound); kept() != 0 {
			t.Errorf("%d are still kept", kept())
		}
	})
}
