package bolt

import (
	"bytes"
	"iter"
	"strings"
)

// view is the store at one moment: changes laid over the bbolt file. It is
// used under Store.mu, and what it returns is valid only while that is held.
type view struct {
	layers [3]layer // newest first; the first is a writer's changes, or what a snapshot undoes
	now    int64
	// expiredLog says that a writer has deleted a log that had expired.
	expiredLog bool

	cursor // has only its file until it is first needed: busy logs are all in the layers
}

// read runs look, and again if it meets damage, so look must start afresh each time.
func (s *Store) read(look func(*view)) error {
	return s.withRepair(func() error { return s.withView(nil, look) })
}

func (s *Store) withView(pending changes, use func(*view)) error {
	s.mu.RLock()
	defer s.mu.RUnlock()
	if s.closed {
		return errClosed
	}
	v := view{layers: [3]layer{{changes: pending}, s.recent, s.flushing}, now: s.now().UnixMilli(), cursor: cursor{file: s.file}}
	return guard(func() error {
		defer func() {
			if v.tx != nil {
				_ = v.tx.Rollback() // only fails when repeated
			}
		}()
		use(&v)
		return nil
	})
}

// seek finds the first key in the file that is not before key.
func (v *view) seek(key []byte) (found, data []byte) {
	if v.tx == nil {
		v.tx = v.file.begin(false) // noted first, to be rolled back even if the next line panics
		v.cursor = v.file.cursor(v.tx)
	}
	return v.cursor.seek(key)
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

// namedParts yields an index's entries or a set's members as keys does.
func (v *view) namedParts(k kind, name, from string) iter.Seq2[string, []byte] {
	return v.keys(string(k.parts(name)), from)
}

// keys yields what follows the prefix in the keys that have it, in byte order and with
// their data, starting at from. It merges the file with the layers, but leaves out what
// the commit in progress has added. The loop's body must not read the view, which has
// only one cursor.
func (v *view) keys(prefix, from string) iter.Seq2[string, []byte] {
	return func(yield func(string, []byte) bool) {
		// The file and each layer are at their next key, which is empty at the end.
		found, stored := v.seek([]byte(prefix + from))
		var inLayer [len(v.layers)]string
		for i := range inLayer {
			inLayer[i] = v.layers[i].ceiling(prefix + from)
		}
		for {
			key := string(found)
			for _, other := range inLayer {
				key = earlier(key, other)
			}
			rest, ok := strings.CutPrefix(key, prefix)
			if !ok || key == "" {
				return
			}
			data, changed := v.unflushed(key)
			if !changed {
				data = stored
			}
			if data != nil && !yield(rest, data) {
				return
			}
			if string(found) == key {
				found, stored = v.next()
			}
			for i := range inLayer {
				if inLayer[i] == key {
					inLayer[i] = v.layers[i].ceiling(key + "\x00")
				}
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
