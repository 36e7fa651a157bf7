package bolt

import "fortyrace/server/internal/store"

// writer is a call that waits for its commit.
type writer struct {
	change func(*view)
	done   chan struct{}
	err    error
}

// write runs change alone and returns once its effect is durable. Whoever
// finds the journal free commits for all who are waiting, so writers share a
// sync under load and wait for nobody when the store is idle.
func (s *Store) write(change func(*view)) error {
	if s.journal.size.Load() >= journalLimit {
		if err := s.flush(); err != nil {
			return err
		}
	}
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
	err := s.withView(pending, func(v *view) {
		for _, w := range group {
			w.change(v)
		}
	})
	if err != nil || len(pending) == 0 {
		return err
	}
	if err := s.journal.write(pending); err != nil {
		return markFull(err)
	}
	s.mu.Lock()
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
		name, member := splitMemberKey(key)
		if set := s.sets[name]; set != nil && data != nil {
			set.tree.set(store.Ranked{Member: member, Score: decodeInt(data)})
		} else if set != nil {
			set.tree.remove(member)
		}
	}
}
