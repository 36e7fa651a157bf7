package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// Seed names a deal. In text and JSON it is a decimal string.
type Seed uint64

var thousands = regexp.MustCompile(`^\d{1,3}([,_'’]\d{3})+$`)

// ParseSeed reads a seed such as "12345", "#12345", "12 345" or "12,345".
func ParseSeed(text string) (Seed, error) {
	digits := strings.TrimPrefix(strings.ReplaceAll(strings.TrimSpace(normalize(text)), " ", ""), "#")
	if thousands.MatchString(digits) {
		digits = strings.NewReplacer(",", "", "_", "", "'", "", "’", "").Replace(digits)
	}
	n, err := strconv.ParseUint(digits, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("the seed %s is too large: the largest is %d", quote(text), uint64(math.MaxUint64))
	case err != nil:
		return 0, fmt.Errorf("%s is not a seed: write a whole number, like 12345", quote(text))
	}
	return Seed(n), nil
}

// String returns the seed in decimal.
func (s Seed) String() string { return strconv.FormatUint(uint64(s), 10) }

// MarshalText implements [encoding.TextMarshaler].
func (s Seed) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText reads what [ParseSeed] does.
func (s *Seed) UnmarshalText(text []byte) (err error) {
	*s, err = ParseSeed(string(text))
	return err
}

// UnmarshalJSON reads a string, or a number too small for JavaScript to have rounded it.
func (s *Seed) UnmarshalJSON(data []byte) error {
	if string(data) == "null" {
		return nil
	}
	var text string
	if json.Unmarshal(data, &text) == nil {
		return s.UnmarshalText([]byte(text))
	}
	n, err := strconv.ParseUint(string(data), 10, 53)
	if err != nil {
		return errors.New(`write the seed as a whole number in quotes, like "12345"`)
	}
	*s = Seed(n)
	return nil
}
