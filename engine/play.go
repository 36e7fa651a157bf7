package engine

import (
	"errors"
	"fmt"
)

var (
	errStockEmpty    = errors.New("the stock is empty")
	errStockNotEmpty = errors.New("the waste can be turned over only when the stock is empty")
	errWasteEmpty    = errors.New("the waste is empty")
	errNoPassLeft    = errors.New("there is no pass left: the waste can't be turned over")
	errNoHistory     = errors.New("there is no move to take back")
	errOntoWaste     = errors.New("a card can't be put on the waste")
	errSamePile      = errors.New("the card is already there")
	errNoTakeBack    = errors.New("in this game a card can't leave a foundation")
	errOnlyToColumn  = errors.New("a card from a foundation can only go to a column")
)

// Play makes a legal move, without allocating. Otherwise it changes nothing and says why, in words
// that never depend on a face-down card. A Position has no history: [Undo] and [Restart] need a [Game].
func (p *Position) Play(m Move) error {
	_, err := p.play(m)
	return err
}

// play also returns the move with its foundation numbered, which is what unplay needs.
func (p *Position) play(m Move) (Move, error) {
	switch m {
	case Draw:
		if p.StockLen() == 0 {
			return 0, errStockEmpty
		}
		p.border[p.columns+1]++
		return m, nil
	case Redeal:
		if err := p.checkRedeal(); err != nil {
			return 0, err
		}
		p.border[p.columns+1] = p.border[p.columns]
		p.pass++
		return m, nil
	case Undo, Restart:
		return 0, errNoHistory
	}
	from, to := m.Piles()
	to, err := p.checkTransfer(from, to)
	if err != nil {
		return 0, err
	}
	p.put(to, p.take(from))
	return Transfer(from, to), nil
}

// unplay takes back the latest move, as play returned it.
func (p *Position) unplay(m Move) {
	switch m {
	case Draw:
		p.border[p.columns+1]--
	case Redeal:
		p.border[p.columns+1] = p.border[p.columns+2]
		p.pass--
	default:
		from, to := m.Piles()
		p.put(from, p.take(to))
	}
}

func (p *Position) checkRedeal() error {
	switch {
	case p.pass >= p.passes:
		return errNoPassLeft
	case p.StockLen() > 0:
		return errStockNotEmpty
	case len(p.waste()) == 0:
		return errWasteEmpty
	}
	return nil
}

// checkTransfer returns the pile that the card lands on, or why it can't move.
func (p *Position) checkTransfer(from, to Pile) (Pile, error) {
	if err := p.checkPiles(from, to); err != nil {
		return 0, err
	}
	card := p.top(from)
	switch {
	case card == 0 && from == Waste:
		return 0, errWasteEmpty
	case card == 0 && from.isColumn():
		return 0, fmt.Errorf("column %d is empty", from.index()+1)
	case card == 0:
		return 0, fmt.Errorf("foundation %d is empty", from.index()+1)
	case to == Home:
		for i := range 4 * int(p.decks) {
			if p.accepts(Foundation(i), card) {
				return Foundation(i), nil
			}
		}
		return 0, fmt.Errorf("no foundation is ready for the %s", card.spoken())
	case p.accepts(to, card):
		return to, nil
	case p.top(to) == 0:
		return 0, fmt.Errorf("a foundation starts with an ace, not the %s", card.spoken())
	}
	rule := "foundations go up in suit"
	if to.isColumn() {
		rule = "columns go down " + [...]string{"in suit", "in alternate colours", "one rank at a time"}[p.build]
	}
	return 0, fmt.Errorf("the %s can't go on the %s: %s", card.spoken(), p.top(to).spoken(), rule)
}

// checkPiles refuses what is wrong whatever the cards are.
func (p *Position) checkPiles(from, to Pile) error {
	for _, pile := range [...]Pile{from, to} {
		switch {
		case pile.isColumn() && pile.index() >= int(p.columns):
			return fmt.Errorf("there is no column %d: this game has %d", pile.index()+1, p.columns)
		case pile.isFoundation() && pile.index() >= 4*int(p.decks):
			return fmt.Errorf("there is no foundation %d: this game has %d", pile.index()+1, 4*p.decks)
		}
	}
	switch {
	case from == 0 || from == Home:
		return errNoMove
	case to == Waste:
		return errOntoWaste
	case from == to:
		return errSamePile
	case from.isFoundation() && !p.takeBack:
		return errNoTakeBack
	case from.isFoundation() && !to.isColumn():
		return errOnlyToColumn
	}
	return nil
}

// accepts reports whether a column or a numbered foundation takes the card.
func (p *Position) accepts(to Pile, card Card) bool {
	onto := p.top(to)
	switch {
	case to.isColumn():
		return onto == 0 || p.build.Allows(card, onto)
	case onto == 0:
		return card.Rank() == 1
	}
	return card == onto+1
}

// Legal lists every move that Play accepts, with foundations numbered.
func (p *Position) Legal() []Move {
	moves := []Move{}
	if p.StockLen() > 0 {
		moves = append(moves, Draw)
	}
	if p.checkRedeal() == nil {
		moves = append(moves, Redeal)
	}
	piles := append(make([]Pile, 0, 1+maxColumns+4*maxDecks), Waste)
	for i := range int(p.columns) {
		piles = append(piles, Column(i))
	}
	for i := range 4 * int(p.decks) {
		piles = append(piles, Foundation(i))
	}
	for _, from := range piles {
		card := p.top(from)
		for _, to := range piles[1:] {
			if card != 0 && p.accepts(to, card) && p.checkPiles(from, to) == nil {
				moves = append(moves, Transfer(from, to))
			}
		}
	}
	return moves
}
