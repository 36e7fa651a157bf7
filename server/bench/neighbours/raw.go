package neighbours

import (
	"bufio"
	"bytes"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"strings"
	"sync/atomic"
	"time"
)

const (
	// answerWait is how long a bare connection waits for the server.
	answerWait = 2 * time.Second
	// fillWait is how long the visitor goes on opening idle connections.
	fillWait = 30 * time.Second
)

// request opens a connection, sends a GET with some more header lines, and reads a response that must have a status.
func (v *Visitor) request(ctx context.Context, path, headers string, status int) (*net.TCPConn, error) {
	host := strings.TrimPrefix(v.URL, "http://")
	ctx, cancel := context.WithTimeout(ctx, answerWait)
	defer cancel()
	opened, err := dialer.DialContext(ctx, "tcp", host)
	if err != nil {
		return nil, err
	}
	conn := opened.(*net.TCPConn)
	// Lingering would keep thousands of ports from the next run. The rest fails only if the next call does.
	_ = conn.SetLinger(0)
	_ = conn.SetDeadline(time.Now().Add(answerWait))
	_, _ = fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\n%s\r\n", path, host, headers)
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err == nil {
		defer response.Body.Close()
		if response.StatusCode == status {
			return conn, conn.SetDeadline(time.Time{})
		}
		err = refusalIn(response)
	}
	conn.Close()
	return nil, err
}

// holdConnections makes one request on each of many connections, and leaves them open. It begins once it has tried them all.
func (v *Visitor) holdConnections(ctx context.Context, begin func()) error {
	var tried atomic.Int64
	deadline := time.Now().Add(fillWait)
	atOnce(16, func(int) {
		for int(tried.Add(1)) <= v.IdleConnections && time.Now().Before(deadline) {
			asked := time.Now()
			conn, err := v.request(ctx, "/healthz", "", http.StatusOK)
			if v.tally.add(err, asked); err == nil {
				context.AfterFunc(ctx, func() { conn.Close() })
			} else if outcomeOf(err) == Unanswered {
				return // The server takes no more, and each try would wait as long.
			}
		}
	})
	begin()
	<-v.stopped
	return nil
}

const upgradeHeaders = "Connection: Upgrade\r\nUpgrade: websocket\r\nSec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"

// emptyFrame is a client's frame with no payload, given its first byte: the final bit and the opcode.
func emptyFrame(first byte) []byte { return []byte{first, 0x80, 0, 0, 0, 0} }

// sendEmptyFrames sends pongs on one socket, and on another a text message that empty continuations never finish.
// A frame counts as served once the kernel has taken it. A socket that is closed is opened again.
func (v *Visitor) sendEmptyFrames(ctx context.Context, begin func()) error {
	const together = 1000
	pong, text, continuation := emptyFrame(0x8A), emptyFrame(0x01), emptyFrame(0x00)
	streams := []struct{ first, rest []byte }{{pong, bytes.Repeat(pong, together)}, {text, bytes.Repeat(continuation, together)}}
	begin()
	atOnce(len(streams), func(i int) {
		v.every(100*time.Millisecond, func() {
			asked := time.Now()
			conn, err := v.request(ctx, "/ws/"+v.Rooms[0]+"?role=spectator", upgradeHeaders, http.StatusSwitchingProtocols)
			if err != nil {
				v.tally.add(err, asked)
				return
			}
			defer conn.Close()
			_ = conn.SetWriteBuffer(16 << 10) // So that few frames count which the server never read.
			go func() { _, _ = io.Copy(io.Discard, conn) }()
			_, err = conn.Write(streams[i].first)
			for more := true; more && err == nil; more = !isClosed(v.stopped) {
				_ = conn.SetWriteDeadline(time.Now().Add(answerWait))
				if _, err = conn.Write(streams[i].rest); err == nil {
					v.tally.addMany(Served, together)
				}
			}
			if err != nil {
				v.tally.add(err, asked)
			}
		})
	})
	return nil
}
