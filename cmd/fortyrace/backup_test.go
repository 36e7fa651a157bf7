package main

import (
	"bytes"
	"context"
	"os"
	"strings"
	"testing"

	"fortyrace/server"
	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

// visit runs a server on a data folder for as long as use takes.
func visit(t *testing.T, dir string, use func(url string) error) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	defer stop()
	var failure error
	err := server.Run(ctx, server.Config{Addr: "127.0.0.1:0", DataDir: dir, DealPool: -1, Ready: func(at server.Addresses) {
		failure = use(at.Local)
		stop()
	}})
	if err != nil || failure != nil {
		t.Fatal(err, failure)
	}
}

func TestABackupCarriesAGuestAndTheirRoomToAnotherStore(t *testing.T) {
	t.Chdir(t.TempDir())
	var guest client.Client
	var room protocol.Room
	visit(t, "old", func(url string) (err error) {
		guest.URL = url
		if err = guest.Register(t.Context(), "Zoë"); err == nil {
			room, err = guest.CreateRoom(t.Context(), protocol.Choices{})
		}
		return err
	})
	command := func(line string, input []byte, wantCode int, wantText string) []byte {
		t.Helper()
		var out, errs bytes.Buffer
		code := run(t.Context(), console{bytes.NewReader(input), &out, &errs}, strings.Fields(line))
		if code != wantCode || !strings.Contains(out.String()+errs.String(), wantText) {
			t.Fatalf("%s: exit %d, %s", line, code, &errs)
		}
		return out.Bytes()
	}
	command("export --data typo backup.gz", nil, 1, "no store in typo")
	command("export --data old backup.gz", nil, 0, "races: 1,")
	command("export --data old backup.gz", nil, 2, "--force")
	command("export --data old backup.gz --force", nil, 0, "races: 1,")
	piped := command("export --data old -", nil, 0, "races: 1,")
	command("import --data untouched -", piped[:len(piped)-9], 2, "nothing was written")
	command("import --data untouched missing.gz", nil, 2, "cannot read missing.gz")
	command("import --data new -", piped, 0, "races: 1,")
	command("import --data new backup.gz", nil, 1, "--merge")
	command("import --data new backup.gz --merge", nil, 0, "races: 1,")
	if files, _ := os.ReadDir("."); len(files) != 3 {
		t.Errorf("the refused commands left files: %v", files)
	}

	visit(t, "new", func(url string) error {
		guest.URL = url
		conn, err := guest.Dial(t.Context(), room.Code)
		if err == nil {
			defer conn.Close()
			if got := conn.Welcome.Room; got.Host != guest.Guest.ID || got.Players[0].Name != "Zoë" {
				t.Errorf("the room is %+v", got)
			}
		}
		return err
	})
}
