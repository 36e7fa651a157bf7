package main

import (
	"bytes"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const startWait = 60 * time.Second

// process is a program that the bench started.
type process struct {
	cmd    *exec.Cmd
	output bytes.Buffer
	exited chan struct{}
}

func spawn(env []string, name string, args ...string) (*process, error) {
	p := &process{cmd: exec.Command(name, args...), exited: make(chan struct{})}
	p.cmd.Stdout, p.cmd.Stderr, p.cmd.Env = &p.output, &p.output, append([]string{"PATH=" + os.Getenv("PATH")}, env...)
	if err := p.cmd.Start(); err != nil {
		return nil, err
	}
	go func() {
		defer close(p.exited)
		_ = p.cmd.Wait() // It ends by being killed, or its output says why.
	}()
	return p, nil
}

// start runs a command, and waits until it listens on a port of loopback.
func start(ctx context.Context, port string, env []string, name string, args ...string) (*process, error) {
	p, err := spawn(env, name, args...)
	if err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, startWait)
	defer cancel()
	for {
		if conn, err := net.Dial("tcp", loopback(port)); err == nil {
			return p, conn.Close()
		}
		select {
		case <-time.After(10 * time.Millisecond):
			continue
		case <-p.exited:
		case <-ctx.Done():
		}
		return nil, fmt.Errorf("%s didn't start:\n%s", name, p.stop())
	}
}

// stop kills the process, and returns what it printed.
func (p *process) stop() string {
	_ = p.cmd.Process.Kill() // It may have exited.
	<-p.exited
	return p.output.String()
}

// drain asks the process to end as an operator would, and returns what it printed.
func (p *process) drain() string {
	_ = p.cmd.Process.Signal(unix.SIGTERM) // It may have exited.
	select {
	case <-p.exited:
	case <-time.After(startWait):
	}
	return p.stop()
}

func (p *process) hasExited() bool {
	select {
	case <-p.exited:
		return true
	default:
		return false
	}
}

var highWaterMark = regexp.MustCompile(`VmHWM:\s*(\d+) kB`)

// limitMemory kills the process once it has had more than some resident bytes. Peak tells the most so far.
func (p *process) limitMemory(most int64) (peak func() int64) {
	var highest atomic.Int64
	peak = func() int64 {
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", p.cmd.Process.Pid)) // Once it has exited, the last reading stands.
		if found := highWaterMark.FindSubmatch(status); found != nil {
			kilobytes, _ := strconv.ParseInt(string(found[1]), 10, 64)
			highest.Store(kilobytes << 10)
		}
		return highest.Load()
	}
	go func() {
		for !p.hasExited() && peak() <= most {
			time.Sleep(50 * time.Millisecond)
		}
		p.stop()
	}()
	return peak
}

// usage is what processes have taken: CPU time, in the kernel and out of it, and resident bytes.
type usage struct {
	cpu      time.Duration
	resident int64
}

func (p *process) usage() (usage, error) {
	pid := p.cmd.Process.Pid
	statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return usage{}, fmt.Errorf("the bench needs Linux, and its servers alive: %w", err)
	}
	pages, err := strconv.ParseInt(strings.Fields(string(statm))[1], 10, 64)
	if err != nil {
		return usage{}, err
	}
	// This is the ID that clock_getcpuclockid(3) gives: unlike /proc, that clock counts nanoseconds.
	var cpu unix.Timespec
	err = unix.ClockGettime(int32(^pid<<3|2), &cpu)
	return usage{time.Duration(cpu.Nano()), pages * int64(os.Getpagesize())}, err
}

func loopback(port string) string { return "127.0.0.1:" + port }
