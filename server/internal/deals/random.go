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
func Random(solo bool) race.Deal { return newDeal(RandomSeed(), solo) }

// RandomSeed returns a seed that nobody can predict.
func RandomSeed() engine.Seed {
	var b [8]byte
	rand.Read(b[:])
	return engine.Seed(binary.BigEndian.Uint64(b[:]))
}

// newDeal shortens the seed of a solo deal, and gives a secret deal the salt of its commitment.
func newDeal(seed engine.Seed, solo bool) race.Deal {
	if solo {
		return race.Deal{Seed: seed % soloSeeds}
	}
	return race.Deal{Seed: seed, Salt: rand.Text()}
}
