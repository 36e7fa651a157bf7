package protocol

import "testing"

// BenchmarkMoveAndAck is the codec's share of a move, the quick way and by reflection.
func BenchmarkMoveAndAck(b *testing.B) {
	move := Encode(Move{Seq: 117, Race: 1, Moves: []string{"w-t3"}})
	ack := Ack{Seq: 117, Players: []Count{{ID: "0b7e6a52-4a39-4d0c-a1c4-5d0f6f1f2a11", Home: 31, Best: 31}}}
	for _, codec := range []struct {
		name   string
		decode func([]byte) (Command, error)
		encode func(Message) []byte
	}{
		{"quick", DecodeCommand, Encode},
		{"reflection", func(frame []byte) (Command, error) { return decode[Command](frame, commands) }, encode},
	} {
		b.Run(codec.name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				if _, err := codec.decode(move); err != nil {
					b.Fatal(err)
				}
				codec.encode(ack)
			}
		})
	}
}
