package bolt

import (
	"syscall"

	"go.etcd.io/bbolt"
)

// releasePages takes the file's mapped pages out of the process's resident
// memory. They stay in the kernel's cache, and are mapped again when next read,
// so other readers are not disturbed. The open transaction keeps bbolt from
// moving the mapping meanwhile. A failure only leaves the pages where they are.
func releasePages(tx *bbolt.Tx) {
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, tx.DB().Info().Data, uintptr(tx.Size()), syscall.MADV_DONTNEED)
}
