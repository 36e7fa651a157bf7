package main

import (
	"context"
	"encoding/json"
	"log/slog"
	"strings"
	"testing"

	"fortyrace/internal/load"
	"fortyrace/server"
)

func serveForLoad(t *testing.T, limits map[string]int) (url string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	ready, ended := make(chan server.Addresses, 1), make(chan error, 1)
	config := server.Config{
		Addr: "127.0.0.1:0", DataDir: t.TempDir(), DealPool: -1, Limits: limits,
		Logger: slog.New(slog.DiscardHandler), Ready: func(at server.Addresses) { ready <- at },
	}
	go func() { ended <- server.Run(ctx, config) }()
	select {
	case at := <-ready:
		t.Cleanup(func() {
			if err := <-ended; err != nil {
				t.Error(err)
			}
		})
		url = at.Local
	case err := <-ended:
		t.Error(err)
	}
	t.Cleanup(stop)
	return url
}

func TestLoadPlaysLegalGamesAndAccountsForEveryReply(t *testing.T) {
	code, out, errs := typed(t, "load "+serveForLoad(t, nil)+" --rooms 3 --players 3 --spectators 2 --follow --rate 200 --warm-up 0s --duration 500ms --json", "")
	var r load.Report
	if err := json.Unmarshal([]byte(out), &r); err != nil || code != 0 {
		t.Fatalf("exit %d: %s%s", code, out, errs)
	}
	if r.ProgressMoves == 0 || r.Ack.Count != r.Moves || r.Progress.Count != 4*r.ProgressMoves || r.Ack.P99 < r.Ack.P50 {
		t.Errorf("got %s", out)
	}
}

func TestLoadSaysWhatIsWrong(t *testing.T) {
	url := serveForLoad(t, map[string]int{"spectators": 1})
	for _, c := range []struct {
		line string
		code int
		says string
	}{
		{"", 2, "needs one server's URL"},
		{"ftp://localhost", 2, "isn't a server's URL"},
		{url + " --players 101", 2, "from 1 to 100"},
		{url + " --rooms 1 --rate 1000", 2, "at most 200 here"},
		{url + " --rate NaN", 2, "--rate must be"},
		{url + " --duration 24h", 2, "more than a race allows"},
		{url + " --rooms 1 --spectators 2", 1, "--max-spectators"},
	} {
		if code, _, errs := typed(t, "load "+c.line, ""); code != c.code || !strings.Contains(errs, c.says) {
			t.Errorf("load %s: exit %d: %s", c.line, code, errs)
		}
	}
}
