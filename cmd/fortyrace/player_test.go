package main

import (
	"context"
	"log/slog"
	"net/http"
	"strings"
	"sync"
	"testing"

	"fortyrace/server"
	"fortyrace/server/client"
)

func TestAPlayerIsExportedAndDeletedThroughARunningServerAndOnAStoreThatIsFree(t *testing.T) {
	data, ready, done := t.TempDir(), make(chan server.Addresses, 1), make(chan error, 1)
	ctx, cancel := context.WithCancel(t.Context())
	go func() {
		defer close(ready)
		done <- server.Run(ctx, server.Config{
			Addr: "127.0.0.1:0", DataDir: data, DealPool: -1,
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
	url := (<-ready).Local
	guests := map[string]*client.Client{"Ann": {URL: url}, "Ben": {URL: url}}
	for name, guest := range guests {
		if err := guest.Register(ctx, name); err != nil {
			t.Fatal(err)
		}
	}

	want := func(code int, words string, args ...string) {
		t.Helper()
		var said strings.Builder
		if got := run(t.Context(), console{nil, &said, &said}, append([]string{"player", "--data", data}, args...)); got != code || !strings.Contains(said.String(), words) {
			t.Errorf("player %v exits with %d and says %q, want %d and %q", args, got, said.String(), code, words)
		}
	}
	exportAndDelete := func(name string) {
		t.Helper()
		id := guests[name].Guest.ID
		want(2, "say what to do", id)
		want(2, "isn't a player's id", "delete", name)
		want(1, "no player with that id", "delete", "0b9d6f1e-5c0a-4f0e-9d55-2f1a7c3e8b42")
		want(0, `"name":"`+name+`"`, "export", id)
		want(0, "The player is deleted", "delete", strings.ToUpper(id))
		want(0, "The player is deleted", "delete", id)
		want(1, "has been deleted", "export", id)
	}
	exportAndDelete("Ann")
	if guests["Ann"].Call(ctx, http.MethodGet, "/api/me", nil, nil) == nil {
		t.Error("her token still works")
	}
	stop()
	exportAndDelete("Ben")
}
