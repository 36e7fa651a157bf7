//go:build unix

package chaos

import (
	"context"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"fortyrace/internal/freeport"
	"fortyrace/server"
	"fortyrace/server/internal/store/redistest"
)

// skewVariable makes the test binary a server, since no flag sets the real one's clock.
const skewVariable = "CHAOS_CLOCK_SKEW"

var buildDir string

func TestMain(m *testing.M) {
	if skew, err := time.ParseDuration(os.Getenv(skewVariable)); err == nil {
		log.Fatal(server.Run(context.Background(), server.Config{
			Addr: os.Getenv("FORTYRACE_ADDR"), Redis: os.Getenv("FORTYRACE_REDIS"), DataDir: os.Getenv("FORTYRACE_DATA"), DealPool: -1,
			Clock: func() time.Time { return time.Now().Add(skew) },
		}))
	}
	// These tests mostly wait, so more can run at once than there are cores.
	must(0, flag.Set("test.parallel", "5"))
	buildDir = must(os.MkdirTemp("", "fortyrace-chaos-"))
	defer os.RemoveAll(buildDir)
	m.Run()
}

var binary = sync.OnceValue(func() string {
	path := filepath.Join(buildDir, "fortyrace")
	if out, err := exec.Command("go", "build", "-o", path, "fortyrace/cmd/fortyrace").CombinedOutput(); err != nil {
		log.Panicf("%v: %s", err, out)
	}
	return path
})

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// process is a server on a port of its own, over all its restarts.
type process struct {
	t       *testing.T
	addr    string
	env     []string
	logFile *os.File
	command *exec.Cmd
	exited  chan struct{}
}

// serve starts the real binary. Settings are like REDIS=URL.
func serve(t *testing.T, settings ...string) *process {
	p := newProcess(t, settings...)
	p.start()
	return p
}

func newProcess(t *testing.T, settings ...string) *process {
	if testing.Short() {
		t.Skip("builds and runs the real binary")
	}
	p := &process{t: t, addr: "127.0.0.1:" + freeport.For(t), logFile: must(os.Create(filepath.Join(t.TempDir(), "log")))}
	for _, setting := range append(settings, "ADDR="+p.addr, "DEAL_POOL=0") {
		p.env = append(p.env, "FORTYRACE_"+setting)
	}
	t.Cleanup(func() {
		p.kill()
		for _, sign := range []string{"panic", "fatal error", "DATA RACE", "level=ERROR", " ERROR "} {
			if _, rest, found := strings.Cut(p.log(), sign); found {
				t.Errorf("the server logged: %s%.3000s", sign, rest)
			}
		}
		p.logFile.Close()
	})
	return p
}

func (p *process) url() string { return "http://" + p.addr }

func (p *process) log() string { return string(must(os.ReadFile(p.logFile.Name()))) }

func (p *process) start() { p.launch(nil, binary()) }

func (p *process) startSkewed(skew time.Duration) {
	p.launch([]string{fmt.Sprint(skewVariable, "=", skew)}, os.Args[0])
}

// launch returns once the server answers. Like a supervisor, it starts again
// one that gave up because its store was away.
func (p *process) launch(env []string, command ...string) {
	redistest.Await(p.t, "a server to start", func() bool {
		if !p.running() {
			cmd, exited := exec.Command(command[0], command[1:]...), make(chan struct{})
			cmd.Env, cmd.Stdout, cmd.Stderr = append(env, p.env...), p.logFile, p.logFile
			must(0, cmd.Start())
			p.command, p.exited = cmd, exited
			go func() {
				_ = cmd.Wait() // ProcessState has the outcome
				close(exited)
			}()
		}
		if p.status("/healthz") == http.StatusOK {
			return true
		}
		if !p.running() {
			time.Sleep(200 * time.Millisecond)
		}
		return false
	})
}

func (p *process) running() bool {
	select {
	case <-p.exited:
		return false
	default:
		return p.command != nil
	}
}

func (p *process) signal(signal syscall.Signal) {
	if !p.running() {
		log := p.log()
		p.t.Errorf("the server at %s had died by itself (%v), after:\n%s", p.addr, p.command.ProcessState, log[max(len(log)-500, 0):])
	} else if err := p.command.Process.Signal(signal); err != nil {
		p.t.Errorf("the server at %s missed a signal: %v", p.addr, err)
	}
}

func (p *process) kill() {
	if p.command != nil {
		p.signal(syscall.SIGKILL)
		<-p.exited
		p.command = nil
	}
}

// status is 0 when the server doesn't answer.
func (p *process) status(path string) int {
	response, err := oneShot.Get(p.url() + path)
	if err != nil {
		return 0
	}
	defer response.Body.Close()
	return response.StatusCode
}

var oneShot = &http.Client{Transport: &http.Transport{DisableKeepAlives: true}, Timeout: 10 * time.Second}
