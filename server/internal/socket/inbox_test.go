package socket

import (
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/coder/websocket"

	"fortyrace/server/internal/socket/poll"
)

// waiter is a reader that leaves all input to Resume.
type waiter chan struct{}

func (waiter) TryConsume([]byte) int { return 0 }
func (w waiter) Resume()             { close(w) }

// The library doesn't promise that a socket outlives a failed read, and parking depends on it.
func TestASocketGoesOnAfterFindingNoInput(t *testing.T) {
	t.Run("auto", func(t *testing.T) { readPastPings(t, NewPoller(false)) })
	t.Run("plain", func(t *testing.T) { readPastPings(t, NewPoller(true)) })
}

// readPastPings checks that a message arrives after many pings, and that only a plain socket never parks meanwhile.
func readPastPings(t *testing.T, poller Poller) {
	srv := NewServer(Config{Poller: poller, Limits: roomyLimits})
	defer srv.Close()
	s := &socket{server: srv}
	if err := srv.reserve(s); err != nil {
		t.Fatal(err)
	}
	defer srv.release(s)
	_, plain := poller.(poll.Plain)
	type result struct {
		text  string
		parks int
		err   error
	}
	results := make(chan result, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var got result
		defer func() { results <- got }()
		h := &upgradeWriter{ResponseWriter: w, socket: s}
		ws, err := websocket.Accept(h, r, nil)
		if got.err = err; err != nil {
			return
		}
		defer h.conn.Close()
		for {
			_, reader, err := ws.Reader(r.Context())
			if !errors.Is(err, poll.ErrNoInput) {
				if got.err = err; err == nil {
					text, err := io.ReadAll(reader)
					got.text, got.err = string(text), err
				}
				return
			}
			got.parks++
			resumed := make(waiter)
			h.conn.Park(resumed)
			<-resumed
		}
	}))
	defer site.Close()
	client, _, err := websocket.Dial(t.Context(), site.URL, nil) //nolint:bodyclose // Dial closes it.
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = client.CloseNow() }()
	client.CloseRead(t.Context())
	for range 20 {
		if err := client.Ping(t.Context()); err != nil {
			t.Fatal(err)
		}
	}
	if err := client.Write(t.Context(), websocket.MessageText, []byte("hello")); err != nil {
		t.Fatal(err)
	}
	if got := <-results; got.text != "hello" || got.err != nil || (got.parks == 0) != plain {
		t.Errorf("got %+v", got)
	}
}
