package bolt

import (
	"fmt"
	"os"
	"sync/atomic"
	"syscall"

	"go.etcd.io/bbolt"
)

// mappedAllowance is how much reads may map before a release is worth its cost. Pages
// that are read again and again stay within it, and are spared a fault at each reading.
const mappedAllowance = 8 << 20

// mappedAtRelease is mappedBytes after the latest release: the program's own code, mostly.
var mappedAtRelease atomic.Int64

// mappedBytes is how much of the process's resident memory is pages of files.
func mappedBytes() (int64, error) {
	var size, resident, pages int64
	statm, err := os.ReadFile("/proc/self/statm")
	if err == nil {
		_, err = fmt.Sscan(string(statm), &size, &resident, &pages)
	}
	return pages * int64(os.Getpagesize()), err
}

// pagesHaveMountedUp says yes when it can't tell.
func pagesHaveMountedUp() bool {
	mapped, err := mappedBytes()
	return err != nil || mapped-mappedAtRelease.Load() >= mappedAllowance
}

// releasePages takes the file's mapped pages out of the process's resident
// memory. They stay in the kernel's cache, and are mapped again when next read,
// so other readers are not disturbed. The open transaction keeps bbolt from
// moving the mapping meanwhile. A failure only leaves the pages where they are.
func releasePages(tx *bbolt.Tx) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, tx.DB().Info().Data, uintptr(tx.Size()), syscall.MADV_DONTNEED)
	mapped, _ := mappedBytes() // Without it, pagesHaveMountedUp always says yes.
	mappedAtRelease.Store(mapped)
}
