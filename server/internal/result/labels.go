package result

import (
	"fmt"
	"strings"
	"sync"
	"unicode"

	"go.mau.fi/util/confusable"
	"golang.org/x/text/unicode/norm"
)

// Labeller gives everyone in a list a different name to show, numbering the later of two that are alike.
// It counts the uses of each likeness.
type Labeller map[likeness]int

// likeness is a name's skeleton by Unicode's confusables data (UTS #39). A name has one as it is written and one
// in lower case, and is like any name that shares either. One wouldn't do: "Ian" is like "lan" and like "ian", but not like "Lan".
type likeness struct {
	skeleton string
	lowered  bool
}

// Label returns the label of the next name in the list.
func (uses Labeller) Label(name string) string {
	written, lowered := likenesses(name)
	for n := max(uses[written], uses[lowered]) + 1; ; n++ {
		if uses[written], uses[lowered] = n, n; n == 1 {
			return name
		}
		// Someone may be called "Sam (2)" already.
		number := fmt.Sprintf(" (%d)", n)
		suffix := confusable.Skeleton(number)
		if a, b := written.plus(suffix), lowered.plus(suffix); uses[a] == 0 && uses[b] == 0 {
			uses[a], uses[b] = 1, 1
			return name + number
		}
	}
}

func (l likeness) plus(suffix string) likeness { return likeness{l.skeleton + suffix, l.lowered} }

// maxCached names take about 1 MB, and 10 MB if all are the longest that can be made.
const maxCached = 4096

// cache spares each view of a room the work of its members' likenesses, which is most of a view's for names in some scripts.
var cache = struct {
	sync.Mutex
	byName map[string][2]likeness
}{byName: map[string][2]likeness{}}

func likenesses(name string) (written, lowered likeness) {
	cache.Lock()
	both, ok := cache.byName[name]
	cache.Unlock()
	if ok {
		return both[0], both[1]
	}
	seen := strings.Join(strings.Fields(strings.Map(asSeen, name)), " ")
	written = likeness{confusable.Skeleton(seen), false}
	lowered = likeness{confusable.Skeleton(strings.ToLower(norm.NFKC.String(seen))), true}

	cache.Lock()
	defer cache.Unlock()
	if len(cache.byName) >= maxCached {
		clear(cache.byName)
	}
	cache.byName[strings.Clone(name)] = [2]likeness{written, lowered}
	return written, lowered
}

// asSeen drops a character that isn't drawn, and makes a space of one that is drawn blank.
func asSeen(r rune) rune {
	const brailleBlank, hangulFiller, halfwidthFiller = 0x2800, 0x3164, 0xFFA0
	switch {
	case r <= unicode.MaxASCII:
	case r == brailleBlank || r == hangulFiller || r == halfwidthFiller:
		return ' '
	case unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point):
		return -1
	}
	return r
}

func (r *Result) labels() map[string]string {
	labels, labeller := make(map[string]string, len(r.Members)), make(Labeller, len(r.Members))
	for _, m := range r.Members {
		labels[m.ID] = labeller.Label(m.Name)
	}
	return labels
}
