package protocol

import (
	"reflect"
	"testing"

	"fortyrace/engine"
)

func FuzzAMoveIsDecodedAsEncodingJSONWould(f *testing.F) {
	for _, rest := range []string{
		`}`, `,"seq":1,"moves":["draw"]}`, `,"race":2,"seq":12,"moves":["w-t3","T1-f",""]}`, `,"seq":01}`, `,"seq":+1}`, `,"seq":1e2}`,
		`,"seq":99999999999999999999}`, `,"seq":1,"seq":2}`, `,"moves":["a"],"moves":["b"]}`, `,"moves":["\u0064raw"]}`, `,"moves":[]}`,
		`,"moves":["a",]}`, `,"seq":1}}`, `,"seq":1`, `,"type":"resign"}`, `,"seq":}`,
	} {
		f.Add(`{"type":"move"` + rest)
	}
	f.Fuzz(func(t *testing.T, frame string) {
		got, gotErr := DecodeCommand([]byte(frame))
		want, wantErr := decode[Command]([]byte(frame), commands)
		if !reflect.DeepEqual(got, want) || (gotErr == nil) != (wantErr == nil) {
			t.Errorf("got %#v (%v), want %#v (%v)", got, gotErr, want, wantErr)
		}
	})
}

func FuzzAcksAndProgressAreEncodedAsEncodingJSONWould(f *testing.F) {
	f.Add(1, []byte{}, "", uint8(0))
	f.Add(20000, []byte{0, 9, 51}, "0b7e6a52-4a39-4d0c-a1c4-5d0f6f1f2a11", uint8(3))
	f.Add(-1, []byte{7}, "<\"é\xff", uint8(1))
	pack := engine.Deal(engine.Variants()[0].Rules, 1).Stock
	f.Fuzz(func(t *testing.T, n int, cards []byte, id string, players uint8) {
		ack := Ack{Seq: n}
		for _, i := range cards {
			ack.Drawn = append(ack.Drawn, pack[int(i)%len(pack)])
		}
		for i := range int(players % 8) {
			ack.Players = append(ack.Players, Count{ID: id, Home: i, Best: n, Place: i, BestMs: int64(i / 2 * n)})
		}
		for _, m := range []Message{ack, Progress{Players: ack.Players}} {
			if got, want := Encode(m), encode(m); string(got) != string(want) {
				t.Errorf("got %s, want %s", got, want)
			}
		}
	})
}

func TestTheQuickCodecKnowsEveryFieldOfItsMessages(t *testing.T) {
	for message, fields := range map[reflect.Type]int{
		reflect.TypeFor[Move](): 3, reflect.TypeFor[Ack](): 3, reflect.TypeFor[Progress](): 1, reflect.TypeFor[Count](): 5,
	} {
		if message.NumField() != fields {
			t.Errorf("%v has changed: change frequent.go and its fuzz tests to match", message)
		}
	}
	if _, ok := decodePlainMove(Encode(Move{Seq: 1, Race: 1, Moves: []string{"draw", "w-t3"}})); !ok {
		t.Error("an ordinary move takes the slow way")
	}
}
