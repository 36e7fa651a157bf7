package bolt

import (
	"iter"
	"math/rand/v2"

	"fortyrace/server/internal/store"
)

// tree orders members by score. It is a treap whose nodes know their size, so
// a member's position and the member at a position take logarithmic time.
type tree struct {
	scores map[string]int64
	root   *node
}

type node struct {
	store.Ranked
	left, right *node
	priority    uint32
	count       int32
}

func newTree() *tree { return &tree{scores: map[string]int64{}} }

func (t *tree) set(m store.Ranked) {
	if score, ok := t.scores[m.Member]; ok && score == m.Score {
		return
	}
	t.remove(m.Member)
	t.scores[m.Member] = m.Score
	t.root = with(t.root, m)
}

func (t *tree) remove(member string) {
	if score, ok := t.scores[member]; ok {
		delete(t.scores, member)
		t.root = without(t.root, store.Ranked{Member: member, Score: score})
	}
}

// before counts the members that sort before m.
func (t *tree) before(m store.Ranked) (count int) {
	for n := t.root; n != nil; {
		if less(n.Ranked, m) {
			count += n.left.size() + 1
			n = n.right
		} else {
			n = n.left
		}
	}
	return count
}

// from yields the members in order, starting at a position.
func (t *tree) from(position int) iter.Seq[store.Ranked] {
	return func(yield func(store.Ranked) bool) { t.root.walk(position, yield) }
}

func less(a, b store.Ranked) bool {
	return a.Score < b.Score || a.Score == b.Score && a.Member < b.Member
}

func (n *node) size() int {
	if n == nil {
		return 0
	}
	return int(n.count)
}

func (n *node) recount() *node {
	n.count = int32(n.left.size() + 1 + n.right.size())
	return n
}

func (n *node) walk(skip int, yield func(store.Ranked) bool) bool {
	if n == nil || skip >= n.size() {
		return true
	}
	left := n.left.size()
	return n.left.walk(skip, yield) && (skip > left || yield(n.Ranked)) && n.right.walk(max(skip-left-1, 0), yield)
}

// split divides a tree into the members before m and the rest.
func split(n *node, m store.Ranked) (low, high *node) {
	if n == nil {
		return nil, nil
	}
	if less(n.Ranked, m) {
		n.right, high = split(n.right, m)
		return n.recount(), high
	}
	low, n.left = split(n.left, m)
	return low, n.recount()
}

func join(low, high *node) *node {
	switch {
	case low == nil:
		return high
	case high == nil:
		return low
	case low.priority > high.priority:
		low.right = join(low.right, high)
		return low.recount()
	}
	high.left = join(low, high.left)
	return high.recount()
}

// with adds m, which must not be in the tree.
func with(n *node, m store.Ranked) *node {
	low, high := split(n, m)
	return join(join(low, &node{Ranked: m, priority: rand.Uint32(), count: 1}), high)
}

// without removes m, which must be in the tree.
func without(n *node, m store.Ranked) *node {
	switch {
	case n.Ranked == m:
		return join(n.left, n.right)
	case less(m, n.Ranked):
		n.left = without(n.left, m)
	default:
		n.right = without(n.right, m)
	}
	return n.recount()
}
