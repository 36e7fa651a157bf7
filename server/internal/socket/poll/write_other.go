//go:build !unix

package poll

import "net"

// nonBlockingWriter returns nil, as this system has no write that never waits.
func nonBlockingWriter(net.Conn) func([]byte) int { return nil }
