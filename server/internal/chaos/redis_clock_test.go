//go:build unix

package chaos

import (
	"fmt"
	"io"
	"net"
	"regexp"
	"strconv"
	"testing"
	"time"

	"fortyrace/server/internal/store/redistest"
)

// timeReply is Redis's answer to TIME: seconds and microseconds.
var timeReply = regexp.MustCompile(`^\*2\r\n\$10\r\n(\d{10})(\r\n\$\d\r\n\d+\r\n)$`)

// skewedRedis returns a URL at which a Redis tells another time, as servers follow their store's clock and Redis's can't be set.
func skewedRedis(t *testing.T, redis *redistest.Server, skew func() time.Duration) string {
	listener := must(net.Listen("tcp", "127.0.0.1:0"))
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			caller, err := listener.Accept()
			if err != nil {
				return
			}
			go relaySkewed(caller, redis.Addr, skew)
		}
	}()
	return "redis://" + listener.Addr().String()
}

func relaySkewed(caller net.Conn, addr string, skew func() time.Duration) {
	defer caller.Close()
	redis, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(redis, caller) // Either side may hang up.
		redis.Close()
	}()
	for buffer := make([]byte, 64<<10); err == nil; {
		var n int
		n, err = redis.Read(buffer)
		reply := buffer[:n]
		if parts := timeReply.FindSubmatch(reply); parts != nil {
			reply = fmt.Appendf(nil, "*2\r\n$10\r\n%d%s", must(strconv.Atoi(string(parts[1])))+int(skew().Seconds()), parts[2])
		}
		_, _ = caller.Write(reply) // The copy above notices a caller who has gone.
	}
}
