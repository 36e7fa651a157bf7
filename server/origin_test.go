package server

import (
	"net/http"
	"testing"

	"github.com/coder/websocket"

	"fortyrace/server/protocol"
)

// through sends a write and opens a socket as a proxy would, under another Host, and returns their statuses.
func (n *node) through(host, origin string, v visitor, room string) (write, socket int) {
	n.t.Helper()
	header := http.Header{"Origin": {origin}, "Authorization": {"Bearer " + v.Guest.Token}}
	request := must(http.NewRequestWithContext(n.t.Context(), http.MethodPost, n.Local+"/api/rooms", nil))(n.t)
	request.Host, request.Header = host, header
	written := must(http.DefaultClient.Do(request))(n.t) //nolint:bodyclose // It can't see through must.
	defer written.Body.Close()

	conn, opened, err := websocket.Dial(n.t.Context(), n.Local+"/ws/"+room, &websocket.DialOptions{Host: host, HTTPHeader: header}) //nolint:bodyclose // Dial has.
	if opened == nil {
		n.t.Fatal(err)
		return 0, 0
	}
	if conn != nil {
		_ = conn.CloseNow()
	}
	return written.StatusCode, opened.StatusCode
}

func TestASchemesDefaultPortIsTheSameAsNoneAndOtherPortsDiffer(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.PublicURL = "https://public.test:443" })
	ann := n.guest("Ann")
	room := ann.create(protocol.Choices{}).Code
	for _, c := range []struct {
		host, origin string
		same         bool
	}{
		{"cards.test:443", "https://cards.test", true},
		{"Cards.Test:80", "http://cards.test", true},
		{"cards.test", "https://cards.test:443", true},
		{"[::1]:443", "https://[::1]", true},
		{"cards.test:8443", "https://cards.test:8443", true},
		{"inner.test:4048", "https://public.test", true},
		{"cards.test:443", "http://cards.test", false},
		{"cards.test:80", "https://cards.test", false},
		{"cards.test:8443", "https://cards.test", false},
		{"cards.test:443", "https://cards.test:8443", false},
		{"cards.test", "https://cards.test:80", false},
		{"cards.test:443", "https://other.test", false},
		{"inner.test:4048", "https://public.test:8443", false},
	} {
		want := [2]int{http.StatusForbidden, http.StatusForbidden}
		if c.same {
			want = [2]int{http.StatusCreated, http.StatusSwitchingProtocols}
		}
		if write, socket := n.through(c.host, c.origin, ann, room); [2]int{write, socket} != want {
			t.Errorf("a write and a socket from %s to %s get %d and %d, want %v", c.origin, c.host, write, socket, want)
		}
	}
}

func TestTheCookieIsSecureAtThePublicURLWhetherOrNotTheHostNamesItsPort(t *testing.T) {
	t.Parallel()
	n := embedded(t).start(func(c *Config) { c.PublicURL = "https://cards.test" })
	for host, want := range map[string]bool{"cards.test": true, "cards.test:443": true, "cards.test:4048": false} {
		request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, n.Local+"/api/players", nil))(t)
		request.Host = host
		response := must(http.DefaultClient.Do(request))(t) //nolint:bodyclose // It can't see through must.
		response.Body.Close()
		if cookie := response.Cookies()[0]; cookie.Secure != want {
			t.Errorf("at %s, Secure is %t", host, cookie.Secure)
		}
	}
}
