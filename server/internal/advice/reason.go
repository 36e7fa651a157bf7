package advice

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"fortyrace/engine"
)

// Reasons says in a sentence what each move of a plan is for. It names only cards that are face up or that the
// plan moves, so the reasons of a plan that doesn't peek tell nothing of an undrawn card.
func Reasons(pos engine.Position, plan []engine.Move) []string {
	steps := stepsOf(pos, plan)
	reasons := make([]string, len(steps))
	for i, s := range steps {
		if s.card == 0 {
			reasons[i] = drawReason(steps[i:])
		} else {
			reasons[i] = transferReason(s, untilDraw(steps[i+1:]))
		}
	}
	return reasons
}

// step is a move with the cards that it concerns. A draw or a redeal has none.
type step struct {
	move     engine.Move
	from, to engine.Pile
	// card is the one that moves, and beneath is the one that it lay on.
	card, beneath engine.Card
	// height counts the cards of the pile that it leaves, itself included.
	height int
	// fromColumn and toColumn count from 1, and are 0 for any other pile.
	fromColumn, toColumn int
	// held is, for a draw, a card that could go home instead: the waste's if it can, or else a column's.
	held     engine.Card
	heldFrom engine.Pile
}

func (s step) goesHome() bool { return s.card != 0 && s.toColumn == 0 }

func (s step) where() string {
	if s.goesHome() {
		return "home"
	}
	return fmt.Sprint("to column ", s.toColumn)
}

// stepsOf stops at an illegal move.
func stepsOf(pos engine.Position, plan []engine.Move) (steps []step) {
	for _, move := range plan {
		board, s := pos.Board(), step{move: move}
		if move == engine.Draw {
			s.held, s.heldFrom = readyForHome(pos, board)
		}
		if pos.Play(move) != nil {
			break
		}
		s.from, s.to = move.Piles()
		var pile []engine.Card
		if s.from == engine.Waste {
			pile = board.Waste
		}
		for i, column := range board.Tableau {
			switch engine.Column(i) {
			case s.from:
				pile, s.fromColumn = column, i+1
			case s.to:
				s.toColumn = i + 1
			}
		}
		for i, top := range board.Foundations {
			if s.from == engine.Foundation(i) {
				pile = []engine.Card{top}
			}
		}
		if s.height = len(pile); s.height > 0 {
			s.card = pile[s.height-1]
		}
		if s.height > 1 {
			s.beneath = pile[s.height-2]
		}
		steps = append(steps, s)
	}
	return steps
}

// readyForHome returns the first card that could go home and its pile, or zeros.
func readyForHome(pos engine.Position, board engine.Board) (engine.Card, engine.Pile) {
	ready := func(from engine.Pile) bool {
		trial := pos
		return trial.Play(engine.Transfer(from, engine.Home)) == nil
	}
	if ready(engine.Waste) {
		return board.Waste[len(board.Waste)-1], engine.Waste
	}
	for i, column := range board.Tableau {
		if ready(engine.Column(i)) {
			return column[len(column)-1], engine.Column(i)
		}
	}
	return 0, 0
}

func untilDraw(steps []step) []step {
	if i := slices.IndexFunc(steps, func(s step) bool { return s.card == 0 }); i >= 0 {
		return steps[:i]
	}
	return steps
}

// drawReason explains the draw or the redeal that some steps begin with.
func drawReason(steps []step) string {
	draws := 0
	for _, s := range steps {
		switch {
		case s.move == engine.Draw:
			draws++
		case s.from == engine.Waste && draws == 1:
			return fmt.Sprintf("The %s comes up next, and goes %s.", spoken(s.card), s.where())
		case s.from == engine.Waste:
			return fmt.Sprintf("The %s comes up in %d cards, and goes %s.", spoken(s.card), draws, s.where())
		}
	}
	switch first := steps[0]; {
	case first.move == engine.Redeal:
		return "The stock is empty, and you have a pass left."
	case first.heldFrom == engine.Waste:
		return fmt.Sprintf("Leaving the %s keeps its place at home free for now.", spoken(first.held))
	case first.held != 0:
		return fmt.Sprintf("The %s can go home just as well after it.", spoken(first.held))
	}
	return "Nothing on the table needs to move first."
}

// transferReason takes the first reason that holds, given the rest of the moves before the next draw.
func transferReason(s step, rest []step) string {
	if s.fromColumn > 0 && s.height == 1 {
		return fmt.Sprintf("It empties column %d.", s.fromColumn)
	}
	dug := dugOut(s, rest)
	return cmp.Or(digReason(s, dug), followerReason(s, rest), uncoverReason(s, dug))
}

// dugOut returns the steps that go on taking from the same column or from the waste, until a card is put there.
func dugOut(s step, rest []step) (dug []step) {
	for _, next := range rest {
		if next.to == s.from || s.fromColumn == 0 && s.from != engine.Waste {
			break
		}
		if next.from == s.from {
			dug = append(dug, next)
		}
	}
	return dug
}

func digReason(s step, dug []step) string {
	switch home := slices.IndexFunc(dug, step.goesHome); {
	case home == 0:
		return fmt.Sprintf("It frees the %s to go home.", spoken(dug[0].card))
	case s.fromColumn > 0 && len(dug) == s.height-1:
		return fmt.Sprintf("It helps to empty column %d.", s.fromColumn)
	case home > 0:
		return fmt.Sprintf("It digs towards the %s, which can go home.", spoken(dug[home].card))
	}
	return ""
}

// followerReason names the card that is put on this one next, if any is.
func followerReason(s step, rest []step) string {
	for _, next := range rest {
		switch {
		case s.goesHome() && next.goesHome() && next.card.Suit() == s.card.Suit() && next.card.Rank() == s.card.Rank()+1:
			return fmt.Sprintf("The %s can follow it home.", spoken(next.card))
		case s.goesHome():
		case next.from == s.to:
			return ""
		case next.to == s.to:
			return fmt.Sprintf("It makes a place for the %s.", spoken(next.card))
		}
	}
	return ""
}

func uncoverReason(s step, dug []step) string {
	switch {
	case len(dug) > 0:
		return fmt.Sprintf("It frees the %s to go %s.", spoken(dug[0].card), dug[0].where())
	case s.beneath != 0:
		return fmt.Sprintf("It uncovers the %s.", spoken(s.beneath))
	case s.from == engine.Waste:
		return "It clears the waste."
	}
	return "It brings the card back into play."
}

var (
	rankWords = strings.Fields("ace 2 3 4 5 6 7 8 9 10 jack queen king")
	suitWords = [...]string{engine.Clubs: "clubs", engine.Diamonds: "diamonds", engine.Hearts: "hearts", engine.Spades: "spades"}
)

// spoken names a card as the page does, in words that a screen reader can say.
func spoken(c engine.Card) string { return rankWords[c.Rank()-1] + " of " + suitWords[c.Suit()] }
