package api

import (
	"bytes"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"testing"

	"github.com/coder/websocket"

	"fortyrace/server/internal/poll"
)

func TestFramingFindsTheEndsOfMessagesHoweverTheyArrive(t *testing.T) {
	frame := func(payload int, header ...byte) []byte {
		return slices.Concat(header, []byte{1, 2, 3, 4}, bytes.Repeat([]byte{0x81}, payload))
	}
	ping := frame(2, 0x89, 0x82)
	messages := [][]byte{
		frame(0, 0x81, 0x80),
		frame(300, 0x81, 0xfe, 1, 44),
		ping,
		frame(70_000, 0x82, 0xff, 0, 0, 0, 0, 0, 1, 0x11, 0x70),
		slices.Concat(frame(3, 0x01, 0x83), ping, frame(0, 0x00, 0x80), frame(125, 0x80, 0xfd)),
	}
	for _, step := range []int{1, 3, 128} {
		var f framing
		for i, message := range messages {
			left := len(message)
			for part := range slices.Chunk(message, step) {
				f.advance(part)
				if left -= len(part); f.betweenMessages() != (left == 0) {
					t.Fatalf("message %d, %d bytes at a time: wrong with %d bytes to go", i, step, left)
				}
			}
		}
	}
}

// The library doesn't promise that a socket outlives a failed read, and parking depends on it.
func TestASocketGoesOnAfterFindingNoInput(t *testing.T) {
	poller := poll.New()
	defer poller.Close()
	type result struct {
		text  string
		parks int
		err   error
	}
	results := make(chan result, 1)
	site := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		var got result
		defer func() { results <- got }()
		h := &hijacker{ResponseWriter: w, limits: &Limits{SendBufferBytes: 1 << 10, StallSeconds: 60}, poller: poller}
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
			resumed := make(chan struct{})
			h.conn.Park(func() { close(resumed) })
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
	if got := <-results; got.text != "hello" || got.err != nil || got.parks == 0 && runtime.GOOS == "linux" {
		t.Errorf("got %+v", got)
	}
}
