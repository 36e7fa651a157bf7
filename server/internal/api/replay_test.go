package api

import (
	"bytes"
	"errors"
	"io"
	"net"
	"net/http/httptest"
	"os"
	"testing"
	"testing/synctest"
	"time"
)

// piped is a response whose reader sets the pace.
type piped struct {
	*httptest.ResponseRecorder
	net.Conn
}

func (p piped) Write(b []byte) (int, error) { return p.Conn.Write(b) }

func TestADownloadGoesOnOnlyWhileItsReaderDoes(t *testing.T) {
	const parts = 20
	for name, c := range map[string]struct {
		pause, lasts time.Duration
		want         error
	}{
		"steady":   {2 * time.Second, parts * 2 * time.Second, nil},
		"stalled":  {time.Hour, stallTimeout, os.ErrDeadlineExceeded},
		"too slow": {7 * time.Second, ResponseTimeout, os.ErrDeadlineExceeded},
	} {
		synctest.Test(t, func(t *testing.T) {
			server, reader := net.Pipe()
			done, began := make(chan error), time.Now()
			go func() {
				defer server.Close()
				download := call{w: piped{httptest.NewRecorder(), server}}
				done <- download.sendSteadily(bytes.NewBuffer(make([]byte, parts*steadyBytes)), began.Add(ResponseTimeout))
			}()
			for {
				select {
				case <-time.After(c.pause):
					_, _ = io.CopyN(io.Discard, reader, steadyBytes)
				case err := <-done:
					if !errors.Is(err, c.want) || time.Since(began) != c.lasts {
						t.Errorf("%s: got %v after %v, want %v after %v", name, err, time.Since(began), c.want, c.lasts)
					}
					return
				}
			}
		})
	}
}
