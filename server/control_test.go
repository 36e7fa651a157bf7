package server

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"fortyrace/server/internal/store"
	"fortyrace/server/internal/store/bolt"
	"fortyrace/server/protocol"
)

// serveFolder runs a server that opens its own embedded store, as the program's does.
func serveFolder(t *testing.T, dir string) *node {
	n, ready, done := &node{t: t}, make(chan Addresses, 1), make(chan error, 1)
	ctx, cancel := context.WithCancel(context.Background())
	config := Config{
		Addr: "127.0.0.1:0", DataDir: dir, DealPool: -1, Ready: func(at Addresses) { ready <- at },
		Logger: slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelWarn})),
	}
	go func() {
		defer close(ready)
		done <- run(ctx, config, func(ctx context.Context, c Config) (st store.Store, err error) {
			n.store, err = openStore(ctx, c)
			return n.store, err
		})
	}()
	n.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil {
			t.Errorf("the server failed: %v", err)
		}
	})
	t.Cleanup(n.stop)
	n.Addresses = <-ready
	return n
}

// heldWriter tells of its first write, and holds that until it is released.
type heldWriter struct {
	io.Writer
	began, release chan struct{}
	once           sync.Once
}

func (h *heldWriter) Write(p []byte) (int, error) {
	h.once.Do(func() {
		close(h.began)
		<-h.release
	})
	return h.Writer.Write(p)
}

// stalledExport starts an export of more than sockets hold, which reads nothing until finish is called.
func stalledExport(t *testing.T, n *node, dir string, to io.Writer) (finish func() error) {
	for i := range 12 {
		filler := make([]byte, 1<<20)
		must(rand.Read(filler))(t)
		must(0, n.store.Put(t.Context(), fmt.Sprint("filler/", i), filler, 0))(t)
	}
	held, done := &heldWriter{Writer: to, began: make(chan struct{}), release: make(chan struct{})}, make(chan error, 1)
	go func() {
		_, err := Export(t.Context(), Config{DataDir: dir}, held)
		done <- err
	}()
	select {
	case <-held.began:
	case err := <-done:
		t.Fatalf("the export ended with %v", err)
	}
	return func() error {
		close(held.release)
		return <-done
	}
}

func TestAnExportWhileServingIsOneMomentAndHoldsNobodyUp(t *testing.T) {
	t.Parallel()
	dir := filepath.Join(t.TempDir(), strings.Repeat("a long name ", 12)+"for a folder")
	n := serveFolder(t, dir)
	ann := n.guest("Ann")
	code := ann.create(seed83).Code
	a := ann.join(code)
	startRace(a)
	a.play("draw")

	var file bytes.Buffer
	finish := stalledExport(t, n, dir, &file)
	a.play("draw")
	a.giveUp()
	late := n.guest("Late")
	must(Strike(t.Context(), Config{DataDir: dir}, protocol.Strike{Player: ann.Guest.ID, Name: true}))(t)
	if name := call[protocol.Guest](ann, http.MethodGet, "/api/me", nil).Name; name == "Ann" {
		t.Error("the strike has not changed the name")
	}
	must(0, finish())(t)

	restored := t.TempDir()
	must(Import(t.Context(), Config{DataDir: restored}, bytes.NewReader(file.Bytes()), false))(t)
	n = serveFolder(t, restored)
	ann = ann.at(n)
	wantRefusal(t, late.at(n).failing(http.MethodGet, "/api/me", nil), protocol.Unauthorized)
	if name, room := call[protocol.Guest](ann, http.MethodGet, "/api/me", nil).Name, ann.room(code); name != "Ann" || room.Phase != protocol.Racing {
		t.Fatalf("the backup has the name %q, and a room that is %s", name, room.Phase)
	}
	ann.join(code).giveUp()
	if moves := must(ann.Record(t.Context(), code, 1, ann.Guest.ID))(t).Moves; len(moves) != 1 {
		t.Errorf("the backup has the moves %v", moves)
	}
}

func TestAnExportFailsIfTheServerStopsPartWay(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	n := serveFolder(t, dir)
	finish := stalledExport(t, n, dir, io.Discard)
	n.stop()
	if err := finish(); err == nil || !strings.Contains(err.Error(), "broke off") {
		t.Errorf("the export gives %v", err)
	}
}

func TestTheControlPortNeedsTheTokenInTheDataFolder(t *testing.T) {
	t.Parallel()
	dir := t.TempDir()
	path := filepath.Join(dir, controlFile)
	must(0, os.WriteFile(path, []byte("left by a crash"), 0o644))(t)
	n := serveFolder(t, dir)
	var at controlAddress
	must(0, json.Unmarshal(must(os.ReadFile(path))(t), &at))(t)
	if mode, private := must(os.Stat(path))(t).Mode(), must(os.Stat(filepath.Join(dir, "fortyrace.db")))(t).Mode(); mode != private {
		t.Errorf("the token's file has the mode %v, and the store %v", mode, private)
	}
	for _, verb := range []string{"export", "strike"} {
		for _, token := range []string{"", "Bearer ", "Bearer " + at.Token[1:], "Bearer " + n.guest("Ann").Guest.Token} {
			request := must(http.NewRequestWithContext(t.Context(), http.MethodPost, fmt.Sprintf("http://127.0.0.1:%d/%s", at.Port, verb), nil))(t)
			request.Header.Set("Authorization", token)
			response, err := http.DefaultClient.Do(request)
			if must(0, err)(t); response.Body.Close() != nil || response.StatusCode != http.StatusUnauthorized {
				t.Errorf("%s with %q gives %s", verb, token, response.Status)
			}
		}
	}
	n.stop()
	if _, err := os.Stat(path); !errors.Is(err, os.ErrNotExist) {
		t.Errorf("after the stop, the token's file gives %v", err)
	}
}

func TestACommandSaysWhenTheStoreIsHeldAndNoServerAnswers(t *testing.T) {
	if testing.Short() {
		t.Skip("it waits for a server")
	}
	t.Parallel()
	dir := t.TempDir()
	defer must(bolt.Open(dir, nil, nil))(t).Close()
	if _, err := Export(t.Context(), Config{DataDir: dir}, io.Discard); !errors.Is(err, errNoControl) {
		t.Errorf("the export gives %v", err)
	}
}
