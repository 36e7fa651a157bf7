package bolt

const (
	// sweepPage is how many headers a sweep reads at a time.
	sweepPage = 256
	// sweepPages is how many pages with nothing expired end a sweep. The next
	// goes on from there, so a large quiet store costs little.
	sweepPages = 200
)

// sweep deletes what has expired, starting at a key. It returns the key at which
// the next sweep should start. It runs on the goroutine that flushes, so it
// flushes as it goes, or a long one would let the journal reach its limit.
func (s *Store) sweep(from string) (next string) {
	// A snapshot would have to keep a copy of all that is deleted, so the sweep waits until there is none.
	for quiet := 0; quiet < sweepPages && !s.hasSnapshots(); {
		var expired []string
		page, next, err := s.headers("", from, sweepPage)
		for _, h := range page {
			if h.expired {
				expired = append(expired, h.key)
			}
		}
		if len(expired) == 0 {
			quiet++
		}
		// Each commit deletes only a few, since a log may be long and moves are waiting.
		for ; len(expired) > 0 && err == nil; expired = expired[min(16, len(expired)):] {
			err = s.write(func(v *view) {
				for _, key := range expired[:min(16, len(expired))] {
					s.headerForWrite(v, kind(key[0]), key[1:])
				}
			})
			if err == nil {
				err = s.flushIfLarge()
			}
		}
		if err != nil || next == "" || s.flushIfLarge() != nil {
			return firstHeader
		}
		from = next
		select {
		case <-s.stop:
			return from
		default:
		}
	}
	return from
}

func (s *Store) hasSnapshots() bool {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return len(s.snapshots) > 0
}

// headerForWrite finds a thing in order to change it. One that has expired is
// deleted first, so that its parts do not show up in a new one of the same name.
func (s *Store) headerForWrite(v *view, k kind, name string) (h header, ok bool) {
	data := v.get(k.key(name))
	if h = decodeHeader(data); !h.expired(v.now) {
		return h, data != nil
	}
	v.put(k.key(name), nil)
	v.expiredLog = v.expiredLog || k == kindLog
	if k != kindSet {
		for position := h.first; position < h.end; position++ {
			v.put(k.part(name, position), nil)
		}
	} else {
		for member := range v.namedParts(kindSet, name, "") {
			v.put(memberKey(name, member), nil)
		}
	}
	return header{}, false
}
