package bolt

import (
	"sync"
	"sync/atomic"
	"time"

	"fortyrace/server/internal/store"
)

const (
	// loadPage is how many members are loaded at a time. Commits run between pages.
	loadPage = 500
	// evictEvery is how often the sets that were not used since the last time leave memory.
	evictEvery = 5 * time.Minute
)

// cachedSet is a ranked set's members in the order of their scores. The file
// has them only by name, so a set is loaded when a call first needs that order.
//
// A set is added to Store.sets, empty, before it is loaded, and from then on
// every commit applies its changes to the tree. The loader fills in the rest a
// page at a time, and no commit lands in the middle of a page, so the tree is
// exact once the last page is in. The locks are these:
//
//   - Adding to Store.sets, evicting from it, and a commit's changes to a tree
//     hold Store.mu for writing.
//   - The loader holds loadMu throughout, and Store.mu for reading during each
//     page. That is enough, since nobody reads the tree until loaded is set.
//   - Readers hold Store.mu for reading, and change nothing but used.
type cachedSet struct {
	tree   *tree
	loadMu sync.Mutex
	loaded atomic.Bool
	used   atomic.Bool
}

// withSet calls use once with a set's tree, which is empty if the set is absent
// or has expired. Run is Store.read or Store.write. A load happens outside it,
// so that a large set holds up only those who need it.
func (s *Store) withSet(run func(func(*view)) error, name string, use func(*view, *tree)) error {
	for {
		missing := false
		err := run(func(v *view) {
			missing = false
			if _, ok := v.header(kindSet, name); !ok {
				use(v, &tree{})
			} else if set := s.sets[name]; set != nil && set.loaded.Load() {
				set.used.Store(true)
				use(v, set.tree)
			} else {
				missing = true
			}
		})
		if err != nil || !missing {
			return err
		}
		if err := s.loadSet(name); err != nil {
			return err
		}
	}
}

func (s *Store) loadSet(name string) error {
	s.mu.Lock()
	set := s.sets[name]
	if set == nil {
		set = &cachedSet{tree: newTree()}
		s.sets[name] = set
	}
	set.used.Store(true)
	s.mu.Unlock()

	set.loadMu.Lock()
	defer set.loadMu.Unlock()
	for from := ""; !set.loaded.Load(); {
		var page []store.Ranked
		more := false
		err := s.read(func(v *view) {
			page, more = v.members(name, from)
			for _, m := range page {
				set.tree.set(m)
			}
		})
		if err != nil {
			return err
		}
		if set.loaded.Store(!more); more {
			from = page[len(page)-1].Member + "\x00"
		}
	}
	return nil
}

// members returns a page of a set's members in the order of their names, and whether there are more.
func (v *view) members(set, from string) (page []store.Ranked, more bool) {
	for member, score := range v.namedParts(kindSet, set, from) {
		if len(page) == loadPage {
			return page, true
		}
		page = append(page, store.Ranked{Member: member, Score: decodeInt(score)})
	}
	return page, false
}

// evictUnusedSets drops the sets that nobody has used since it last ran.
func (s *Store) evictUnusedSets() {
	s.mu.Lock()
	defer s.mu.Unlock()
	for name, set := range s.sets {
		if !set.used.Swap(false) {
			delete(s.sets, name)
		}
	}
}
