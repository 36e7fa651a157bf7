package lobby

import (
	"crypto/rand"
	"math/big"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Codes have no vowels, so they spell nothing, and no 0, 1 or L to misread.
const (
	codeLetters     = "23456789BCDFGHJKMNPQRSTVWXZ"
	codeLength      = 6
	watchCodeLength = 10
)

// NewCode returns a random room code.
func NewCode() string { return randomCode(codeLength) }

func randomCode(length int) string {
	code := make([]byte, length)
	for i := range code {
		n, _ := rand.Int(rand.Reader, big.NewInt(int64(len(codeLetters)))) // The system's source doesn't fail.
		code[i] = codeLetters[n.Int64()]
	}
	return string(code)
}

// cleanCode reads a code as people type it: in any case, with spaces or
// dashes, or inside a link. It returns "" for what can't be a code.
func cleanCode(typed string) string {
	typed = strings.ToUpper(norm.NFKC.String(typed))
	if _, rest, isLink := strings.Cut(typed, "/R/"); isLink {
		typed = rest[:strings.IndexAny(rest+"/", "/?# ")]
	}
	code := strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return r
		}
		return -1
	}, typed)
	if len(code) != codeLength && len(code) != watchCodeLength || strings.Trim(code, codeLetters) != "" {
		return ""
	}
	return code
}
