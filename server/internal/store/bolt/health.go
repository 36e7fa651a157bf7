package bolt

import (
	"cmp"
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"
)

// trouble is a failure that lasts until it is cleared. Its start and its end are logged.
type trouble struct {
	log          *slog.Logger
	begun, ended string
	err          atomic.Pointer[error]
}

func (t *trouble) get() error {
	if err := t.err.Load(); err != nil {
		return *err
	}
	return nil
}

// set clears the trouble if err is nil.
func (t *trouble) set(err error) {
	if err == nil {
		if t.err.Swap(nil) != nil {
			t.log.Info(t.ended)
		}
	} else if t.err.Swap(&err) == nil {
		t.log.Warn(t.begun, "error", err)
	}
}

// health is all that can be wrong with an open store.
type health struct{ unflushed, unwritable, unrepaired *trouble }

func newHealth(log *slog.Logger) health {
	return health{
		unflushed: &trouble{
			log: log, ended: "the store can write to " + fileName + " again",
			begun: fmt.Sprintf("the store cannot write to %s; new writes are safe in the journal, and will be refused once that holds %d MB", fileName, journalLimit>>20),
		},
		unwritable: &trouble{log: log, begun: "the store refuses writes until its disk takes them again", ended: "the store takes writes again"},
		unrepaired: &trouble{log: log, begun: "the store is damaged and cannot be repaired", ended: "the store needs no more repair"},
	}
}

// Ready implements store.Readiness.
func (s *Store) Ready(context.Context) error { return cmp.Or(s.unrepaired.get(), s.unwritable.get()) }

// retry tries again whatever has failed. Each step notes its own outcome.
func (s *Store) retry() {
	if cause := s.unrepaired.get(); cause != nil {
		_ = s.repair(s.repairs.Load(), cause)
	}
	if s.unflushed.get() != nil || s.unwritable.get() != nil {
		_ = s.flush()
	}
	if s.unwritable.get() != nil {
		// A small write that fits proves little, so only room for many ends the trouble.
		s.commitLock <- struct{}{}
		defer func() { <-s.commitLock }()
		if s.overLimit() == nil {
			s.unwritable.set(markFull(s.journal.probe()))
		}
	}
}

// overLimit returns the flush's error if that has left the journal with no more room.
func (s *Store) overLimit() error {
	if s.journal.size.Load() < journalLimit {
		return nil
	}
	return s.unflushed.get()
}
