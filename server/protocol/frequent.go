package protocol

import (
	"strconv"
	"strings"
)

// Moves, acks and progress are nearly all of the traffic, and reflection would
// be a good part of their cost. This file handles their plainest forms, and
// leaves anything else to encoding/json, with which fuzz tests compare it.

func encodeFrequent(m Message) (frame []byte, ok bool) {
	switch m := m.(type) {
	case Ack:
		frame = append(make([]byte, 0, 64+countSize*len(m.Players)), `{"type":"ack","seq":`...)
		frame = strconv.AppendInt(frame, int64(m.Seq), 10)
		if len(m.Drawn) > 0 {
			frame = append(frame, `,"drawn":[`...)
			for _, card := range m.Drawn {
				frame, _ = card.AppendText(append(frame, '"')) // Printing a card can't fail.
				frame = append(frame, `",`...)
			}
			frame[len(frame)-1] = ']'
		}
		return finishWithCounts(frame, m.Players)
	case Progress:
		if len(m.Players) > 0 {
			return finishWithCounts(append(make([]byte, 0, 32+countSize*len(m.Players)), `{"type":"progress"`...), m.Players)
		}
	}
	return nil, false
}

// countSize is room for the usual Count.
const countSize = 84

func finishWithCounts(frame []byte, counts []Count) (_ []byte, ok bool) {
	if len(counts) > 0 {
		frame = append(frame, `,"players":[`...)
		for _, c := range counts {
			if plainPrefix(c.ID) != len(c.ID) {
				return nil, false
			}
			frame = append(append(frame, `{"id":"`...), c.ID...)
			frame = strconv.AppendInt(append(frame, `","home":`...), int64(c.Home), 10)
			frame = strconv.AppendInt(append(frame, `,"best":`...), int64(c.Best), 10)
			if c.Place != 0 {
				frame = strconv.AppendInt(append(frame, `,"place":`...), int64(c.Place), 10)
			}
			if c.BestMs != 0 {
				frame = strconv.AppendInt(append(frame, `,"bestMs":`...), c.BestMs, 10)
			}
			frame = append(frame, "},"...)
		}
		frame[len(frame)-1] = ']'
	}
	return append(frame, '}'), true
}

// plainPrefix returns how much of a text is letters, digits and hyphens, which JSON never escapes.
func plainPrefix(text string) int {
	for i := range len(text) {
		if b := text[i]; (b < 'a' || b > 'z') && (b < 'A' || b > 'Z') && (b < '0' || b > '9') && b != '-' {
			return i
		}
	}
	return len(text)
}

// decodePlainMove reads a Move that has its type first, and no spaces or escapes.
func decodePlainMove(frame []byte) (m Move, ok bool) {
	const start = `{"type":"move"`
	if len(frame) < len(start) || string(frame[:len(start)]) != start {
		return m, false
	}
	rest := cursor(frame[len(start):])
	for ok = true; ok && rest != "}"; {
		switch {
		case rest.skip(`,"seq":`):
			m.Seq, ok = rest.number()
		case rest.skip(`,"race":`):
			m.Race, ok = rest.number()
		case m.Moves == nil && rest.skip(`,"moves":["`):
			m.Moves, ok = rest.words()
		default:
			ok = false
		}
	}
	return m, ok
}

// cursor is the part of a frame that is still to be read.
type cursor string

func (c *cursor) skip(prefix string) bool {
	rest, found := strings.CutPrefix(string(*c), prefix)
	*c = cursor(rest)
	return found
}

func (c *cursor) take(n int) string {
	taken := string((*c)[:n])
	*c = (*c)[n:]
	return taken
}

// number reads a whole number above 0.
func (c *cursor) number() (int, bool) {
	digits := c.take(max(strings.IndexAny(string(*c), ",}"), 0))
	n, err := strconv.Atoi(digits)
	return n, err == nil && digits[0] >= '1'
}

// words reads the rest of a list of plain strings, from inside the first.
func (c *cursor) words() (words []string, ok bool) {
	for more := true; more; more = c.skip(`","`) {
		words = append(words, c.take(plainPrefix(string(*c))))
	}
	return words, c.skip(`"]`)
}
