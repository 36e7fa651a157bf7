package engine

import (
	"fmt"
	"strings"
)

// ParseMove reads one move, such as "draw", "w-t3" or "T1 – F". Clean text costs no allocation.
func ParseMove(text string) (Move, error) {
	if m, rest := scanMove(text); m != 0 && rest == "" {
		return m, nil
	}
	if m, rest := scanMove(strings.TrimSpace(normalize(text))); m != 0 && rest == "" {
		return m, nil
	}
	return 0, notAMove(text)
}

func notAMove(text string) error {
	return fmt.Errorf("%s is not a move: write draw, redeal, undo, restart, or two piles like w-t3, t1-f or f2-t5", quote(text))
}

// scanMove reads the move that normalized text starts with. It returns the zero Move if there is none.
func scanMove(text string) (m Move, rest string) {
	from, rest := scanPile(text)
	if from == 0 {
		for m := Draw; m <= Restart; m++ {
			if rest, ok := strings.CutPrefix(text, moveWords[m]); ok {
				return m, rest
			}
		}
		return 0, text
	}
	rest = skipSpace(rest)
	dashed := len(rest)
	for rest != "" && (rest[0] == '-' || rest[0] == '>') {
		rest = rest[1:]
	}
	if from == Home || len(rest) == dashed {
		return 0, text
	}
	to, rest := scanPile(skipSpace(rest))
	if to == 0 {
		return 0, text
	}
	return Transfer(from, to), rest
}

func scanPile(text string) (p Pile, rest string) {
	switch {
	case text == "" || text[0] != 'w' && text[0] != 't' && text[0] != 'f':
		return 0, text
	case text[0] == 'w':
		return Waste, text[1:]
	}
	number := skipSpace(text[1:])
	n := 0
	for rest = number; rest != "" && rest[0] >= '0' && rest[0] <= '9' && n <= maxPileNumber; rest = rest[1:] {
		n = n*10 + int(rest[0]-'0')
	}
	switch {
	case text[0] == 'f' && len(rest) == len(number):
		return Home, text[1:]
	case n < 1 || n > maxPileNumber:
		return 0, text
	case text[0] == 't':
		return Column(n - 1), rest
	}
	return Foundation(n - 1), rest
}

// skipSpace passes line ends too, since mail and chat wrap lines at a dash.
func skipSpace(text string) string {
	for text != "" && (text[0] == ' ' || text[0] == '\n') {
		text = text[1:]
	}
	return text
}
