package poll

import (
	"sync"
	"sync/atomic"
	"time"

	"golang.org/x/sys/unix"
)

const (
	// relief is how often a busy Poller makes sure that Gather is still being called.
	relief = 50 * time.Millisecond
	// lookTurns ends a look that input keeps going. So much input is a busy server, whose next look takes the rest.
	lookTurns = 16
)

// watch is what it takes to look at the sockets. While the server is quiet, the Poller's
// goroutine looks whenever the bell rings. While it is busy, the caller of Gather does.
type watch struct {
	busy, gathered atomic.Bool
	// calm tells the Poller's goroutine that Gather has found the server quiet again.
	calm  chan struct{}
	timer timer
	// gatheredAt belongs to the caller of Gather.
	gatheredAt time.Time

	looking sync.Mutex
	pace    pacer
	events  [256]unix.EpollEvent
	input   [512]byte
	over    bool
}

// Gather reports false at once on a quiet server. On a busy one it waits until the next look at
// the sockets is due, and lends its goroutine for that, so that no thread has to wake another
// between reading messages and acting on them. One goroutine may call it, and should keep doing so.
func (p *Poller) Gather() bool {
	if !p.busy.Load() {
		return false
	}
	p.gathered.Store(true)
	if p.timer.waitUntil(p.gatheredAt.Add(gap)) != nil {
		return false
	}
	if p.gatheredAt = time.Now(); !p.look() {
		select {
		case p.calm <- struct{}{}:
		default:
		}
	}
	return true
}

func (p *Poller) run() {
	defer close(p.done)
	for open := true; open; open = p.standBy() {
		// If there is no bell, as when files run out, standBy does the looking.
		if bell, err := p.hangBell(true).SyscallConn(); err == nil {
			_ = bell.Read(func(uintptr) bool { return p.look() }) // It fails only when the Poller closes.
		}
		p.hangBell(false)
	}
}

// standBy looks at the sockets whenever Gather doesn't, until the server is quiet. It reports false once the Poller has closed.
func (p *Poller) standBy() bool {
	for pause := gap; ; {
		select {
		case <-p.stop:
			return false
		case <-p.calm:
			return true
		case <-time.After(pause):
		}
		if p.gathered.Swap(false) {
			pause = relief
		} else if pause = gap; !p.look() {
			return true
		}
	}
}

// look tells every connection that has news, and reports whether the server is busy.
func (p *Poller) look() bool {
	p.looking.Lock()
	defer p.looking.Unlock()
	if p.over {
		return false
	}
	n := len(p.events)
	for turn := 0; turn < lookTurns && n == len(p.events); turn++ {
		n = pollNow(p.epoll, p.events[:])
		for _, event := range p.events[:n] {
			p.mu.Lock()
			c := p.conns[event.Fd]
			p.mu.Unlock()
			if event.Events&unix.EPOLLIN != 0 {
				p.pace.note(event.Fd)
			}
			if c != nil {
				c.notify(event.Events, p.input[:])
			}
		}
	}
	busy := p.pace.judge(time.Now()) || n == len(p.events)
	p.busy.Store(busy)
	return busy
}
