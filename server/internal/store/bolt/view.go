package bolt

import (
	"bytes"
	"iter"
	"strings"

	"go.etcd.io/bbolt"
)

// view is the store at one moment: changes laid over the bbolt file. It is
// used under Store.mu, and what it returns is valid only while that is held.
type view struct {
	store  *Store
	layers [3]layer // newest first; a writer's changes go into the first
	now    int64

	tx     *bbolt.Tx // begun on first need: busy logs are all in the layers
	cursor *bbolt.Cursor
	err    error
}

func (s *Store) read(look func(*view)) error { return s.withView(nil, look) }

func (s *Store) withView(pending changes, use func(*view)) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.closed {
		return errClosed
	}
	v := view{store: s, layers: [3]layer{{changes: pending}, s.recent, s.flushing}, now: s.now().UnixMilli()}
	defer func() {
		if v.tx != nil {
			_ = v.tx.Rollback() // only fails when repeated
		}
	}()
	use(&v)
	return v.err
}

// seek finds the first key in the file that is not before key.
func (v *view) seek(key []byte) (found, data []byte) {
	if v.tx == nil {
		if v.tx, v.err = v.store.db.Begin(false); v.err != nil {
			return nil, nil
		}
		v.cursor = v.tx.Bucket(dataBucket).Cursor()
	}
	found, data = v.cursor.Seek(key)
	v.countRead(seekBytes + len(data))
	return found, data
}

// next finds the key in the file after the one that was found last.
func (v *view) next() (found, data []byte) {
	found, data = v.cursor.Next()
	v.countRead(len(found) + len(data))
	return found, data
}

// unflushed finds a key among the changes that are not yet in the file.
func (v *view) unflushed(key string) (data []byte, ok bool) {
	for _, layer := range v.layers {
		if data, ok = layer.changes[key]; ok {
			break
		}
	}
	return data, ok
}

func (v *view) get(key string) []byte {
	if data, ok := v.unflushed(key); ok {
		return data
	}
	if found, data := v.seek([]byte(key)); string(found) == key {
		return data
	}
	return nil
}

func (v *view) put(key string, data []byte) { v.layers[0].changes[key] = data }

// header finds a thing that has not expired.
func (v *view) header(k kind, name string) (h header, ok bool) {
	data := v.get(k.key(name))
	if h = decodeHeader(data); data == nil || h.expired(v.now) {
		return header{}, false
	}
	return h, true
}

// parts visits a thing's parts in order, with nil for one that is missing.
func (v *view) parts(k kind, name string, from, end int64, visit func([]byte)) {
	prefix := k.parts(name)
	var found, stored []byte
	for position := from; position < end; position++ {
		key := appendInt(prefix, position)
		data, ok := v.unflushed(string(key))
		if !ok {
			if found != nil {
				found, stored = v.next()
			}
			if !bytes.Equal(found, key) {
				found, stored = v.seek(key)
			}
			if bytes.Equal(found, key) {
				data = stored
			}
		}
		visit(data)
	}
}

// namedParts yields an index's entries or a set's members in byte order, with
// their data, starting at from. It merges the file with the layers, but leaves
// out what the commit in progress has added. The loop's body must not read the
// view, which has only one cursor.
func (v *view) namedParts(k kind, name, from string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		prefix := string(k.parts(name))
		recent, flushing := &v.layers[1], &v.layers[2]
		// Each of the three sources is at its next key, which is empty at its end.
		found, stored := v.seek([]byte(prefix + from))
		inRecent, inFlushing := recent.ceiling(prefix+from), flushing.ceiling(prefix+from)
		for {
			key := earlier(string(found), earlier(inRecent, inFlushing))
			part, ok := strings.CutPrefix(key, prefix)
			if !ok {
				return
			}
			data, changed := v.unflushed(key)
			if !changed {
				data = stored
			}
			if data != nil && !yield(part, data) {
				return
			}
			if string(found) == key {
				found, stored = v.next()
			}
			if inRecent == key {
				inRecent = recent.ceiling(key + "\x00")
			}
			if inFlushing == key {
				inFlushing = flushing.ceiling(key + "\x00")
			}
		}
	}
}

// earlier returns the lesser of two keys, where an empty key stands for none.
func earlier(a, b string) string {
	if a == "" || b != "" && b < a {
		return b
	}
	return a
}
