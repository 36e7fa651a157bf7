package bolt

import (
	"bytes"

	"go.etcd.io/bbolt"
)

// changes maps keys to their new contents, or to nil once deleted.
type changes map[string][]byte

// view is the store at one moment: changes laid over the bbolt file. It is
// used under Store.mu, and what it returns is valid only while that is held.
type view struct {
	db     *bbolt.DB
	layers [3]changes // newest first; a writer's changes go into the first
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
	v := view{db: s.db, layers: [3]changes{pending, s.recent, s.flushing}, now: s.now().UnixMilli()}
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
		if v.tx, v.err = v.db.Begin(false); v.err != nil {
			return nil, nil
		}
		v.cursor = v.tx.Bucket(dataBucket).Cursor()
	}
	return v.cursor.Seek(key)
}

// unflushed finds a key among the changes that are not yet in the file.
func (v *view) unflushed(key string) (data []byte, ok bool) {
	for _, layer := range v.layers {
		if data, ok = layer[key]; ok {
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

func (v *view) put(key string, data []byte) { v.layers[0][key] = data }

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
				found, stored = v.cursor.Next()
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
