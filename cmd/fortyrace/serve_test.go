package main

import (
	"bufio"
	"context"
	"io"
	"net"
	"net/http"
	"strings"
	"testing"
)

// serving starts the server as the command line would, and returns the address that it prints.
func serving(t *testing.T, args ...string) (url string) {
	t.Helper()
	ctx, stop := context.WithCancel(t.Context())
	printed, out := io.Pipe()
	code := make(chan int, 1)
	go func() {
		defer out.Close()
		code <- run(ctx, console{out: out, err: t.Output()}, append(args, "--deal-pool", "0"))
	}()
	t.Cleanup(func() {
		if stop(); <-code != 0 {
			t.Error("an interrupted server should exit with 0")
		}
	})
	for lines := bufio.NewScanner(printed); lines.Scan(); {
		if _, url, found := strings.Cut(lines.Text(), "Play here:"); found {
			return strings.TrimSpace(url)
		}
	}
	t.Fatal("the server printed no address")
	return ""
}

func TestTheServerAnswersAtTheAddressThatItPrints(t *testing.T) {
	t.Setenv("FORTYRACE_DATA", t.TempDir())
	t.Setenv("FORTYRACE_ADDR", "the flag wins")
	response, err := http.Get(serving(t, "--addr", "127.0.0.1:0") + "/readyz")
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		t.Errorf("/readyz gives %s", response.Status)
	}
}

func TestAServerThatCannotStartSaysWhyInOneLine(t *testing.T) {
	held := t.TempDir()
	taken := strings.TrimPrefix(serving(t, "--addr", "127.0.0.1:0", "--data", held), "http://")
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	listener.Close()
	nobody := listener.Addr().String()

	for _, test := range []struct {
		flags, want string
		code        int
	}{
		{"--addr " + taken + " --data " + t.TempDir(), "already in use", 1},
		{"--addr 127.0.0.1:0 --data " + held, held, 1},
		{"--addr 127.0.0.1:0 --redis redis://:hunter2@" + nobody, nobody, 1},
		{"--addr 8080", "HOST:PORT", 2},
		{"--public-url cards.example.org", "https://", 2},
		{"--trusted-proxies nginx", "nginx", 2},
		{"--max-moves-per-message 10", "at least 64", 2},
		{"--transport epoll", `auto or plain, not "epoll"`, 2},
		{"--retention 1h", "48h", 2},
	} {
		code, _, errs := typed(t, "serve "+test.flags, "")
		if code != test.code || strings.Count(errs, "\n") != 1 || !strings.Contains(errs, test.want) || strings.Contains(errs, "hunter2") {
			t.Errorf("%s exits with %d and says %q", test.flags, code, errs)
		}
	}

	t.Setenv("FORTYRACE_RETENTION", "a month")
	if code, _, errs := typed(t, "serve", ""); code != 2 || !strings.Contains(errs, "FORTYRACE_RETENTION") {
		t.Errorf("a bad variable exits with %d and says %q", code, errs)
	}
}
