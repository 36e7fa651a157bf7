package deploy

import (
	"fmt"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"

	"golang.org/x/sys/unix"

	"fortyrace/internal/freeport"
)

// lone is one server on the embedded store, with no terminal unless a change gives it one.
type lone struct {
	*process
	addr string
}

func startLone(t *testing.T, change func(*exec.Cmd)) lone {
	t.Helper()
	if testing.Short() {
		t.Skip("runs the real fortyrace")
	}
	program, err := fortyrace()
	ok(t, err)
	server := lone{newProcess(t, program), "127.0.0.1:" + freeport.For(t)}
	server.setenv(map[string]string{"FORTYRACE_ADDR": server.addr, "FORTYRACE_DEAL_POOL": "0"})
	server.prepare = func(command *exec.Cmd) {
		command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
		change(command)
	}
	server.start()
	eventually(t, server.healthy)
	return server
}

func (l lone) healthy() error { return healthCheck(l.process) }

func (p *process) awaitOutput(text string) {
	p.t.Helper()
	eventually(p.t, func() error {
		if output, _ := os.ReadFile(p.path("output")); !strings.Contains(string(output), text) {
			return fmt.Errorf("the output lacks %q", text)
		}
		return nil
	})
}

func (p *process) wantCleanExit() {
	p.t.Helper()
	if state := p.wait(); !state.Success() {
		p.t.Errorf("the server ended with %s", state)
	}
}

// terminal opens a pseudo-terminal, which hangs up when its window is closed.
func terminal(t *testing.T) (window, tty *os.File) {
	window, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY, 0)
	ok(t, err)
	t.Cleanup(func() { window.Close() })
	ok(t, unix.IoctlSetPointerInt(int(window.Fd()), unix.TIOCSPTLCK, 0))
	number, err := unix.IoctlGetInt(int(window.Fd()), unix.TIOCGPTN)
	ok(t, err)
	tty, err = os.OpenFile(fmt.Sprint("/dev/pts/", number), os.O_RDWR|syscall.O_NOCTTY, 0)
	ok(t, err)
	t.Cleanup(func() { tty.Close() })
	return window, tty
}

func pipe(t *testing.T) (reader, writer *os.File) {
	reader, writer, err := os.Pipe()
	ok(t, err)
	t.Cleanup(func() {
		reader.Close()
		writer.Close()
	})
	return reader, writer
}

func TestClosingItsTerminalDrainsTheServer(t *testing.T) {
	t.Parallel()
	window, tty := terminal(t)
	server := startLone(t, func(c *exec.Cmd) {
		c.Stdin, c.SysProcAttr.Setctty, c.Args = tty, true, append(c.Args, "--drain-delay=1s")
	})
	ok(t, window.Close())
	server.awaitOutput("stopping on SIGHUP")
	ok(t, server.running.Process.Signal(syscall.SIGHUP)) // A shell passes on one of its own.
	server.wantCleanExit()
	server.awaitOutput("draining")
}

func TestUnderNohupTheServerOutlivesItsTerminal(t *testing.T) {
	t.Parallel()
	nohup, err := exec.LookPath("nohup")
	ok(t, err)
	window, tty := terminal(t)
	server := startLone(t, func(c *exec.Cmd) {
		c.Stdin, c.SysProcAttr.Setctty, c.Path, c.Args = tty, true, nohup, append([]string{nohup}, c.Args...)
	})
	ok(t, window.Close())
	server.awaitOutput("ignoring SIGHUP")
	ok(t, server.healthy())
}

func TestAServerWithoutATerminalIgnoresSIGHUP(t *testing.T) {
	t.Parallel()
	server := startLone(t, func(*exec.Cmd) {})
	ok(t, server.running.Process.Signal(syscall.SIGHUP))
	server.awaitOutput("ignoring SIGHUP")
	ok(t, server.healthy())
}

func TestTheServerOutlivesTheReaderOfItsLog(t *testing.T) {
	t.Parallel()
	reader, writer := pipe(t)
	server := startLone(t, func(c *exec.Cmd) { c.Stderr = writer })
	ok(t, reader.Close())
	ok(t, server.running.Process.Signal(syscall.SIGTERM))
	server.wantCleanExit()
	server.awaitOutput("standard error can't be written to")
}

func TestTheServerStartsWithoutAReaderOfItsAddresses(t *testing.T) {
	t.Parallel()
	reader, writer := pipe(t)
	ok(t, reader.Close())
	server := startLone(t, func(c *exec.Cmd) { c.Stdout = writer })
	server.awaitOutput("standard output can't be written to")
	ok(t, server.healthy())
}

// fullPipe has a reader that never reads.
func fullPipe(t *testing.T) *os.File {
	_, writer := pipe(t)
	size, err := unix.FcntlInt(writer.Fd(), unix.F_GETPIPE_SZ, 0)
	ok(t, err)
	_, err = writer.Write(make([]byte, size))
	ok(t, err)
	return writer
}

func TestAStalledLogReaderHoldsUpNeitherARaceNorTheExit(t *testing.T) {
	t.Parallel()
	s, stalled := startStack(t, nil, quick), fullPipe(t)
	server := s.servers[0]
	server.stop(os.Kill)
	server.prepare = func(c *exec.Cmd) { c.Stdout, c.Stderr = stalled, stalled }
	server.start()
	s.url = "http://" + s.addrs[0]
	s.awaitProxy()
	s.race(func() {
		// The other server's log shows when a heartbeat has had something to warn of.
		s.redis.stop(os.Kill)
		s.servers[1].awaitOutput("the store doesn't answer")
		s.redis.start()
	})
	ok(t, server.running.Process.Signal(syscall.SIGTERM))
	server.wantCleanExit()

	s.redis.stop(os.Kill)
	server.start()
	if state := server.wait(); state.ExitCode() != 1 {
		t.Errorf("without its Redis the server ended with %s, want exit status 1", state)
	}
}

// Go ends on SIGQUIT as it does on a panic.
func TestTheUnitRestartsAServerThatCrashed(t *testing.T) {
	t.Parallel()
	unit, err := os.ReadFile("fortyrace.service")
	ok(t, err)
	setting := func(name string) (words []string) {
		for _, match := range regexp.MustCompile(`(?m)^`+name+`=(.*)$`).FindAllStringSubmatch(string(unit), -1) {
			words = append(words, strings.Fields(match[1])...)
		}
		return words
	}
	server := startLone(t, func(*exec.Cmd) {})
	ok(t, server.running.Process.Signal(syscall.SIGQUIT))
	code := fmt.Sprint(server.wait().ExitCode())
	exempt := slices.Concat([]string{"0"}, setting("SuccessExitStatus"), setting("RestartPreventExitStatus"))
	if slices.Contains(exempt, code) || !slices.Equal(setting("Restart"), []string{"on-failure"}) {
		t.Errorf("a crash exits with %s, and the unit has Restart=%s except after %s", code, setting("Restart"), exempt)
	}
}
