package deploy

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"sync"
	"syscall"
	"testing"
	"time"
)

// patience is how long a test waits for what should come at once, on a loaded machine.
const patience = time.Minute

// fortyrace builds the program, once for all tests.
var fortyrace func() (path string, err error)

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "fortyrace-deploy-")
	if err != nil {
		panic(err)
	}
	defer os.RemoveAll(dir)
	fortyrace = sync.OnceValues(func() (string, error) {
		path := filepath.Join(dir, "fortyrace")
		if output, err := exec.Command("go", "build", "-o", path, "../cmd/fortyrace").CombinedOutput(); err != nil {
			return "", fmt.Errorf("go build: %w\n%s", err, output)
		}
		return path, nil
	})
	m.Run()
}

// process runs in an empty folder of its own, and ends with the test.
type process struct {
	t    *testing.T
	dir  string
	args []string
	env  []string
	// prepare, if set, changes the command before each start.
	prepare func(*exec.Cmd)
	running *exec.Cmd
}

func newProcess(t *testing.T, program string) *process {
	t.Helper()
	if testing.Short() {
		t.Skipf("runs the real %s", program)
	}
	path, err := exec.LookPath(program)
	if err != nil {
		t.Skipf("%s is not on PATH", program)
	}
	p := &process{t: t, dir: t.TempDir(), args: []string{path}}
	p.setenv(map[string]string{"HOME": p.dir, "PATH": os.Getenv("PATH")})
	t.Cleanup(func() {
		p.stop(syscall.SIGTERM)
		if log, err := os.ReadFile(p.path("output")); err == nil && t.Failed() {
			t.Logf("%s said:\n%s", program, log)
		}
	})
	return p
}

func (p *process) path(name string) string { return filepath.Join(p.dir, name) }

func (p *process) write(name, text string) string {
	ok(p.t, os.WriteFile(p.path(name), []byte(text), 0o600))
	return p.path(name)
}

func (p *process) setenv(variables map[string]string) {
	for name, value := range variables {
		p.env = append(p.env, name+"="+value)
	}
}

// start adds any arguments to those that the process has run with.
func (p *process) start(args ...string) {
	p.t.Helper()
	output, err := os.OpenFile(p.path("output"), os.O_CREATE|os.O_WRONLY|os.O_APPEND, 0o600)
	ok(p.t, err)
	defer output.Close()
	p.args = append(p.args, args...)
	command := &exec.Cmd{Path: p.args[0], Args: p.args, Env: p.env, Dir: p.dir, Stdout: output, Stderr: output}
	if p.prepare != nil {
		p.prepare(command)
	}
	ok(p.t, command.Start())
	p.running = command
}

func (p *process) stop(signal os.Signal) {
	if p.running == nil {
		return
	}
	if p.running.Process.Signal(signal) != nil {
		_ = p.running.Process.Kill() // Windows has no SIGTERM.
	}
	p.wait()
}

// wait kills a process that doesn't end by itself.
func (p *process) wait() *os.ProcessState {
	running := p.running
	defer time.AfterFunc(patience, func() { _ = running.Process.Kill() }).Stop()
	_ = running.Wait() // A signal may be how it ends.
	p.running = nil
	return running.ProcessState
}

func eventually(t *testing.T, try func() error) {
	t.Helper()
	deadline := time.Now().Add(patience)
	for err := try(); err != nil; err = try() {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting: %v", err)
		}
		<-time.After(50 * time.Millisecond)
	}
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
