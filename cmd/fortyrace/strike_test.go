package main

import (
	"context"
	"log/slog"
	"strings"
	"sync"
	"testing"

	"fortyrace/server"
	"fortyrace/server/client"
)

func TestStrikeWorksThroughARunningServerAndOnAStoreThatIsFree(t *testing.T) {
	const token = "0123456789abcdef"
	data, ready, done := t.TempDir(), make(chan server.Addresses, 1), make(chan error, 1)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(ready)
		done <- server.Run(ctx, server.Config{
			Addr: "127.0.0.1:0", DataDir: data, OperatorToken: token, DealPool: -1,
			Logger: slog.New(slog.DiscardHandler), Ready: func(at server.Addresses) { ready <- at },
		})
	}()
	stop := sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Error(err)
		}
	})
	defer stop()
	rude := client.Client{URL: (<-ready).Local}
	if err := rude.Register(ctx, "Rude"); err != nil {
		t.Fatal(err)
	}

	want := func(code int, words string, args ...string) {
		t.Helper()
		var said strings.Builder
		if got := run(t.Context(), console{nil, &said, &said}, append([]string{"strike"}, args...)); got != code || !strings.Contains(said.String(), words) {
			t.Errorf("strike %v exits with %d and says %q, want %d and %q", args, got, said.String(), code, words)
		}
	}
	id := rude.Guest.ID
	want(2, "say what to strike", id)
	want(0, "The name is struck", "name", id, "--data", data)
	want(1, "made no attempt", "entry", id, "--data", data)
	want(2, "isn't a player's id", "entry", "Rude", "--data", data)
	want(1, "operator token", "name", id, "--url", rude.URL)
	want(0, "The name is struck", "name", id, "--url", rude.URL, "--operator-token", token)
	stop()
	want(0, "The name is struck", "name", id, "--data", data)
	want(1, "made no attempt", "entry", id, "--data", data)
	want(2, "isn't a player's id", "entry", "Rude", "--data", data)
	want(1, "there is no store", "name", id, "--data", t.TempDir())
}
