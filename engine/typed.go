package engine

import (
	"bytes"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
)

// normalize undoes what keyboards and chat apps do to text: it lowers the case, makes every space,
// dash and line end the plain kind, and drops invisible marks.
func normalize(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r == '\n', r == '\r', r == '\v', r == '\f', r == '\u0085', r == '\u2028', r == '\u2029':
			return '\n'
		case r > ' ' && r <= '~':
			return unicode.ToLower(r)
		case unicode.IsSpace(r):
			return ' '
		case unicode.Is(unicode.Dash, r), r == '→', r == '\u2043':
			return '-'
		case unicode.In(r, unicode.Cf, unicode.Variation_Selector), r == '\x1a':
			return -1
		case r >= '！' && r <= '～':
			r -= '！' - '!'
		}
		return unicode.ToLower(r)
	}, lineEnds.Replace(text))
}

// A Windows file sent through a second conversion ends its lines with two returns.
var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n")

// quote shows a short, printable piece of what someone typed.
func quote(text string) string {
	const most = 40
	if text = strings.TrimSpace(text); len(text) > most {
		text = strings.ToValidUTF8(text[:most], "") + "…"
	}
	return strconv.Quote(text)
}

// decode reads a text file in any encoding that an editor is likely to have saved it in.
func decode(data []byte) string {
	// UTF-16 without a byte-order mark shows in the zero half of each ASCII letter.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}), bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}):
		return decodeUnits(data, 4, utf32.UTF32(utf32.BigEndian, utf32.UseBOM))
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), bytes.HasPrefix(data, []byte{0xfe, 0xff}), zeros[1] > len(data)/8:
		return decodeUnits(data, 2, xunicode.UTF16(xunicode.LittleEndian, xunicode.UseBOM))
	case zeros[0] > len(data)/8:
		return decodeUnits(data, 2, xunicode.UTF16(xunicode.BigEndian, xunicode.IgnoreBOM))
	}
	// Bytes that aren't UTF-8 are taken as Windows-1252 one by one, since a file can mix the two.
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

// decodeUnits drops an incomplete last unit, such as the line end that a shell appended.
func decodeUnits(data []byte, unitSize int, enc encoding.Encoding) string {
	text, _ := enc.NewDecoder().Bytes(data[:len(data)-len(data)%unitSize]) // Bad input becomes U+FFFD, never an error.
	return string(text)
}
