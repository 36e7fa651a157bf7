package engine

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"fortyrace/internal/typo"
)

// MaxRecordSize is the most bytes that [ParseRecord] reads: room for some 700,000 moves.
const MaxRecordSize = 4 << 20

var headings = []string{"variant", "rules", "seed", "moves"}

// heading is the text after a heading's colon, and its line number.
type heading struct {
	value string
	line  int
}

// ParseRecord reads a record however it was typed, pasted or saved: letter case, spaces, blank
// lines, # comments, commas, kinds of dash, line ends, UTF-16 and the order of the headings make no
// difference. An error names the line and the cause. It does not check that the moves are legal.
func ParseRecord(data []byte) (Record, error) {
	if len(data) > MaxRecordSize {
		return Record{}, fmt.Errorf("a record can be %d MB at most, and this is larger: check that it is the right file", MaxRecordSize>>20)
	}
	text := normalize(decode(data))
	if strings.ContainsRune(text, 0) {
		return Record{}, errors.New("this is not a text file: save the record as plain text")
	}
	header, body, err := splitRecord(text)
	if err != nil {
		return Record{}, err
	}
	var r Record
	if r.Moves, err = parseMoves(body); err != nil {
		return Record{}, err
	}
	if len(header) == 0 && len(r.Moves) == 0 {
		return Record{}, errors.New(`the record is empty: it needs "variant:", "seed:" and "moves:" lines`)
	}
	if r.Variant, err = parseVariantHeadings(header); err != nil {
		return Record{}, err
	}
	seed, ok := header["seed"]
	if !ok {
		return Record{}, errors.New(`the record has no seed: add a line like "seed: 12345"`)
	}
	if r.Seed, err = ParseSeed(seed.value); err != nil {
		return Record{}, atLine(seed.line, err)
	}
	return r, nil
}

func atLine(line int, err error) error { return fmt.Errorf("line %d: %w", line, err) }

// splitRecord parts the headings from the moves. The body keeps one line for each line of text.
func splitRecord(text string) (header map[string]heading, body string, err error) {
	header = map[string]heading{}
	var moves strings.Builder
	n := 0
	for line := range strings.SplitSeq(text, "\n") {
		n++
		line = uncomment(line)
		if name, value, ok := strings.Cut(line, ":"); ok {
			name = strings.TrimSpace(name)
			if !slices.Contains(headings, name) {
				return nil, "", atLine(n, notAHeading(name))
			}
			if first, ok := header[name]; ok {
				return nil, "", atLine(n, fmt.Errorf("%q is already on line %d: a file holds one record", name+":", first.line))
			}
			header[name], line = heading{strings.Trim(value, " ,;"), n}, ""
			if name == "moves" {
				line = value
			}
		}
		moves.WriteString(line)
		moves.WriteByte('\n')
	}
	return header, moves.String(), nil
}

// uncomment drops a comment, and the quote marks and code fences that chat puts round a paste.
func uncomment(line string) string {
	line = strings.TrimLeft(line, " >")
	if line == "```text" || line == "```txt" {
		return ""
	}
	kept, comment, _ := strings.Cut(line, "#")
	if name, value, ok := strings.Cut(kept, ":"); ok && strings.TrimSpace(name) == "seed" && strings.TrimSpace(value) == "" {
		number, _, _ := strings.Cut(comment, "#") // "seed: #12345" is a seed, not a comment
		kept += number
	}
	return strings.Trim(kept, " `")
}

func notAHeading(name string) error {
	if near := typo.Nearest(name, headings); near != "" {
		return fmt.Errorf("%s is not a heading: did you mean %q?", quote(name+":"), near+":")
	}
	return fmt.Errorf("%s is not a heading: use variant, rules, seed or moves, or start a comment with #", quote(name+":"))
}

func parseVariantHeadings(header map[string]heading) (Variant, error) {
	var rules *Rules
	if h, ok := header["rules"]; ok {
		parsed, err := ParseRules(h.value)
		if err != nil {
			return Variant{}, atLine(h.line, err)
		}
		rules = &parsed
	}
	name := header["variant"]
	if name.value == "" && rules == nil {
		return Variant{}, errors.New(`the record has no variant: add a line like "variant: forty-and-eight"`)
	}
	variant, err := ParseVariant(name.value, rules)
	if err != nil {
		return Variant{}, atLine(name.line, err)
	}
	return variant, nil
}

func parseMoves(body string) ([]Move, error) {
	const gaps = " \n,;"
	var moves []Move
	for text := strings.TrimLeft(body, gaps); text != ""; {
		m, rest := scanMove(text)
		if m == 0 || strings.IndexAny(rest, gaps) != 0 {
			word := text[:strings.IndexAny(text, gaps)] // the body ends with a line end
			line := 1 + strings.Count(body[:len(body)-len(text)], "\n")
			if slices.Contains(headings, word) {
				return nil, atLine(line, fmt.Errorf("a heading needs a colon: write %q", word+":"))
			}
			return nil, atLine(line, notAMove(word))
		}
		moves, text = append(moves, m), strings.TrimLeft(rest, gaps)
	}
	return moves, nil
}
