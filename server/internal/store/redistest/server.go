// Package redistest runs real Redis processes for tests, on free loopback
// ports. A test is skipped when redis-server is not on PATH.
package redistest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	goredis "github.com/redis/go-redis/v9"
	"github.com/redis/go-redis/v9/logging"

	"fortyrace/internal/freeport"
)

// Server is one Redis process, which ends with the test.
type Server struct {
	Addr string
	URL  string

	t       testing.TB
	dir     string
	args    []string
	process *os.Process
	exited  chan struct{}
}

// Start runs a Redis that keeps every acknowledged write over a Restart.
// Each setting is a line of redis.conf, and overrides the defaults.
func Start(t testing.TB, settings ...string) *Server {
	t.Helper()
	return start(t, nil, append([]string{`save ""`, "appendonly yes", "appendfsync no", "repl-diskless-sync-delay 0"}, settings...))
}

// StartWatcher runs a sentinel. Each setting is a line of sentinel.conf.
func StartWatcher(t testing.TB, settings ...string) *Server {
	t.Helper()
	return start(t, []string{"--sentinel"}, settings)
}

func start(t testing.TB, args, settings []string) *Server {
	t.Helper()
	if _, err := exec.LookPath("redis-server"); err != nil {
		t.Skip("redis-server is not on PATH")
	}
	logging.Disable()
	s := &Server{t: t, dir: t.TempDir(), args: args}
	t.Cleanup(s.Stop)
	// Another process may take a port between choosing and binding it.
	for range 5 {
		port := freeport.For(t)
		s.Addr, s.URL = "127.0.0.1:"+port, "redis://127.0.0.1:"+port
		config := fmt.Sprintf("bind 127.0.0.1\nport %s\nlogfile redis.log\n%s\n", port, strings.Join(settings, "\n"))
		if strings.Contains(config, "cluster-enabled") {
			config += "cluster-port " + freeport.For(t) + "\n"
		}
		if err := os.WriteFile(filepath.Join(s.dir, "redis.conf"), []byte(config), 0o600); err != nil {
			t.Fatal(err)
		}
		if s.launch() {
			return s
		}
	}
	t.Fatalf("redis-server did not start:\n%s", s.log())
	return nil
}

// launch reports whether the process came up and loaded its data.
func (s *Server) launch(args ...string) (up bool) {
	s.t.Helper()
	_ = os.Remove(filepath.Join(s.dir, "redis.log")) // absent the first time
	command := exec.Command("redis-server", slices.Concat([]string{filepath.Join(s.dir, "redis.conf")}, s.args, args)...)
	command.Dir = s.dir
	if err := command.Start(); err != nil {
		s.t.Fatal(err)
	}
	exited := make(chan struct{})
	s.process, s.exited = command.Process, exited
	go func() {
		_ = command.Wait() // it is always killed
		close(exited)
	}()
	Await(s.t, "Redis to start", func() bool {
		select {
		case <-exited:
			return true
		default:
			log := s.log()
			up = strings.Contains(log, "Ready to accept connections") || strings.Contains(log, "+monitor")
			return up
		}
	})
	return up
}

func (s *Server) log() string {
	log, _ := os.ReadFile(filepath.Join(s.dir, "redis.log")) // empty until Redis writes it
	return string(log)
}

// Stop kills the process, as kill -9 does.
func (s *Server) Stop() {
	if s.process != nil {
		_ = s.process.Kill() // it may have ended
		<-s.exited
	}
}

// Restart kills the process if it runs, and starts it from its append-only
// file on the same port, with any extra arguments.
func (s *Server) Restart(args ...string) {
	s.t.Helper()
	s.Stop()
	Await(s.t, "Redis to restart", func() bool { return s.launch(args...) })
}

// Try runs one command on a connection of its own.
func (s *Server) Try(command ...any) (any, error) {
	client := goredis.NewClient(&goredis.Options{Addr: s.Addr, Protocol: 2, MaxRetries: -1, DialerRetries: 1, DisableIdentity: true})
	defer client.Close()
	return client.Do(context.Background(), command...).Result()
}

// Do runs one command, which must succeed.
func (s *Server) Do(command ...any) any {
	s.t.Helper()
	reply, err := s.Try(command...)
	if err != nil {
		s.t.Fatalf("%v: %v", command, err)
	}
	return reply
}

// Says reports whether the reply to a command contains a text.
func (s *Server) Says(text string, command ...any) bool {
	reply, err := s.Try(command...)
	return err == nil && strings.Contains(fmt.Sprint(reply), text)
}

// Port is the port of Addr.
func (s *Server) Port() string { return strings.TrimPrefix(s.Addr, "127.0.0.1:") }

// Await polls until a condition holds, and fails the test after a minute.
func Await(t testing.TB, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting for %s", what)
		}
	}
}
