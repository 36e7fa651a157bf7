package server

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"

	"fortyrace/server/protocol"
)

const healthRequest = "GET /healthz HTTP/1.1\r\nHost: x\r\n\r\n"

func answered(t *testing.T, conn net.Conn) net.Conn {
	t.Helper()
	response := must(http.ReadResponse(bufio.NewReader(conn), nil))(t) //nolint:bodyclose // The next line does.
	defer response.Body.Close()
	if must(io.ReadAll(response.Body))(t); response.StatusCode != http.StatusOK {
		t.Fatalf("got %s", response.Status)
	}
	return conn
}

func wantClosed(t *testing.T, conn net.Conn) {
	t.Helper()
	if _, err := io.Copy(io.Discard, conn); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatal("the connection is still open")
	}
}

func TestConnectionsThatKeepTheServerWaitingMakeRoomForOthers(t *testing.T) {
	for name, sent := range map[string]string{
		"silent":       "",
		"kept alive":   healthRequest,
		"slow headers": "GET / HTTP/1.1\r\nHost: x\r\n",
		"slow body":    "POST /api/players HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n\r\n{",
	} {
		t.Run(name, func(t *testing.T) {
			eachTransport(t, func(t *testing.T, s *site) {
				n := s.start(limit("header-seconds", 600), func(c *Config) { c.descriptors = 64 })
				playsOn, first := n.bystander(), n.dialRaw(sent)
				if sent == healthRequest {
					answered(t, first)
				}
				for range 64 {
					_, _ = io.WriteString(n.dialRaw(""), sent) // It may have been closed already.
				}
				wantClosed(t, first)
				eventually(t, "a new connection is served", func() bool {
					conn := n.dialRaw("")
					_, _ = io.WriteString(conn, healthRequest)
					line, _ := bufio.NewReader(conn).ReadString('\n')
					return strings.Contains(line, "200")
				})
				playsOn()
			})
		})
	}
}

func TestAProxysConnectionsCountAgainstTheAddressThatTheyServe(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(behindProxy, limit("connections-per-address", 1), limit("header-seconds", 600))
	slowBody := func(address string) net.Conn {
		conn := n.dialRaw("POST /api/players HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: " + address + "\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n")
		must(io.ReadFull(conn, make([]byte, len("HTTP/1.1 100 Continue\r\n\r\n"))))(t)
		return conn
	}
	idle := []net.Conn{answered(t, n.dialRaw(healthRequest)), n.dialRaw(""), n.dialRaw("")}
	neighbour, first := slowBody("192.0.2.1"), slowBody("192.0.2.2")
	slowBody("192.0.2.2")
	wantClosed(t, first)
	must(io.WriteString(neighbour, "{}"))(t)
	if line := must(bufio.NewReader(neighbour).ReadString('\n'))(t); !strings.Contains(line, "201") {
		t.Errorf("the neighbour got %s", line)
	}
	for i, conn := range idle {
		must(fmt.Fprintf(conn, "GET /healthz HTTP/1.1\r\nHost: x\r\nX-Forwarded-For: 198.51.100.%d\r\n\r\n", i))(t)
		answered(t, conn)
	}
}

func TestARouteThatIgnoresItsBodyWaitsForItAllTheSame(t *testing.T) {
	t.Parallel()
	// Until the body has come, the connection counts as idle and may be closed under the route.
	conn := embedded(t).start().dialRaw("GET /api/server HTTP/1.1\r\nHost: x\r\nExpect: 100-continue\r\nContent-Length: 2\r\n\r\n")
	if line := must(bufio.NewReader(conn).ReadString('\n'))(t); !strings.Contains(line, "100 Continue") {
		t.Errorf("before its body, the request got %s", line)
	}
}

func TestSocketsLeaveDescriptorsForOtherAddressesAndForRequests(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(behindProxy, func(c *Config) { c.descriptors = 32 })
		code := n.guest("Ann").create(protocol.Choices{}).Code
		for range 14 {
			n.watchRaw(code)
		}
		wantRefusal(t, n.anyone().tryWatching(code), protocol.RateLimited)
		n.watchRaw(code, "X-Forwarded-For: 192.0.2.1")
		n.watchRaw(code, "X-Forwarded-For: 192.0.2.2")
		if got := n.status(http.MethodGet, "/ws/"+code+"?role=spectator", "", "X-Forwarded-For", "192.0.2.3"); got != http.StatusServiceUnavailable {
			t.Errorf("a socket too many for the server gets %d", got)
		}
		answered(t, n.dialRaw(healthRequest))
	})
}

func TestEnoughDescriptorsLeaveTheLimitsAsTheyAre(t *testing.T) {
	t.Parallel()
	for _, descriptors := range []int{0, 16_384, 1 << 20} {
		defaults := must(Config{}.limits())(t)
		fitted := defaults
		fitDescriptors(&fitted, descriptors)
		if fitted.Sockets+fitted.Connections > descriptors-reservedDescriptors && descriptors > 0 {
			t.Errorf("%d descriptors are all given away: %+v", descriptors, fitted)
		}
		if fitted.Sockets = 0; fitted != defaults {
			t.Errorf("%d descriptors give %+v", descriptors, fitted)
		}
	}
}
