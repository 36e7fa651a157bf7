package engine

import (
	"bytes"
	"encoding/binary"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"
)

// fold undoes what keyboards and chat apps do to text: it lowers the case, makes every space, dash
// and line end the plain kind, and drops invisible marks.
func fold(text string) string {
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
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe, 0, 0}):
		return decodeUTF32(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0, 0, 0xfe, 0xff}):
		return decodeUTF32(data, binary.BigEndian)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return decodeUTF16(data, binary.LittleEndian)
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return decodeUTF16(data, binary.BigEndian)
	}
	// UTF-16 without a mark shows in the zero half of each ASCII letter.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case zeros[1] > len(data)/8:
		return decodeUTF16(data, binary.LittleEndian)
	case zeros[0] > len(data)/8:
		return decodeUTF16(data, binary.BigEndian)
	}
	return decodeUTF8(data)
}

// decodeUTF8 takes stray bytes as Windows-1252, of which only dashes and spaces matter here.
func decodeUTF8(data []byte) string {
	var text strings.Builder
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		switch {
		case size > 1:
		case data[0] == 0x96 || data[0] == 0x97:
			r = '-'
		case data[0] >= 0xa0:
			r = rune(data[0])
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}

func decodeUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func decodeUTF32(data []byte, order binary.ByteOrder) string {
	runes := make([]rune, len(data)/4)
	for i := range runes {
		runes[i] = rune(order.Uint32(data[4*i:]))
	}
	return string(runes)
}
