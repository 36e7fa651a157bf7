//go:build linux || darwin

package server

import (
	"io"
	"net/http"
	"strings"
	"testing"

	"fortyrace/server/internal/store/disktest"
	"fortyrace/server/protocol"
)

func TestAFullServerIsReadAndExportedAndIsReadyOnceThereIsRoom(t *testing.T) {
	disktest.InOwnProcess(t, func(t *testing.T) {
		dir := t.TempDir()
		n := serveFolder(t, dir)
		ann := n.guest("Ann")
		stored := ann.create(seed83).Code
		n.stop()
		n = serveFolder(t, dir)
		ann = ann.at(n)
		loaded := ann.create(seed83).Code
		a := ann.join(loaded)
		startRace(a)
		a.play("draw")

		makeRoom := disktest.LimitFiles(t, 1)
		wantRefusal(t, ann.failing(http.MethodPost, "/api/rooms", seed83), protocol.StoreFull)
		if ready, alive := n.status(http.MethodGet, "/readyz", ""), n.status(http.MethodGet, "/healthz", ""); ready != http.StatusServiceUnavailable || alive != http.StatusOK {
			t.Errorf("/readyz says %d, and /healthz %d", ready, alive)
		}
		a.send(protocol.Resign{})
		wantRefusal(t, await[protocol.Error](a), protocol.StoreFull)
		for _, path := range []string{"/api/me", "/api/me/games", "/api/rooms/" + stored, "/api/rooms/" + loaded} {
			if err := ann.failing(http.MethodGet, path, nil); err != nil {
				t.Errorf("GET %s: %v", path, err)
			}
		}
		if summary, err := Export(t.Context(), Config{DataDir: dir}, io.Discard); err != nil || !strings.HasPrefix(summary, "races: 2,") {
			t.Errorf("the export gives %q and %v", summary, err)
		}

		makeRoom()
		eventually(t, "the server is ready", func() bool { return n.status(http.MethodGet, "/readyz", "") == http.StatusOK })
		ann.join(loaded).giveUp()
	})
}
