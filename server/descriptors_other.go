//go:build !unix

package server

// descriptorLimit returns 0, as this system has no such limit.
func descriptorLimit() int { return 0 }
