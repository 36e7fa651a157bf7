// Package engine holds the cards, rules, deals, moves and records of Forty and Eight solitaire and
// its relatives. It is pure: no clock, no randomness, no I/O. Beyond the standard library it needs
// only golang.org/x/text, to decode records.
//
// [Deal] turns a [Seed] into a [Layout]. A [Position] plays single moves on it, a [Game] adds undo
// and restart, and a [Record] is a whole game as text. The Parse functions accept text as people
// type and paste it, and every error is worded for a player.
package engine

import (
	"fmt"
	"strings"
)

const (
	rankLetters = "A23456789TJQK"
	suitLetters = "CDHS"
	king        = 13
	deckSize    = 52
)

// Suit is a card's suit.
type Suit uint8

// The suits, in the order of a new pack.
const (
	Clubs Suit = iota
	Diamonds
	Hearts
	Spades
)

func (s Suit) red() bool { return s == Diamonds || s == Hearts }

// Card is a playing card, written as rank and suit: "TD". The zero Card is no card, written "".
type Card uint8

func newCard(rank int, suit Suit) Card { return Card(suit)<<4 | Card(rank) }

// Rank is 1 for an ace up to 13 for a king, and 0 for no card.
func (c Card) Rank() int { return int(c & 15) }

// Suit is the card's suit.
func (c Card) Suit() Suit { return Suit(c >> 4) }

func (c Card) valid() bool { return c.Rank() >= 1 && c.Rank() <= king && c.Suit() <= Spades }

// String returns the card's two letters.
func (c Card) String() string {
	if !c.valid() {
		return ""
	}
	const names = "AC2C3C4C5C6C7C8C9CTCJCQCKCAD2D3D4D5D6D7D8D9DTDJDQDKD" +
		"AH2H3H4H5H6H7H8H9HTHJHQHKHAS2S3S4S5S6S7S8S9STSJSQSKS"
	at := 2 * (int(c.Suit())*king + c.Rank() - 1)
	return names[at : at+2]
}

// spoken names the card in a sentence: "10♦".
func (c Card) spoken() string {
	rank := strings.Replace(c.String()[:1], "T", "10", 1)
	return rank + [...]string{"♣", "♦", "♥", "♠"}[c.Suit()]
}

// AppendText implements [encoding.TextAppender].
func (c Card) AppendText(b []byte) ([]byte, error) { return append(b, c.String()...), nil }

// MarshalText implements [encoding.TextMarshaler].
func (c Card) MarshalText() ([]byte, error) { return c.AppendText(nil) }

// UnmarshalText reads what [ParseCard] does, and "" as no card.
func (c *Card) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*c = 0
		return nil
	}
	*c, err = ParseCard(string(text))
	return err
}

var cardSpellings = strings.NewReplacer(" ", "", "10", "T", "♣", "C", "♦", "D", "♥", "H", "♠", "S")

// ParseCard reads a card such as "TH", "10h" or "10♥".
func ParseCard(text string) (Card, error) {
	s := text
	if len(s) != 2 {
		s = cardSpellings.Replace(normalize(s))
	}
	if s = strings.ToUpper(s); len(s) == 2 {
		rank, suit := strings.IndexByte(rankLetters, s[0]), strings.IndexByte(suitLetters, s[1])
		if rank >= 0 && suit >= 0 {
			return newCard(rank+1, Suit(suit)), nil
		}
	}
	return 0, fmt.Errorf("%s is not a card: write a rank and a suit, like AS or 10H", quote(text))
}
