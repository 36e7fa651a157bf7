//go:build !unix

package poll

import "net"

// nonBlockingWriter writes nothing on this system, which leaves all of the data to Write.
func nonBlockingWriter(net.Conn) func([]byte) int { return func([]byte) int { return 0 } }
