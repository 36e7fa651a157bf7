//go:build linux || darwin

// Package disktest gives tests a disk that fills up.
package disktest

import (
	"os"
	"os/exec"
	"syscall"
	"testing"
)

// InOwnProcess runs a test in a process of its own, since a limit on files holds for a whole process.
func InOwnProcess(t *testing.T, test func(*testing.T)) {
	const marker = "FORTYRACE_TEST_OWN_PROCESS"
	if os.Getenv(marker) != "" {
		test(t)
		return
	}
	t.Parallel()
	child := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^"+t.Name()+"$", "-test.timeout=2m")
	child.Env = append(os.Environ(), marker+"=1")
	if output, err := child.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

// LimitFiles keeps the process's files from being written past a size.
func LimitFiles(t *testing.T, size int) (makeRoom func()) {
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	var usual syscall.Rlimit
	check(syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: uint64(size), Max: usual.Max}))
	makeRoom = func() { check(syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }
	t.Cleanup(makeRoom)
	return makeRoom
}
