package bolt

import (
	"bytes"
	"fmt"
	"time"

	"go.etcd.io/bbolt"
)

// orphanKeep is how long a log or a queue is kept when its own expiry was lost with its header.
const orphanKeep = 30 * 24 * time.Hour

// reconcile returns the changes that make headers agree with the parts that a
// repair could save, and a sentence for each thing that has lost parts.
func reconcile(f *file, now int64) (fixes changes, losses []string, err error) {
	r := reconciler{now: now, fixes: changes{}}
	err = f.view(func(tx *bbolt.Tx) {
		parts, headers := f.cursor(tx), f.cursor(tx)
		for _, k := range []kind{kindIndex, kindLog, kindQueue, kindSet} {
			all := k.parts("")[:1]
			for key, data := parts.seek(all); bytes.HasPrefix(key, all); {
				name, _ := splitPartKey(string(key))
				var t tally
				for prefix := k.parts(name); bytes.HasPrefix(key, prefix); key, data = parts.next() {
					t.add(key[len(prefix):], data)
				}
				h := r.guessHeader(k, t)
				if found, stored := headers.seek([]byte(k.key(name))); string(found) == k.key(name) {
					h = decodeHeader(stored)
				} else {
					r.fixes[k.key(name)] = h.encode()
				}
				r.compare(k, name, h, t)
			}
			for key, _ := headers.seek([]byte{byte(k)}); key != nil && kind(key[0]) == k; key, _ = headers.next() {
				prefix := k.parts(string(key[1:]))
				if found, _ := parts.seek(prefix); !bytes.HasPrefix(found, prefix) {
					r.fixes[string(key)] = nil
					r.losses = append(r.losses, describeKey(key)+" is lost")
				}
			}
		}
	})
	return r.fixes, r.losses, err
}

// tally describes a thing's parts. Only the count means anything for a set or an index.
type tally struct {
	count, first, end int64
	lastID            uint64
}

func (t *tally) add(part, data []byte) {
	if t.count++; t.count == 1 {
		t.first = decodeInt(part)
	}
	t.end, t.lastID = decodeInt(part)+1, uint64(decodeInt(data))
}

type reconciler struct {
	now    int64
	fixes  changes
	losses []string
}

// compare corrects the size of a set or an index. A log keeps its gap, so that it
// reads as damaged and not as shorter, and stops being due, as nobody could act on it.
func (r *reconciler) compare(k kind, name string, h header, t tally) {
	had := h.end - h.first
	if had == t.count {
		return
	}
	r.losses = append(r.losses, fmt.Sprintf("%s has %d of its %d parts left", describeKey([]byte(k.key(name))), t.count, had))
	if k == kindIndex || k == kindSet {
		h.end = t.count
	}
	h.due = 0
	r.fixes[k.key(name)] = h.encode()
}

// guessHeader stands in for a header that is lost.
func (r *reconciler) guessHeader(k kind, t tally) header {
	switch k {
	case kindLog:
		// It is due at once, so that its owner works out when it is really due.
		return header{expires: expiry(r.now, orphanKeep), end: t.end, lastID: t.lastID, due: 1}
	case kindQueue:
		return header{expires: expiry(r.now, orphanKeep), first: t.first, end: t.end}
	}
	return header{end: t.count}
}
