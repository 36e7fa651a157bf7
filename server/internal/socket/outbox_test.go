package socket

import (
	"bytes"
	"io"
	"net"
	"testing"
	"testing/synctest"

	"fortyrace/server/internal/quota"
	"fortyrace/server/internal/socket/poll"
)

// queuedOutbox is on a connection that has no write that never waits, as on Windows. It returns the peer's end too.
func queuedOutbox(t *testing.T, buffers *quota.Quota, address string) (*outbox, net.Conn) {
	ours, theirs := net.Pipe()
	o := &outbox{inbox: inbox{Conn: poll.Plain{}.Adopt(ours)}, limits: &roomyLimits, buffers: buffers, address: address}
	t.Cleanup(o.abort)
	return o, theirs
}

func TestWhereEveryWriteIsQueuedOnlyAPeerThatFallsBehindIsBacklogged(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, theirs := queuedOutbox(t, quota.New(1<<20), "")
		if o.sendText([]byte("an ack")); o.backlogged() {
			t.Error("one frame on its way counts as a backlog")
		}
		if o.sendText(make([]byte, kernelBuffer)); !o.backlogged() {
			t.Error("more than the kernel would hold doesn't count as a backlog")
		}
		go func() { _, _ = io.Copy(io.Discard, theirs) }()
		if synctest.Wait(); o.backlogged() {
			t.Error("the backlog outlasts its reading")
		}
	})
}

func TestAQueuedCloseFrameLeavesBeforeTheConnectionCloses(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		o, theirs := queuedOutbox(t, quota.New(1<<20), "")
		o.sendClose(1009, "big")
		go o.Close()
		synctest.Wait()
		if got, _ := io.ReadAll(theirs); string(got) != "\x88\x05\x03\xf1big" {
			t.Errorf("the peer read % x", got)
		}
	})
}

func TestBacklogsPastAnAddressesShareCloseItsLongestStalledSocket(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		const size = 200 << 10
		buffers := quota.New(size * 5 / 2)
		fill := func(address string) net.Conn {
			o, theirs := queuedOutbox(t, buffers, address)
			o.sendText(make([]byte, size))
			synctest.Wait()
			return theirs
		}
		reads := func(conn net.Conn) bool {
			_, err := io.CopyN(io.Discard, conn, flushChunk)
			synctest.Wait()
			return err == nil
		}
		neighbour, slow, stalled := fill("home"), fill("school"), fill("school")
		reads(slow)
		latest := fill("school")
		if got := [4]bool{reads(neighbour), reads(slow), reads(stalled), reads(latest)}; got != [4]bool{true, true, false, true} {
			t.Errorf("open are %v of the neighbour, the slow, the stalled and the latest", got)
		}
	})
}

func TestNoMessageFollowsACloseFrame(t *testing.T) {
	o, theirs := queuedOutbox(t, quota.New(1<<20), "")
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
	control(closeFrame, 0)
	control(pong, 0)

	want := []byte{ping, 0, textFrame, 1, 'a', closeFrame, 0, pong, 0}
	got := make([]byte, len(want))
	if _, err := io.ReadFull(theirs, got); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got % x (%v), want % x", got, err, want)
	}
}
