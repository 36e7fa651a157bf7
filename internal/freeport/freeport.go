// Package freeport chooses loopback ports for the programs that tests and benchmarks start.
//
// Ports are taken in turn from below the range that systems hand out, so that nothing else is given
// one while its program starts or restarts.
package freeport

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"net"
	"sync/atomic"
	"testing"
)

const lowest, count = 12_000, 20_000

var (
	first = rand.Int64N(count)
	taken atomic.Int64
)

// Next returns a port that was free a moment ago.
func Next() (string, error) {
	for range 100 {
		port := fmt.Sprint(lowest + (first+taken.Add(1))%count)
		if listener, err := net.Listen("tcp", "127.0.0.1:"+port); err == nil {
			return port, listener.Close()
		}
	}
	return "", errors.New("found no free port")
}

// For is [Next] for a test, which fails if no port is free.
func For(t testing.TB) string {
	t.Helper()
	port, err := Next()
	if err != nil {
		t.Fatal(err)
	}
	return port
}
