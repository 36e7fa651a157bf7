// Package deals draws the deals that rooms ask for, and proves them ahead of time.
package deals

import (
	"crypto/rand"
	"encoding/binary"

	"fortyrace/engine"
	"fortyrace/server/internal/race"
)

// soloSeeds keeps a solo seed to nine digits, short enough to tell a friend.
const soloSeeds = 1_000_000_000

// Random returns a deal of which nothing is known: secret, unless it is for solo play.
func Random(solo bool) race.Deal {
	var b [8]byte
	rand.Read(b[:])
	seed := engine.Seed(binary.BigEndian.Uint64(b[:]))
	if solo {
		return race.Deal{Seed: seed % soloSeeds}
	}
	return race.Deal{Seed: seed, Salt: rand.Text()}
}
