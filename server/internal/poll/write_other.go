//go:build !unix

package poll

import "net"

// nonBlockingWriter takes nothing here, so every write goes by the outbox's queue.
func nonBlockingWriter(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
