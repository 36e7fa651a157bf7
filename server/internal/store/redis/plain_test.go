package redis

import (
	"net"
	"runtime"
	"testing"

	goredis "github.com/redis/go-redis/v9"

	"fortyrace/server/internal/store/redistest"
)

func TestPlainConnsReachRedisWithoutRawSystemCalls(t *testing.T) {
	t.Parallel()
	server := redistest.Start(t)
	for _, plain := range []bool{true, false} {
		s, err := Open(t.Context(), Options{URL: server.URL, PlainConns: plain})
		if err != nil {
			t.Fatal(err)
		}
		defer s.Close()
		if err := s.Put(t.Context(), "key", []byte("value"), 0); err != nil {
			t.Error(err)
		}
		client := s.connect().(*goredis.Client)
		defer client.Close()
		conn, err := client.Options().Dialer(t.Context(), "tcp", server.Addr)
		if err != nil {
			t.Fatal(err)
		}
		defer conn.Close()
		if _, ordinary := conn.(*net.TCPConn); ordinary != (plain || runtime.GOOS != "linux") {
			t.Errorf("with PlainConns %v, a connection is a %T", plain, conn)
		}
	}
}
