package quota

import "testing"

func TestTheLongestWaitingOfAKeyMakeRoom(t *testing.T) {
	q, evicted := New(4), ""
	claim := func(key, name string, size int) *Claim {
		c := q.Claim(key, func() { evicted += name })
		c.Resize(size)
		return c
	}
	want := func(names string) {
		t.Helper()
		if evicted != names {
			t.Fatalf("evicted %q, want %q", evicted, names)
		}
	}
	other := claim("other", "o", 4)
	a, b, c, d := claim("", "a", 1), claim("", "b", 1), claim("", "c", 1), claim("", "d", 1)
	want("")
	a.Protect()
	b.Renew()
	e := claim("", "e", 2)
	want("cd")
	c.Resize(4)
	d.Release()
	want("cd")
	b.Protect()
	e.Protect()
	claim("", "f", 1)
	want("cdf")
	e.Move("other")
	want("cdfo")
	for _, claim := range []*Claim{a, b, e, other} {
		claim.Release()
	}
	if len(q.shares) != 0 {
		t.Errorf("%d shares outlive their claims", len(q.shares))
	}
}
