//go:build !linux

package rawio

import "net"

// Direct returns the connection as it is.
func Direct(conn net.Conn) net.Conn { return conn }
