package bolt

import "time"

const (
	// A flush rewrites a page or two for each log that changed, however much it
	// changed, so flushes are rare: at flushSize of journal, or after flushEvery.
	flushSize  = 2 << 20
	flushEvery = 15 * time.Second
	// At journalLimit writers wait for the flush, which bounds memory.
	journalLimit = 16 << 20
	// retryEvery is how often whatever has failed is tried again.
	retryEvery = 2 * time.Second
)

// maintain flushes, deletes what has expired and evicts unused sets, until Close.
// A failed flush loses nothing: it is logged, and tried again.
func (s *Store) maintain() {
	defer close(s.stopped)
	tick, evict, retry := time.Tick(flushEvery), time.Tick(evictEvery), time.Tick(retryEvery)
	next := firstHeader
	for {
		select {
		case <-s.stop:
			return
		case <-s.flushSoon:
			if s.unflushed.get() == nil {
				_ = s.flushIfLarge()
			}
		case <-retry:
			s.retry()
		case <-evict:
			s.evictUnusedSets()
		case <-tick:
			if s.flush() == nil {
				next = s.sweep(next)
			}
		}
	}
}

func (s *Store) flushIfLarge() error {
	if s.journal.size.Load() < flushSize {
		return nil
	}
	return s.flush()
}

// flush moves everything written so far into the bbolt file. Writers carry on
// meanwhile, in the other journal file.
func (s *Store) flush() error {
	err := s.withRepair(s.flushBothJournals)
	s.unflushed.set(err)
	return err
}

func (s *Store) flushBothJournals() error {
	s.flushMu.Lock()
	defer s.flushMu.Unlock()
	if err := s.finishFlush(); err != nil {
		return err
	}
	s.beginFlush()
	return s.finishFlush()
}

// beginFlush sends writers to the other journal, if anything was written to this one.
func (s *Store) beginFlush() {
	defer s.lockCommitsAndReads()()
	if len(s.recent.changes) > 0 {
		s.flushing, s.recent = s.recent, layer{changes: changes{}}
		s.journal.next()
	}
}

// finishFlush saves the previous journal's changes, if they are not saved yet.
func (s *Store) finishFlush() error {
	if s.flushing.changes == nil {
		return nil
	}
	if err := s.file.save(s.flushing.changes, s.journal.generation-1); err != nil {
		return err
	}
	s.mu.Lock()
	s.flushing = layer{}
	s.mu.Unlock()
	return nil
}
