package bolt

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
)

// survey is what a reading of every page finds: the leaves that hold data, and the damage.
type survey struct {
	file *file
	pages
	// leaves are in the order of their keys.
	leaves []place
	// inline is the only leaf of a store so small that its data is in the root page.
	inline page
	// findings has a sentence for each damaged page.
	findings []string

	reached   []bool // by page
	holes     []place
	leafDepth int // 0 until a leaf is reached
}

// place is a page in the tree, with the keys that belong on it: from one, and before another. Nil is no bound.
type place struct {
	id       uint64
	from, to []byte
	depth    int
}

func (at place) holds(key []byte) bool {
	return bytes.Compare(key, at.from) >= 0 && (at.to == nil || bytes.Compare(key, at.to) < 0)
}

func (at place) keys() string {
	from, to := "the first key", "the end"
	if at.from != nil {
		from = describeKey(at.from)
	}
	if at.to != nil {
		to = "just before " + describeKey(at.to)
	}
	return "from " + from + " to " + to
}

// surveyFile fails only for damage that cannot be repaired.
func surveyFile(f *file) (*survey, error) {
	p, err := f.pages()
	if err != nil {
		return nil, err
	}
	s := &survey{file: f, pages: p, reached: make([]bool, p.pages)}
	if newest, _ := readHeads(f.raw); newest != p.head {
		s.note("page %d, a head of the file, is damaged; it held no data", p.txid%2)
	}
	free, noFreelist := p.free()
	if noFreelist != nil {
		s.note("%v; it held no data", noFreelist)
	}
	root := p.read(p.root)
	top, inline, ok := root.bucket(dataBucket)
	switch _, described := readMeta(p); {
	case !ok || !described:
		s.holes = append(s.holes, place{id: p.root, depth: 1})
	case top == 0:
		s.inline = inline
		s.checkLeaf(place{id: p.root}, inline)
	default:
		s.reached[p.root] = true
		s.walk(place{id: top, depth: 1})
	}

	isBranch := func(hole place) bool { return hole.depth != s.leafDepth }
	adopted := false
	if i := slices.IndexFunc(s.holes, isBranch); i >= 0 {
		if noFreelist != nil {
			return nil, fmt.Errorf("pages %d and %d of %s are damaged, and the rest cannot be found without them: %s", s.holes[i].id, p.freelist, fileName, restoreAdvice)
		}
		adopted = s.adoptOrphans(free)
	}
	for _, hole := range s.holes {
		if isBranch(hole) && adopted {
			s.note("page %d is damaged; it only led to other pages", hole.id)
		} else {
			s.note("page %d is damaged, and what it held is lost: everything %s", hole.id, hole.keys())
		}
	}
	slices.SortStableFunc(s.leaves, func(a, b place) int { return cmp.Compare(string(a.from), string(b.from)) })
	return s, nil
}

func (s *survey) note(format string, args ...any) {
	s.findings = append(s.findings, fmt.Sprintf(format, args...))
}

func (s *survey) reach(id uint64, p page) {
	for i := range uint64(int64(len(p)) / s.pageSize) {
		s.reached[id+i] = true
	}
}

func (s *survey) walk(at place) {
	p := s.read(at.id)
	switch {
	case p == nil || s.reached[at.id]:
		s.holes = append(s.holes, at)
	case p.is(leafPage):
		s.reach(at.id, p)
		s.leaves, s.leafDepth = append(s.leaves, at), at.depth
		s.checkLeaf(at, p)
	case p.is(branchPage) && s.soundBranch(at, p.elements()):
		s.reach(at.id, p)
		children := p.elements()
		for i, e := range children {
			child := place{id: e.child, from: bytes.Clone(e.key), to: at.to, depth: at.depth + 1}
			if i+1 < len(children) {
				child.to = bytes.Clone(children[i+1].key)
			}
			s.walk(child)
		}
	default:
		s.holes = append(s.holes, at)
	}
}

func (s *survey) soundBranch(at place, children []element) bool {
	for i, e := range children {
		if !validKey(e.key) || !at.holds(e.key) || e.child < 2 || e.child >= s.head.pages || i > 0 && bytes.Compare(children[i-1].key, e.key) >= 0 {
			return false
		}
	}
	return len(children) > 0
}

// sound returns the data of a leaf's element, or nil. Without checksums, a key's place is the only evidence.
func (s *survey) sound(at place, e element) []byte {
	if !s.file.checksums && !at.holds(e.key) {
		return nil
	}
	return s.file.decode(e.key, e.data)
}

func (s *survey) checkLeaf(at place, p page) {
	lost, misplaced := 0, false
	for _, e := range p.elements() {
		if s.sound(at, e) == nil {
			lost++
		} else if !at.holds(e.key) {
			misplaced = true
		}
	}
	name := fmt.Sprintf("page %d", at.id)
	if further := int64(len(p))/s.pageSize - 1; further > 0 {
		name += fmt.Sprintf(", which runs on to page %d,", at.id+uint64(further))
	}
	if lost > 0 {
		s.note("%s is damaged, and %d of its %d keys are lost: it held everything %s", name, lost, p.count(), at.keys())
	} else if misplaced {
		s.note("%s is out of place; its keys are kept", name)
	}
}

// adoptOrphans finds the leaves below a damaged branch: they are those that are neither reached nor free.
func (s *survey) adoptOrphans(free []uint64) (found bool) {
	for _, id := range free {
		s.reached[id] = true
	}
	for _, hole := range s.holes {
		if hole.id < s.head.pages {
			s.reached[hole.id] = true
		}
	}
	for id := uint64(2); id < s.head.pages; id++ {
		if s.reached[id] {
			continue
		}
		p := s.read(id)
		s.reach(id, p)
		if at := (place{id: id}); p.is(leafPage) && p.count() > 0 {
			if first := p.elements()[0]; s.sound(at, first) != nil {
				at.from = bytes.Clone(first.key)
			}
			s.leaves, found = append(s.leaves, at), true
			s.checkLeaf(at, p)
		} else if p == nil {
			s.note("page %d is damaged, and whatever it held is lost", id)
		}
	}
	return found
}

// copyTo saves all the sound keys in another file.
func (s *survey) copyTo(to *file) error {
	batch, size := changes{}, 0
	add := func(at place, p page) {
		for _, e := range p.elements() {
			if data := s.sound(at, e); data != nil {
				batch[string(e.key)] = data
			}
		}
		size += len(p)
	}
	add(place{}, s.inline)
	for _, at := range s.leaves {
		p := s.read(at.id)
		if p == nil {
			return fmt.Errorf("page %d of %s could be read once, and then not", at.id, fileName)
		}
		if add(at, p); size >= flushSize {
			if err := to.save(batch, 0); err != nil {
				return err
			}
			batch, size = changes{}, 0
		}
	}
	return to.save(batch, 0)
}
