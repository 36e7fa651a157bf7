package socket

import (
	"bytes"
	"io"
	"net"
	"testing"

	"fortyrace/server/internal/socket/poll"
)

func TestNoMessageFollowsACloseFrame(t *testing.T) {
	ours, theirs := net.Pipe()
	o := &outbox{inbox: inbox{Conn: poll.Plain{}.Adopt(ours)}, limits: &Limits{SendBufferBytes: 1 << 10, StallSeconds: 60}}
	defer o.Close()
	control := func(frame ...byte) {
		if _, err := o.Write(frame); err != nil {
			t.Fatal(err)
		}
	}
	const ping, pong = 0x89, 0x8a
	control(ping, 0)
	o.sendText([]byte("a"))
	control(closeFrame, 0)
	o.sendText([]byte("b"))
	control(pong, 0)

	want := []byte{ping, 0, textFrame, 1, 'a', closeFrame, 0, pong, 0}
	got := make([]byte, len(want))
	if _, err := io.ReadFull(theirs, got); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got % x (%v), want % x", got, err, want)
	}
}
