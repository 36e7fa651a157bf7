package poll

import (
	"sync"
	"sync/atomic"
)

// round is the readers that one look at the sockets resumed. A nil round only starts them.
type round struct {
	// busy counts those readers, and the Poller until it has resumed them all.
	busy atomic.Int32
	once sync.Once
	over chan struct{}
}

func newRound() *round {
	r := &round{over: make(chan struct{})}
	r.busy.Store(1)
	return r
}

func (r *round) start(resume func()) {
	if r == nil {
		go resume()
		return
	}
	r.busy.Add(1)
	go func() {
		resume()
		r.leave()
	}()
}

func (r *round) leave() {
	if r.busy.Add(-1) == 0 {
		r.end()
	}
}

func (r *round) end() {
	if r != nil {
		r.once.Do(func() { close(r.over) })
	}
}

// Gather waits, on a busy server, until what arrived together has all been read,
// or at most until the next look at the sockets. On a quiet one it returns at once.
func (p *Poller) Gather() {
	if r := p.round.Load(); r != nil {
		<-r.over
	}
}
