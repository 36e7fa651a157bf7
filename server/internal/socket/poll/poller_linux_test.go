package poll

import (
	"net"
	"sync"
	"testing"
	"time"
)

// startEchoing returns an epoll poller, and the clients of n connections that it echoes on.
func startEchoing(t *testing.T, n int) (*epollPoller, []net.Conn) {
	t.Helper()
	poller := New().(*epollPoller)
	adopted, clients := connect(t, poller, n)
	for _, c := range adopted {
		if _, ok := c.(*epollConn); !ok {
			t.Fatalf("epoll didn't take a connection, which is a %T", c)
		}
	}
	echoAll(adopted)
	return poller, clients
}

func TestParkedReadersMissNothingAsTheLoadComesAndGoes(t *testing.T) {
	poller, clients := startEchoing(t, 32)
	talkUntil(t, clients, "the poller is busy", poller.busy.Load)
	talkUntil(t, clients[:1], "the poller is quiet", func() bool { return !poller.busy.Load() })
	talkUntil(t, clients, "the poller is busy again", poller.busy.Load)
	talk(t, clients)
}

func TestReadersAreServedWhetherGatherIsCalledOrNot(t *testing.T) {
	poller, clients := startEchoing(t, 64)
	// gatherUntil keeps calling Gather while the clients talk, until it has given the wanted answer twenty times.
	gatherUntil := func(clients []net.Conn, what string, want bool) {
		t.Helper()
		var (
			oneCaller sync.Mutex
			seen      int
		)
		talkUntil(t, clients, what, func() bool {
			if !oneCaller.TryLock() {
				return false
			}
			defer oneCaller.Unlock()
			if seen < 20 && poller.Gather() == want {
				seen++
			}
			return seen == 20
		})
	}
	gatherUntil(clients, "Gather reports a busy server", true)
	// Nobody calls Gather now, as when the store hangs.
	talkUntil(t, clients, "the busy poller has seen that Gather isn't called", func() bool {
		return poller.busy.Load() && !poller.gathered.Load()
	})
	talk(t, clients)
	gatherUntil(clients[:1], "Gather reports a quiet server", false)
	gatherUntil(clients, "Gather reports a busy server again", true)
}

func TestOnlyManyPlayersMakeAServerWait(t *testing.T) {
	for _, c := range []struct {
		name              string
		sockets, arrivals int
		over              time.Duration
		busy              bool
	}{
		{"one player, however fast", 1, 100 * busyArrivals, loadWindow, false},
		{"a few moves", 50, busyArrivals / 2, loadWindow, false},
		{"a burst long ago", 50, 2 * busyArrivals, time.Minute, false},
		{"many moves", 50, 2 * busyArrivals, loadWindow, true},
	} {
		start := time.Now()
		meter := loadMeter{windowStart: start}
		for i := range c.arrivals {
			meter.record(int32(i % c.sockets))
		}
		if got := meter.isBusy(start.Add(c.over)); got != c.busy {
			t.Errorf("%s: busy is %v", c.name, got)
		}
		if meter.isBusy(start.Add(c.over + loadWindow)) {
			t.Errorf("%s: still busy after a silent window", c.name)
		}
	}
}
