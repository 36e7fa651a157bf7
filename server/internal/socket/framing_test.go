package socket

import (
	"bytes"
	"slices"
	"testing"
)

func TestFramingFindsTheEndsOfMessagesHoweverTheyArrive(t *testing.T) {
	frame := func(payload int, header ...byte) []byte {
		return slices.Concat(header, []byte{1, 2, 3, 4}, bytes.Repeat([]byte{0x81}, payload))
	}
	ping := frame(2, 0x89, 0x82)
	messages := [][]byte{
		frame(0, 0x81, 0x80),
		frame(300, 0x81, 0xfe, 1, 44),
		ping,
		frame(70_000, 0x82, 0xff, 0, 0, 0, 0, 0, 1, 0x11, 0x70),
		slices.Concat(frame(3, 0x01, 0x83), ping, frame(0, 0x00, 0x80), frame(125, 0x80, 0xfd)),
	}
	for _, step := range []int{1, 3, 128} {
		var f frameTracker
		for i, message := range messages {
			left := len(message)
			for part := range slices.Chunk(message, step) {
				f.advance(part)
				if left -= len(part); f.betweenMessages() != (left == 0) {
					t.Fatalf("message %d, %d bytes at a time: wrong with %d bytes to go", i, step, left)
				}
			}
		}
	}
}

func TestAFrameStatesItsLengthInTheShortestForm(t *testing.T) {
	for length, header := range map[int][]byte{
		0: {0x81, 0}, 125: {0x81, 125}, 126: {0x81, 126, 0, 126}, 65535: {0x81, 126, 255, 255},
		65536: {0x81, 127, 0, 0, 0, 0, 0, 1, 0, 0},
	} {
		text := bytes.Repeat([]byte("x"), length)
		if got := appendTextFrame(nil, text); !bytes.Equal(got, slices.Concat(header, text)) {
			t.Errorf("a frame of %d bytes starts % x", length, got[:min(len(got), longestHeader)])
		}
	}
}

func TestOnlyAWholeShortMaskedTextIsCut(t *testing.T) {
	hello := []byte{0x81, 0x85, 0x37, 0xfa, 0x21, 0x3d, 0x7f, 0x9f, 0x4d, 0x51, 0x58} // RFC 6455, section 5.7
	if text, size := unmaskShortText(nil, slices.Concat(hello, hello)); string(text) != "Hello" || size != len(hello) {
		t.Errorf("got %q from %d bytes", text, size)
	}
	with := func(at int, b byte) []byte {
		frame := slices.Concat(hello, make([]byte, 200))
		frame[at] = b
		return frame
	}
	others := [][]byte{with(0, 0x01), with(0, 0x82), with(0, 0x80), with(0, 0x89), with(0, 0xc1), with(1, 0x05), with(1, 0xfe), with(1, 0xff)}
	for short := range hello {
		others = append(others, hello[:short])
	}
	for _, input := range others {
		if _, size := unmaskShortText(nil, input); size != 0 {
			t.Errorf("took %d bytes of % x", size, input[:min(len(input), len(hello))])
		}
	}
}
