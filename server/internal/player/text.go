package player

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"unicode"
	"unicode/utf8"

	"fortyrace/server/protocol"
)

// Lengths are in code points, of which one emoji may take ten.
const (
	maxName = 64
	// maxMarks in a row is enough for any script, and too few to spill over other lines.
	maxMarks = 6
)

// CleanName returns a name as it is kept and shown.
func CleanName(name string) (string, error) { return clean("A name", name, maxName) }

// CleanChat returns a line of chat as it is shown.
func CleanChat(line string) (string, error) { return clean("A line of chat", line, protocol.MaxChat) }

// clean drops what would disturb the text around it, and leaves all else,
// markup included: whoever shows the text treats it as text.
func clean(what, text string, limit int) (string, error) {
	marks := 0
	text = strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		if marks++; !unicode.IsMark(r) {
			marks = 0
		}
		if marks > maxMarks || disturbs(r) {
			return -1
		}
		return r
	}, text)), " ")

	refusal := protocol.Error{Code: protocol.BadRequest}
	switch n := utf8.RuneCountInString(text); {
	case !strings.ContainsFunc(text, visible):
		refusal.Message = what + " needs at least one visible character."
	case n > limit:
		refusal.Message = fmt.Sprintf("%s can have at most %d characters, and that has %d.", what, limit, n)
	default:
		return text, nil
	}
	return "", refusal
}

// disturbs is true of control and direction characters. The joiners and tags
// that emoji and some scripts are spelt with stay.
func disturbs(r rune) bool {
	const nonJoiner, joiner, firstTag, lastTag = 0x200C, 0x200D, 0xE0020, 0xE007F
	if unicode.IsSpace(r) || r == nonJoiner || r == joiner || r >= firstTag && r <= lastTag {
		return false
	}
	return unicode.In(r, unicode.Cc, unicode.Cf)
}

func visible(r rune) bool {
	const brailleBlank = 0x2800
	return r != brailleBlank && !unicode.In(r, unicode.Z, unicode.M, unicode.Cf, unicode.Other_Default_Ignorable_Code_Point)
}

var (
	moods = strings.Fields("Bold Brisk Calm Cheery Clever Cosy Daring Deft Eager Fleet Gentle Jolly Keen Lucky Merry Nimble Patient Plucky Quick Quiet Spry Steady Sunny Swift Tidy Wily Wise Witty")
	kinds = strings.Fields("Badger Beaver Crane Dolphin Falcon Ferret Finch Fox Gecko Hare Heron Ibex Koala Lark Lemur Lynx Magpie Marten Moose Newt Otter Owl Panda Puffin Raven Robin Seal Wren")
)

// SuggestName returns a name for a guest who hasn't thought of one.
func SuggestName() string { return moods[rand.N(len(moods))] + " " + kinds[rand.N(len(kinds))] }
