//go:build !linux

package bolt

import "go.etcd.io/bbolt"

// releasePages leaves the file's mapped pages to the operating system.
func releasePages(*bbolt.Tx) {}

func pagesHaveMountedUp() bool { return false }
