// Package points scores a field of players: on a challenge's deal, in a night's round, and in a season's event.
package points

import (
	"math"
	"slices"
)

// Points are millionths of a point, so that sums don't depend on their order.
type Points int64

// Full is what beating everyone is worth: 100 points.
const Full Points = 100 * perPoint

const (
	perPoint = 1_000_000
	// perShown is the last digit that is shown. Totals that are shown alike are level.
	perShown = perPoint / 100
)

// Share is the share of the others that a player beat, where a level rival counts half. Alone, it is Full.
func Share(beaten, level, others int) Points {
	if others == 0 {
		return Full
	}
	return Points(math.Round(float64(Full) * float64(2*beaten+level) / float64(2*others)))
}

// Shares scores a field that is sorted best first. Level reports whether two neighbours are level.
func Shares[T any](field []T, level func(a, b T) bool) []Points {
	shares := make([]Points, 0, len(field))
	for from := 0; from < len(field); from = len(shares) {
		to := from + 1
		for to < len(field) && level(field[from], field[to]) {
			to++
		}
		shares = append(shares, slices.Repeat([]Points{Share(len(field)-to, to-from-1, len(field)-1)}, to-from)...)
	}
	return shares
}

// Best sums the count highest of some points, to two decimals.
func Best(all []Points, count int) (sum Points) {
	for _, p := range slices.Sorted(slices.Values(all))[max(0, len(all)-count):] {
		sum += p
	}
	return sum.Rounded()
}

// Rounded is p to two decimals.
func (p Points) Rounded() Points { return (p + perShown/2) / perShown * perShown }

// Number is p as it is sent, to two decimals.
func (p Points) Number() float64 { return float64(p.Rounded()) / perPoint }
