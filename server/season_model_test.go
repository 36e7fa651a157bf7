package server

import (
	"fmt"
	"maps"
	"math/big"
	"slices"
	"strings"
)

// This file scores challenges and seasons from the rules as they are written: pair by pair, in exact fractions, with none of the product's code.

// marks have a number for each player who took part, where more is better.
type marks map[string]*big.Rat

// beaten gives each player 100 times the share of the others that they beat.
func (m marks) beaten() marks {
	shares := marks{}
	for player, own := range m {
		halves := 0
		for other, theirs := range m {
			if other != player {
				halves += 1 + own.Cmp(theirs)
			}
		}
		if shares[player] = big.NewRat(100, 1); len(m) > 1 {
			shares[player] = big.NewRat(int64(50*halves), int64(len(m)-1))
		}
	}
	return shares
}

// bestOf adds up each player's best shares of some contests, to two decimals.
func bestOf(count int, contests []marks) marks {
	shares, totals := map[string][]*big.Rat{}, marks{}
	for _, contest := range contests {
		for player, share := range contest.beaten() {
			shares[player] = append(shares[player], share)
		}
	}
	for player, own := range shares {
		slices.SortFunc(own, func(a, b *big.Rat) int { return b.Cmp(a) })
		sum := new(big.Rat)
		for _, share := range own[:min(count, len(own))] {
			sum.Add(sum, share)
		}
		totals[player], _ = sum.SetString(sum.FloatString(2))
	}
	return totals
}

func (m marks) without(players ...string) marks {
	rest := maps.Clone(m)
	for _, player := range players {
		delete(rest, player)
	}
	return rest
}

// placed is a table's rows, in no order that matters.
type placed []string

func (p *placed) add(place int, player, points string) {
	*p = append(*p, fmt.Sprintf("%2d %s %s", place, points, player))
}

func (p placed) String() string { return strings.Join(slices.Sorted(slices.Values(p)), "\n") }

func (m marks) table() (rows placed) {
	for player, own := range m {
		place := 1
		for _, theirs := range m {
			if theirs.Cmp(own) > 0 {
				place++
			}
		}
		rows.add(place, player, own.FloatString(2))
	}
	return rows
}

func (m marks) hasTie() bool {
	seen := map[string]bool{}
	for _, mark := range m {
		seen[mark.String()] = true
	}
	return len(seen) < len(m)
}
