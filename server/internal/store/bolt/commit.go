package bolt

import "fortyrace/server/internal/store"

// writer is a call that waits for its commit.
type writer struct {
	change func(*view)
	done   chan struct{}
	err    error
}

// write runs change alone and returns once its effect is durable. Change may be
// run more than once, and only the last run counts. One that turns out to change
// nothing succeeds even if the disk takes no writes.
func (s *Store) write(change func(*view)) error {
	if s.journal.size.Load() >= journalLimit && s.unflushed.get() == nil {
		_ = s.flush() // the commit reports a failure
	}
	err := s.withRepair(func() error { return s.commitInTurn(change) })
	if err != nil && s.changesNothing(change) {
		return nil
	}
	return err
}

// changesNothing runs change on trial, and throws its changes away.
func (s *Store) changesNothing(change func(*view)) bool {
	pending := changes{}
	return s.withView(pending, change) == nil && len(pending) == 0
}

// commitInTurn queues a change. Whoever finds the journal free commits for all who are
// waiting, so writers share a sync under load and wait for nobody when the store is idle.
func (s *Store) commitInTurn(change func(*view)) error {
	w := &writer{change: change, done: make(chan struct{})}
	s.queueMu.Lock()
	s.queue = append(s.queue, w)
	s.queueMu.Unlock()

	select {
	case <-w.done:
	case s.commitLock <- struct{}{}:
		s.queueMu.Lock()
		group := s.queue
		s.queue = nil
		s.queueMu.Unlock()
		err := s.commit(group)
		for _, member := range group {
			member.err = err
			close(member.done)
		}
		<-s.commitLock
	}
	return w.err
}

func (s *Store) commit(group []*writer) error {
	pending := make(changes, 16)
	var old changes
	err := s.withView(pending, func(v *view) {
		for _, w := range group {
			w.change(v)
		}
		if len(s.snapshots) > 0 {
			old = v.before()
		}
	})
	if err != nil || len(pending) == 0 {
		return err
	}
	if err = s.overLimit(); err == nil {
		err = markFull(s.journal.write(pending))
	}
	if err != nil {
		s.unwritable.set(err)
		return err
	}
	s.mu.Lock()
	for _, snap := range s.snapshots {
		snap.keepLocked(old)
	}
	for key, data := range pending {
		s.recent.put(key, data)
		s.updateTreesLocked(key, data)
	}
	s.mu.Unlock()
	if s.journal.size.Load() >= flushSize {
		select {
		case s.flushSoon <- struct{}{}:
		default:
		}
	}
	return nil
}

// updateTreesLocked applies one durable change to the trees in memory.
func (s *Store) updateTreesLocked(key string, data []byte) {
	switch key[0] {
	case byte(kindLog):
		if due := decodeHeader(data).due; due != 0 {
			s.due.set(store.Ranked{Member: key[1:], Score: due})
		} else {
			s.due.remove(key[1:])
		}
	case memberKeys:
		name, member := splitPartKey(key)
		if set := s.sets[name]; set != nil && data != nil {
			set.tree.set(store.Ranked{Member: member, Score: decodeInt(data)})
		} else if set != nil {
			set.tree.remove(member)
		}
	}
}
