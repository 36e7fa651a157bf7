package engine

import (
	"errors"
	"fmt"
)

// Position is the state of the table, face-down cards included. It is a plain value of 256 bytes at
// most: copy it to keep it, and compare it with ==.
type Position struct {
	// cards holds each column from bottom to top, then the waste, then the stock, then zeros.
	// A draw or a redeal thus only moves the border between the last two.
	cards [maxCards]Card
	// border[i] is where pile i starts in cards. The waste is pile number columns; the stock follows.
	border      [maxColumns + 3]uint8
	foundations [4 * maxDecks]Card

	decks, columns, rows, passes uint8
	build                        Build
	takeBack                     bool
	pass, dealtStock             uint8
}

// NewPosition sets out a layout: one whole pack in any order, in columns of any heights.
func NewPosition(rules Rules, layout Layout) (Position, error) {
	if err := rules.Validate(); err != nil {
		return Position{}, err
	}
	if len(layout.Tableau) != rules.Columns {
		return Position{}, fmt.Errorf("the layout has %d columns and the rules need %d", len(layout.Tableau), rules.Columns)
	}
	p := Position{
		decks: uint8(rules.Decks), columns: uint8(rules.Columns), rows: uint8(rules.Rows), passes: uint8(rules.Passes),
		build: rules.Build, takeBack: rules.TakeBack, pass: 1, dealtStock: uint8(len(layout.Stock)),
	}
	cards := make([]Card, 0, maxCards)
	for i, column := range layout.Tableau {
		cards = append(cards, column...)
		p.border[i+1] = uint8(len(cards))
	}
	p.border[p.columns+1] = uint8(len(cards))
	cards = append(cards, layout.Stock...)
	p.border[p.columns+2] = uint8(len(cards))
	if !wholePack(cards, rules) {
		return Position{}, errors.New("the layout must hold each card once for every deck")
	}
	copy(p.cards[:], cards)
	return p, nil
}

func wholePack(cards []Card, rules Rules) bool {
	var copies [256]uint8
	for _, c := range cards {
		if copies[c]++; !c.valid() || int(copies[c]) > rules.Decks {
			return false
		}
	}
	return len(cards) == rules.Cards()
}

// Rules returns the rules in play.
func (p *Position) Rules() Rules {
	return Rules{int(p.decks), int(p.columns), int(p.rows), int(p.passes), p.build, p.takeBack}
}

// Home is the number of cards on the foundations.
func (p *Position) Home() int { return int(p.decks)*deckSize - int(p.border[p.columns+2]) }

// Won reports whether every card is home.
func (p *Position) Won() bool { return p.decks > 0 && p.border[p.columns+2] == 0 }

// Pass counts the times through the stock, from 1.
func (p *Position) Pass() int { return int(p.pass) }

// StockLen is the number of cards in the stock.
func (p *Position) StockLen() int { return len(p.stock()) }

// Stock returns the face-down cards, first drawn first. They are not for a player's eyes.
func (p *Position) Stock() []Card { return append([]Card{}, p.stock()...) }

// Drawn is how many cards of the dealt stock were turned up on the way to this position.
func (p *Position) Drawn() int {
	if p.pass > 1 {
		return int(p.dealtStock)
	}
	return int(p.dealtStock) - p.StockLen()
}

func (p *Position) pile(i int) []Card { return p.cards[p.border[i]:p.border[i+1]] }
func (p *Position) waste() []Card     { return p.pile(int(p.columns)) }
func (p *Position) stock() []Card     { return p.pile(int(p.columns) + 1) }

// slot is the index in border of a column or the waste.
func (p *Position) slot(pile Pile) int {
	if pile == Waste {
		return int(p.columns)
	}
	return pile.index()
}

// top is the top card of a pile that exists, or no card.
func (p *Position) top(pile Pile) Card {
	if pile.isFoundation() {
		return p.foundations[pile.index()]
	}
	if cards := p.pile(p.slot(pile)); len(cards) > 0 {
		return cards[len(cards)-1]
	}
	return 0
}

// take removes the top card of a pile that has one.
func (p *Position) take(pile Pile) Card {
	card := p.top(pile)
	if pile.isFoundation() {
		p.foundations[pile.index()] = card - 1
		if card.Rank() == 1 {
			p.foundations[pile.index()] = 0
		}
		return card
	}
	slot, last := p.slot(pile), int(p.columns)+2
	at, end := p.border[slot+1], p.border[last]
	copy(p.cards[at-1:], p.cards[at:end])
	p.cards[end-1] = 0
	for i := slot + 1; i <= last; i++ {
		p.border[i]--
	}
	return card
}

// put adds a card to a pile, whatever the rules say.
func (p *Position) put(pile Pile, card Card) {
	if pile.isFoundation() {
		p.foundations[pile.index()] = card
		return
	}
	slot, last := p.slot(pile), int(p.columns)+2
	at, end := p.border[slot+1], p.border[last]
	copy(p.cards[at+1:], p.cards[at:end])
	p.cards[at] = card
	for i := slot + 1; i <= last; i++ {
		p.border[i]++
	}
}

// Board is what a player sees of a position. An empty pile is empty, never nil.
type Board struct {
	Tableau     [][]Card `json:"tableau"`     // each column from bottom to top
	Foundations []Card   `json:"foundations"` // the top card of each, or no card
	Waste       []Card   `json:"waste"`       // from oldest to top
	Stock       int      `json:"stock"`       // how many cards are face down
	Pass        int      `json:"pass"`
}

// Board returns the face-up cards, sharing nothing with the position.
func (p *Position) Board() Board {
	n, shown, homes := int(p.columns), int(p.border[p.columns+1]), 4*int(p.decks)
	cards := make([]Card, shown+homes)
	copy(cards, p.cards[:shown])
	copy(cards[shown:], p.foundations[:homes])
	pile := func(i int) []Card { return cards[p.border[i]:p.border[i+1]:p.border[i+1]] }
	b := Board{Tableau: make([][]Card, n), Foundations: cards[shown:], Waste: pile(n), Stock: p.StockLen(), Pass: p.Pass()}
	for i := range b.Tableau {
		b.Tableau[i] = pile(i)
	}
	return b
}
