package result

import (
	"fmt"
	"strings"

	"golang.org/x/text/unicode/norm"
)

// Labeller gives everyone in a room a different name to show, numbering the later of two that are alike.
// It counts the uses of each name.
type Labeller map[string]int

// Label returns the label of the next member, in joining order.
func (uses Labeller) Label(name string) string {
	key := likeness(name)
	if uses[key]++; uses[key] == 1 {
		return name
	}
	for ; ; uses[key]++ {
		// Someone may be called "Sam (2)" already.
		if number := fmt.Sprintf(" (%d)", uses[key]); uses[key+number] == 0 {
			uses[key+number]++
			return name + number
		}
	}
}

// likeness is the same for names that differ only in case or in how their letters are encoded.
func likeness(name string) string { return strings.ToLower(norm.NFKC.String(name)) }

func (r *Result) labels() map[string]string {
	labels, labeller := make(map[string]string, len(r.Members)), make(Labeller, len(r.Members))
	for _, m := range r.Members {
		labels[m.ID] = labeller.Label(m.Name)
	}
	return labels
}
