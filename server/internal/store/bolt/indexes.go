package bolt

import (
	"context"

	"fortyrace/server/internal/store"
)

// entryData is stored under each entry's key, since the journal reads empty data as a deletion.
var entryData = []byte{1}

// Insert implements store.Indexes.
func (s *Store) Insert(_ context.Context, index string, entries ...string) error {
	for _, entry := range entries {
		if entry == "" {
			return store.ErrEmptyEntry
		}
		if err := checkName(index + entry); err != nil {
			return err
		}
	}
	prefix := string(kindIndex.parts(index))
	return s.write(func(v *view) {
		h, _ := v.header(kindIndex, index)
		before := h.end
		for _, entry := range entries {
			if key := prefix + entry; v.get(key) == nil {
				v.put(key, entryData)
				h.end++
			}
		}
		if h.end != before {
			v.put(kindIndex.key(index), h.encode())
		}
	})
}

// Remove implements store.Indexes.
func (s *Store) Remove(_ context.Context, index string, entries ...string) error {
	prefix := string(kindIndex.parts(index))
	return s.write(func(v *view) {
		h, ok := v.header(kindIndex, index)
		if !ok {
			return
		}
		before := h.end
		for _, entry := range entries {
			if key := prefix + entry; v.get(key) != nil {
				v.put(key, nil)
				h.end--
			}
		}
		if h.end == before {
			return
		} else if h.end > 0 {
			v.put(kindIndex.key(index), h.encode())
		} else {
			v.put(kindIndex.key(index), nil)
		}
	})
}

// Entries implements store.Indexes.
func (r reader) Entries(_ context.Context, index, after string, count int) (entries []string, err error) {
	err = r.withReadView(func(v *view) {
		entries = nil
		// No string sorts between after and after with a zero byte added.
		for entry := range v.namedParts(kindIndex, index, after+"\x00") {
			if len(entries) >= count {
				break
			}
			entries = append(entries, entry)
		}
	})
	return entries, err
}

// Summarize implements store.Indexes.
func (s *Store) Summarize(_ context.Context, indexes []string) ([]store.IndexSummary, error) {
	summaries := make([]store.IndexSummary, len(indexes))
	err := s.read(func(v *view) {
		for i, index := range indexes {
			h, ok := v.header(kindIndex, index)
			if summaries[i] = (store.IndexSummary{}); !ok {
				continue
			}
			for first := range v.namedParts(kindIndex, index, "") {
				summaries[i] = store.IndexSummary{Size: int(h.end), First: first}
				break
			}
		}
	})
	return summaries, err
}
