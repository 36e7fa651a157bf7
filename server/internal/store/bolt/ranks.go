package bolt

import (
	"context"
	"time"

	"fortyrace/server/internal/store"
)

// Rank implements store.Ranks.
func (s *Store) Rank(_ context.Context, set string, keep time.Duration, members ...store.Ranked) error {
	for _, m := range members {
		if err := checkName(set + m.Member); err != nil {
			return err
		}
	}
	return s.write(func(v *view) {
		h, _ := s.headerForWrite(v, kindSet, set)
		for _, m := range members {
			key := memberKey(set, m.Member)
			if v.get(key) == nil {
				h.end++
			}
			v.put(key, appendInt(nil, m.Score))
		}
		if h.expires = expiry(v.now, keep); h.end > 0 {
			v.put(kindSet.key(set), h.encode())
		}
	})
}

// Unrank implements store.Ranks.
func (s *Store) Unrank(_ context.Context, set string, members ...string) error {
	return s.write(func(v *view) { unrank(v, set, members) })
}

// Trim implements store.Ranks.
func (s *Store) Trim(_ context.Context, set string, bound int64) error {
	return s.withSet(s.write, set, func(v *view, ordered *tree) {
		var members []string
		for m := range ordered.from(0) {
			if m.Score >= bound {
				break
			}
			// The tree lags behind the other writes of this commit.
			if decodeInt(v.get(memberKey(set, m.Member))) < bound {
				members = append(members, m.Member)
			}
		}
		unrank(v, set, members)
	})
}

func unrank(v *view, set string, members []string) {
	h, ok := v.header(kindSet, set)
	if !ok {
		return
	}
	before := h.end
	for _, member := range members {
		if key := memberKey(set, member); v.get(key) != nil {
			v.put(key, nil)
			h.end--
		}
	}
	if h.end == 0 {
		v.put(kindSet.key(set), nil)
	} else if h.end != before {
		v.put(kindSet.key(set), h.encode())
	}
}

// Place implements store.Ranks.
func (s *Store) Place(_ context.Context, set, member string) (position int, score int64, err error) {
	found := false
	err = s.withSet(s.read, set, func(_ *view, members *tree) {
		if score, found = members.scores[member]; found {
			position = members.before(store.Ranked{Member: member, Score: score})
		}
	})
	if err == nil && !found {
		err = store.ErrNotFound
	}
	return position, score, err
}

// Range implements store.Ranks.
func (s *Store) Range(_ context.Context, set string, from, count int) (list []store.Ranked, err error) {
	err = s.withSet(s.read, set, func(_ *view, members *tree) {
		list = nil
		for m := range members.from(from) {
			if len(list) >= count {
				break
			}
			list = append(list, m)
		}
	})
	return list, err
}

// Below implements store.Ranks.
func (s *Store) Below(_ context.Context, set string, bounds ...int64) ([]int, error) {
	counts := make([]int, len(bounds))
	err := s.withSet(s.read, set, func(_ *view, members *tree) {
		for i, bound := range bounds {
			counts[i] = members.before(store.Ranked{Score: bound})
		}
	})
	return counts, err
}
