package points

import (
	"fmt"
	"testing"
)

func TestAShareIsTheRivalsBeatenWithLevelOnesAsHalves(t *testing.T) {
	for field, want := range map[string]string{
		"":     "[]",
		"a":    "[100]",
		"aa":   "[50 50]",
		"abc":  "[100 50 0]",
		"abcd": "[100 66.67 33.33 0]",
		"abbc": "[100 50 50 0]",
		"aaab": "[66.67 66.67 66.67 0]",
	} {
		got := []float64{}
		for _, share := range Shares([]byte(field), func(a, b byte) bool { return a == b }) {
			got = append(got, share.Number())
		}
		if fmt.Sprint(got) != want {
			t.Errorf("the field %q scores %v, want %s", field, got, want)
		}
	}
}

func TestEqualSumsAreLevelHoweverTheyAreMadeUp(t *testing.T) {
	third := Share(1, 0, 3)
	if thirds, whole := Best([]Points{third, third, third}, 3), Best([]Points{Full}, 3); thirds != whole {
		t.Errorf("three thirds are %d, and a whole is %d", thirds, whole)
	}
	if best := Best([]Points{third, Full, 0, Share(1, 0, 2)}, 2); best.Number() != 150 {
		t.Errorf("the best two are %v", best.Number())
	}
}
