package bolt

import "fortyrace/server/internal/store"

// changes maps keys to their new contents, or to nil once deleted.
type changes map[string][]byte

// layer is the changes of one generation of the journal.
type layer struct {
	changes changes
	// ordered holds the changed keys as members with no score. It leaves out
	// the parts of logs and queues, which are many and are found by position.
	ordered *node
}

func (l *layer) put(key string, data []byte) {
	if key[0] != recordKeys && key[0] != itemKeys {
		if _, known := l.changes[key]; !known {
			l.ordered = with(l.ordered, store.Ranked{Member: key})
		}
	}
	l.changes[key] = data
}

// ceiling returns the first ordered key that is not before key, or "" if there is none.
func (l *layer) ceiling(key string) (found string) {
	for n := l.ordered; n != nil; {
		if n.Member < key {
			n = n.right
		} else {
			found, n = n.Member, n.left
		}
	}
	return found
}
