package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"fortyrace/server/client"
	"fortyrace/server/protocol"
)

func TestADamagedPageCostsOnlyItsGuestsAndExportWarnsOfIt(t *testing.T) {
	t.Parallel()
	stopped, guests := t.TempDir(), make([]client.Client, 60)
	visit(t, stopped, func(url string) (err error) {
		for i := 0; i < len(guests) && err == nil; i++ {
			guests[i].URL = url
			err = guests[i].Register(t.Context(), fmt.Sprintf("Guest %02d", i))
		}
		return err
	})
	path, size := filepath.Join(stopped, "fortyrace.db"), os.Getpagesize()
	content := []byte(read(t, path))
	var page int
	for at := 0; at >= 0; at = bytes.Index(content, []byte("Guest 07")) { // A free page may hold an older copy.
		if at > 0 {
			page = at / size
			clear(content[page*size:][:size])
		}
	}
	running := t.TempDir()
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	} else if err := os.CopyFS(running, os.DirFS(stopped)); err != nil {
		t.Fatal(err)
	}

	export := func(dir string) {
		var out, said bytes.Buffer
		if code := run(t.Context(), console{nil, &out, &said}, []string{"export", "--data", dir, "-"}); code != 0 || !strings.Contains(said.String(), "is damaged, and what it held is lost") {
			t.Fatalf("export exits with %d, and says %s", code, &said)
		}
		restored := t.TempDir()
		if code := run(t.Context(), console{&out, &said, &said}, []string{"import", "--data", restored, "-"}); code != 0 {
			t.Fatalf("import exits with %d, and says %s", code, &said)
		}
		visit(t, restored, func(url string) error {
			known := 0
			for _, guest := range guests {
				if guest.URL = url; guest.Call(t.Context(), "GET", "/api/me", nil, new(protocol.Guest)) == nil {
					known++
				}
			}
			if known == 0 || known == len(guests) {
				t.Errorf("%d of %d guests are in the backup", known, len(guests))
			}
			return nil
		})
	}
	export(stopped)
	visit(t, running, func(string) error {
		export(running)
		return nil
	})
}
