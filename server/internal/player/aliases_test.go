package player

import (
	"slices"
	"testing"

	"fortyrace/server/internal/store/storetest"
)

func TestStoredAliasesLeadToTheirPerson(t *testing.T) {
	g := Guests{Store: storetest.Bolt(t)()}
	for id, value := range map[string]string{"a": `{"mergedInto":"b"}`, "b": `{"mergedInto":"c"}`, "c": `{"name":"Cy","aliases":["a","b"]}`} {
		if err := g.Store.Put(t.Context(), key(id), []byte(value), 0); err != nil {
			t.Fatal(err)
		}
	}
	if p, err := g.Person(t.Context(), "a"); err != nil || !slices.Equal(p.IDs(), []string{"c", "a", "b"}) {
		t.Errorf("the person is %+v (%v)", p, err)
	}
	if ids, err := g.Resolve(t.Context(), "b", "gone", "c"); err != nil || !slices.Equal(ids, []string{"c", "gone", "c"}) {
		t.Errorf("the ids are %v (%v)", ids, err)
	}
	if names, err := g.Names(t.Context(), []string{"a", "c"}); err != nil || names["a"].Label != "Cy" || names["c"].Label != "Cy" {
		t.Errorf("the names are %v (%v)", names, err)
	}
}
