package solver

// candidate is a state not yet tried: one step from a state that was.
type candidate struct {
	cost   int32
	parent int32
	step   step
	crowd  uint8 // how many times crowding is in cost
}

// frontier is a heap of candidates, cheapest first. container/heap would allocate for each.
type frontier []candidate

func (f *frontier) push(c candidate) {
	h := append(*f, c)
	i := len(h) - 1
	for ; i > 0 && c.cost < h[(i-1)/2].cost; i = (i - 1) / 2 {
		h[i] = h[(i-1)/2]
	}
	h[i], *f = c, h
}

func (f *frontier) pop() candidate {
	h := *f
	best, last := h[0], h[len(h)-1]
	*f = h[:len(h)-1]
	i := 0
	for child := 1; child < len(*f); i, child = child, 2*child+1 {
		if h[child+1].cost < h[child].cost {
			child++
		}
		if last.cost <= h[child].cost {
			break
		}
		h[i] = h[child]
	}
	h[i] = last
	return best
}

// hashSet remembers the states met in a turn. It keeps 32 bits of each besides the slot: a rare
// false match only costs the search one state.
type hashSet struct {
	slots []uint32
	room  int
}

// reset empties the set for n hashes. Its slots must have room for twice as many.
func (h *hashSet) reset(n int) {
	h.slots, h.room = h.slots[:2*n], n
	clear(h.slots)
}

// add reports whether hash is new. A full set takes nothing.
func (h *hashSet) add(hash uint64) bool {
	mark := uint32(hash) | 1
	for i := slotOf(hash, len(h.slots)); h.room > 0; i++ {
		if i == len(h.slots) {
			i = 0
		}
		switch h.slots[i] {
		case mark:
			return false
		case 0:
			h.slots[i] = mark
			h.room--
			return true
		}
	}
	return false
}

func slotOf(hash uint64, slots int) int { return int(hash >> 32 * uint64(slots) >> 32) }

// withCapacity returns an empty slice with room for n, in the memory of old if that is large enough.
func withCapacity[T any](old []T, n int) []T {
	if cap(old) < n {
		return make([]T, 0, n)
	}
	return old[:0]
}
