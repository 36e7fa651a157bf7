package poll

import (
	"time"

	"golang.org/x/sys/unix"
)

const (
	// gatherTimeout is how often a busy poller checks that Gather is still being called.
	gatherTimeout = 50 * time.Millisecond
	// maxPollRounds ends a poll that input would keep going for ever. So much
	// input counts as a busy server, whose next poll takes the rest.
	maxPollRounds = 16
)

func (p *epollPoller) Gather() bool {
	if !p.busy.Load() {
		return false
	}
	p.gathered.Store(true)
	if p.timer.waitUntil(p.gatheredAt.Add(pollInterval)) != nil {
		return false
	}
	p.gatheredAt = time.Now()
	if busy := p.poll(); !busy {
		select {
		case p.becameQuiet <- struct{}{}:
		default:
		}
	}
	return true
}

// run is the poller's own goroutine.
func (p *epollPoller) run() {
	defer close(p.done)
	for {
		p.pollWhileQuiet()
		if open := p.pollWhileBusy(); !open {
			return
		}
	}
}

// pollWhileQuiet polls whenever epoll has events, until the server is busy or the poller closes.
// It returns at once if the process has run out of files, which leaves pollWhileBusy to poll on a timer.
func (p *epollPoller) pollWhileQuiet() {
	defer p.closeWakeFile()
	if raw, err := p.openWakeFile().SyscallConn(); err == nil {
		_ = raw.Read(func(uintptr) bool { return p.poll() }) // It fails only when the poller closes.
	}
}

// pollWhileBusy leaves the polling to Gather, and takes over whenever Gather isn't being called, as when
// its caller waits for a slow store. It reports true once the server is quiet, and false once the poller closes.
func (p *epollPoller) pollWhileBusy() (open bool) {
	for pause := pollInterval; ; {
		select {
		case <-p.stop:
			return false
		case <-p.becameQuiet:
			return true
		case <-time.After(pause):
		}
		if p.gathered.Swap(false) {
			pause = gatherTimeout
			continue
		}
		pause = pollInterval
		if busy := p.poll(); !busy {
			return true
		}
	}
}

// poll passes epoll's events to their connections without waiting for any, and reports whether the server is busy.
func (p *epollPoller) poll() (busy bool) {
	p.pollMu.Lock()
	defer p.pollMu.Unlock()
	if p.epollClosed {
		return false
	}
	n := len(p.events)
	for round := 0; round < maxPollRounds && n == len(p.events); round++ {
		n = readyEvents(p.epoll, p.events[:])
		for _, event := range p.events[:n] {
			p.mu.Lock()
			c := p.conns[event.Fd]
			p.mu.Unlock()
			if event.Events&unix.EPOLLIN != 0 {
				p.load.record(event.Fd)
			}
			if c != nil {
				c.notify(event.Events, p.input[:])
			}
		}
	}
	busy = p.load.isBusy(time.Now()) || n == len(p.events)
	p.busy.Store(busy)
	return busy
}
