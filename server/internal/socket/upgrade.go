package socket

import (
	"bufio"
	"cmp"
	"errors"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"

	"fortyrace/server/internal/hub"
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

const (
	// A socket keeps the library's buffers for hours, so they are small. Whole messages are in frameBuffers.
	readBuffer = 16
	// writeBuffer holds the longest control frame, which is all that the library writes, so each comes in one piece.
	writeBuffer = 128
	// kernelBuffer would otherwise grow to megabytes of stale frames before a slow reader was noticed,
	// or of input from a peer that is being made to wait.
	kernelBuffer = 64 << 10
)

// ErrNoUpgrade is Serve's error for a request that would have been let in, had it asked for a WebSocket.
var ErrNoUpgrade = errors.New("the request doesn't ask for a WebSocket")

// Caller is someone who has been admitted to a room.
type Caller struct {
	// Person is empty for a spectator without a token.
	Person race.Person
	// Guest is the caller's present id. Person may have that of a guest who was merged into them, to keep a seat.
	Guest string
	// Device is the one whose sign-out closes the socket.
	Device string
	// Address is the key under which limits by address count the caller.
	Address string
	// Room is the room's own code, even if the caller came by its watch code.
	Room                   string
	Spectator, ByWatchCode bool
}

// Serve upgrades a request, whose origin must have been checked, and connects the socket to its room.
// It returns without waiting for the socket to close. If it returns an error, it has written no response.
func (srv *Server) Serve(w http.ResponseWriter, r *http.Request, caller Caller) (err error) {
	s := &socket{server: srv, guest: cmp.Or(caller.Guest, caller.Person.ID), device: caller.Device, address: caller.Address, role: rolePlayer}
	if caller.Spectator {
		s.role = roleSpectator
	}
	if err := srv.reserve(s); err != nil {
		return err
	}
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		srv.release(s)
		return ErrNoUpgrade
	}

	upgrade := &upgradeWriter{ResponseWriter: w, socket: s}
	// InsecureSkipVerify turns off only the library's check of the origin, which doesn't know the public URL.
	if s.ws, err = websocket.Accept(upgrade, r, &websocket.AcceptOptions{InsecureSkipVerify: true}); err != nil {
		srv.release(s)
		return nil //nolint:nilerr // Accept has answered.
	}
	s.open(upgrade.conn)
	bug := s.guard(func() {
		if caller.Spectator {
			s.peer, err = srv.Hub.Spectate(r.Context(), caller.Room, caller.ByWatchCode, caller.Person, s)
		} else {
			s.peer, err = srv.Hub.Join(r.Context(), caller.Room, caller.Person, s)
		}
	})
	if bug == nil && err != nil {
		refusal := hub.Refusal(err)
		s.Send(protocol.Encode(refusal))
		s.Close(hub.CloseCode(refusal), string(refusal.Code))
	}
	// Reading in a new goroutine lets this one end, which frees its grown stack and the HTTP server's buffers.
	go s.Resume()
	return nil
}

// upgradeWriter hands the WebSocket library an outbox in place of the bare connection.
type upgradeWriter struct {
	http.ResponseWriter
	socket *socket
	conn   *outbox
}

func (w *upgradeWriter) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, buffers, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	// The poller needs the bare connection, and what wrapped it for HTTP has no more to do.
	if wrapper, ok := conn.(interface{ NetConn() net.Conn }); ok {
		conn = wrapper.NetConn()
	}
	if tcp, ok := conn.(*net.TCPConn); ok {
		_, _ = tcp.SetWriteBuffer(kernelBuffer), tcp.SetReadBuffer(kernelBuffer) // The defaults will do.
	}
	s, srv := w.socket, w.socket.server
	w.conn = &outbox{inbox: inbox{Conn: srv.Poller.Adopt(conn), meter: s}, limits: &srv.Limits, buffers: srv.buffers, address: s.address}
	reader := buffers.Reader
	// A client may have sent frames along with its request, and the HTTP server's reader then holds them.
	if early, _ := reader.Peek(reader.Buffered()); len(early) > 0 {
		// What they cost is owed, and the next frame pays for it.
		frames := w.conn.received.advance(early)
		s.allowance.frames.ReserveN(time.Now(), min(frames, s.allowance.frames.Burst()))
	} else {
		reader = bufio.NewReaderSize(w.conn, readBuffer)
	}
	return w.conn, bufio.NewReadWriter(reader, bufio.NewWriterSize(w.conn, writeBuffer)), nil
}
