package engine

import (
	"crypto/sha256"
	"encoding/binary"
)

// Layout is the cards as dealt, the face-down ones included.
type Layout struct {
	Tableau [][]Card `json:"tableau"` // each column from bottom to top
	Stock   []Card   `json:"stock"`   // first drawn first
}

// Deal shuffles and lays out the pack for rules, which must be valid. A seed's deal never changes.
func Deal(rules Rules, seed Seed) Layout {
	pack := shuffled(rules.Cards(), seed)
	layout := Layout{Tableau: make([][]Card, rules.Columns), Stock: pack[rules.Columns*rules.Rows:]}
	for c := range layout.Tableau {
		layout.Tableau[c] = make([]Card, rules.Rows)
		for row := range rules.Rows {
			layout.Tableau[c][row] = pack[row*rules.Columns+c]
		}
	}
	return layout
}

// shuffled is a Fisher–Yates shuffle driven by SHA-256 of the seed and a counter, so that a secret
// seed can't be worked out from the cards on show.
func shuffled(size int, seed Seed) []Card {
	pack := make([]Card, size)
	for i := range pack {
		pack[i] = newCard(i%king+1, Suit(i%deckSize/king))
	}
	prefix := binary.BigEndian.AppendUint64(append(make([]byte, 0, 32), "fortyrace/deal/1"...), uint64(seed))
	var block [sha256.Size]byte
	for n, i := 0, size-1; i > 0; n, i = n+1, i-1 {
		if n%4 == 0 {
			block = sha256.Sum256(binary.BigEndian.AppendUint32(prefix, uint32(n/4)))
		}
		j := binary.BigEndian.Uint64(block[n%4*8:]) % uint64(i+1)
		pack[i], pack[j] = pack[j], pack[i]
	}
	return pack
}
