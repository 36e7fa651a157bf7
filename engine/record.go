package engine

import "fmt"

// Record is a game written down: the deal and every move, undo and restart included.
type Record struct {
	Variant Variant
	Seed    Seed
	Moves   []Move
}

// String returns the record as a text file, which [ParseRecord] reads back.
func (r Record) String() string {
	const width = 80
	text := fmt.Appendf(nil, "variant: %s\n", r.Variant.ID)
	if r.Variant.ID == Custom {
		text = fmt.Appendf(text, "rules: %s\n", r.Variant.Rules)
	}
	text = fmt.Appendf(text, "seed: %s\nmoves:", r.Seed)
	used := width
	for _, m := range r.Moves {
		word, gap := m.String(), byte(' ')
		if used += 1 + len(word); used > width {
			used, gap = len(word), '\n'
		}
		text = append(append(text, gap), word...)
	}
	return string(append(text, '\n'))
}

// IllegalMoveError is the first move of a record that breaks the rules.
type IllegalMoveError struct {
	At     int // counting from 1
	Move   Move
	Reason error
}

func (e *IllegalMoveError) Error() string {
	return fmt.Sprintf("move %d (%s): %v", e.At, e.Move, e.Reason)
}

// Verify replays the record and returns the game as far as it is legal. The error is an
// [*IllegalMoveError], unless the rules themselves are invalid.
func (r Record) Verify() (Game, error) {
	rules := r.Variant.Rules
	if err := rules.Validate(); err != nil {
		return Game{}, err
	}
	game, err := NewGame(rules, Deal(rules, r.Seed))
	if err != nil {
		return Game{}, err
	}
	for i, m := range r.Moves {
		if err := game.Play(m); err != nil {
			return game, &IllegalMoveError{At: i + 1, Move: m, Reason: err}
		}
	}
	return game, nil
}
