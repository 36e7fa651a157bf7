package server

import (
	"bytes"
	"log/slog"
	"net/http"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

// bug is a clock that panics once, when it is next read from within a named function.
type bug struct {
	within atomic.Pointer[string]

	mu  sync.Mutex
	log bytes.Buffer
}

func (b *bug) plant(c *Config) {
	clock := c.Clock
	c.Logger = slog.New(slog.NewTextHandler(b, nil))
	c.Clock = func() time.Time {
		if name := b.within.Load(); name != nil && bytes.Contains(debug.Stack(), []byte(*name)) && b.within.CompareAndSwap(name, nil) {
			panic("a planted bug")
		}
		return clock()
	}
}

func (b *bug) Write(line []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.log.Write(line)
}

func (b *bug) wantLogged(t *testing.T, times int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	if got := strings.Count(b.log.String(), `error="a planted bug"`); got != times {
		t.Errorf("the log has the bug %d times, want %d:\n%s", got, times, &b.log)
	}
}

func TestAPanicOverAMessageCostsOnlyItsSocket(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		var b bug
		n := s.start(b.plant, limit("sockets-per-player", 1))
		playsOn, ann := n.bystander(), n.guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		// The poller's goroutine handles a ping, and a goroutine of the socket's own a change of name.
		for _, command := range []protocol.Command{protocol.Ping{}, protocol.Rename{Name: "Annie"}} {
			var a *tab
			eventually(t, "Ann's last socket has been released", func() bool {
				conn, err := ann.Dial(t.Context(), code)
				if err == nil {
					a = newTab(t, conn)
				}
				return err == nil
			})
			a.refusals(protocol.Ping{}, 1)
			playsOn()
			b.within.Store(new("socket.(*socket).handle"))
			a.send(command)
			a.closedWith(protocol.CloseComeBack)
			playsOn()
		}
		b.wantLogged(t, 2)
	})
}

func TestAPanicOverARequestCostsOnlyThatRequest(t *testing.T) {
	t.Parallel()
	var b bug
	n := embedded(t).start(b.plant)
	b.within.Store(new("api.(*API).createGuest"))
	if got := n.status(http.MethodPost, "/api/players", ""); got != http.StatusServiceUnavailable {
		t.Errorf("the request got %d", got)
	}
	n.guest("Ann")
	b.wantLogged(t, 1)
}
