package protocol

import (
	"bytes"
	"reflect"
	"testing"

	"fortyrace/engine"
)

func TestFramesAreSpeltAsTheContractSays(t *testing.T) {
	card, _ := engine.ParseCard("7H")
	for frame, message := range map[string]Message{
		`{"type":"start"}`:                                                       Start{},
		`{"type":"move","seq":1,"moves":["draw"]}`:                               Move{Seq: 1, Moves: []string{"draw"}},
		`{"type":"watch","player":"p"}`:                                          Watch{Player: "p"},
		`{"type":"ack","seq":1}`:                                                 Ack{Seq: 1},
		`{"type":"ack","seq":1,"drawn":["7H"]}`:                                  Ack{Seq: 1, Drawn: []engine.Card{card}},
		`{"type":"progress","players":[{"id":"p","home":0,"best":1}]}`:           Progress{Players: []Count{{ID: "p", Best: 1}}},
		`{"type":"progress","players":[{"id":"p","home":1,"best":1,"place":2}]}`: Progress{Players: []Count{{ID: "p", Home: 1, Best: 1, Place: 2}}},
		`{"type":"error","code":"not-host","message":"No."}`:                     Error{Code: NotHost, Message: "No."},
	} {
		if got := Encode(message); string(got) != frame {
			t.Errorf("%+v is encoded as %s, want %s", message, got, frame)
		}
		var got Message
		got, err := DecodeCommand([]byte(frame))
		if _, isEvent := message.(Event); isEvent {
			got, err = DecodeEvent([]byte(frame))
		}
		if err != nil || !reflect.DeepEqual(got, message) {
			t.Errorf("%s is decoded as %+v, %v", frame, got, err)
		}
	}
}

// Whatever is decoded can be encoded, and means the same when decoded again.
func FuzzCommandFrame(f *testing.F) {
	for _, kind := range commands {
		f.Add(Encode(reflect.Zero(kind).Interface().(Message)))
	}
	f.Add([]byte(`{"moves":["t1-f","\u00e9"],"type":"move","seq":2,"race":1}`))
	f.Add([]byte(`{"type":"configure","seed":"1","rules":{"decks":1,"columns":4,"rows":1,"passes":1,"build":"any"}}`))
	f.Fuzz(func(t *testing.T, frame []byte) {
		command, err := DecodeCommand(frame)
		if err != nil {
			return
		}
		encoded := Encode(command)
		if again, err := DecodeCommand(encoded); err != nil || !bytes.Equal(Encode(again), encoded) {
			t.Errorf("%s was encoded as %s, which decodes as %+v, %v", frame, encoded, again, err)
		}
	})
}
