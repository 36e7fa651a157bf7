package hub

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"fortyrace/server/internal/race"
	"fortyrace/server/internal/store"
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

// Address is a room, and whether it was found by its watch code.
type Address struct {
	Code        string
	ByWatchCode bool
}

// Find returns where a room code or a watch code leads.
func (h *Hub) Find(ctx context.Context, typed string) (Address, error) {
	code := cleanCode(typed)
	switch len(code) {
	case codeLength:
		return Address{Code: code}, nil
	case watchCodeLength:
		value, err := h.Store.Get(ctx, watchKey(code))
		if !errors.Is(err, store.ErrNotFound) {
			return Address{Code: string(value), ByWatchCode: true}, err
		}
	}
	return Address{}, race.ErrNoRoom
}

func watchKey(watchCode string) string { return "watch/" + watchCode }

// latestKey holds a room's race number, once that is past 1. It may lag: a closed log leads on to the next.
func latestKey(code string) string { return "latest/" + code }

func logName(code string, number int) string { return fmt.Sprintf("race/%s/%d", code, number) }

func parseLogName(log string) (code string, number int) {
	code, digits, _ := strings.Cut(strings.TrimPrefix(log, "race/"), "/")
	number, _ = strconv.Atoi(digits)
	return code, number
}

// keepNames renews what leads to a room, for longer than any of its logs will last.
func (h *Hub) keepNames(ctx context.Context, s *race.State) error {
	err := h.Store.Put(ctx, watchKey(s.WatchCode), []byte(s.Code), 2*h.Retention)
	if err == nil && s.Race > 1 {
		err = h.Store.Put(ctx, latestKey(s.Code), strconv.AppendInt(nil, int64(s.Race), 10), 2*h.Retention)
	}
	return errors.Join(err, h.list(ctx, s))
}
