package rawio

import (
	"bytes"
	"errors"
	"io"
	"net"
	"os"
	"syscall"
	"testing"
	"time"
)

// pair returns both ends of a TCP connection.
func pair(t *testing.T) (accepted, client net.Conn) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	if client, err = net.Dial("tcp", listener.Addr().String()); err != nil {
		t.Fatal(err)
	}
	if accepted, err = listener.Accept(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { accepted.Close(); client.Close() })
	return accepted, client
}

func TestADirectConnectionCarriesMoreThanTheKernelHolds(t *testing.T) {
	a, b := pair(t)
	data := bytes.Repeat([]byte("0123456789"), 2<<20)
	written := make(chan error)
	go func() {
		_, err := Direct(a).Write(data)
		written <- errors.Join(err, a.Close())
	}()
	got, err := io.ReadAll(Direct(b))
	if err = errors.Join(err, <-written); err != nil || !bytes.Equal(got, data) {
		t.Errorf("%d of %d bytes arrived: %v", len(got), len(data), err)
	}
}

func TestADirectConnectionFailsAsAnOrdinaryOneDoes(t *testing.T) {
	for _, c := range []struct {
		want  error
		cause func(ours, theirs net.Conn) error
	}{
		{os.ErrDeadlineExceeded, func(ours, _ net.Conn) error { return ours.SetDeadline(time.Now().Add(time.Millisecond)) }},
		{net.ErrClosed, func(ours, _ net.Conn) error { return ours.Close() }},
		{syscall.ECONNRESET, func(_, theirs net.Conn) error { return errors.Join(theirs.(*net.TCPConn).SetLinger(0), theirs.Close()) }},
	} {
		ours, theirs := pair(t)
		ours = Direct(ours)
		if err := c.cause(ours, theirs); err != nil {
			t.Fatal(err)
		}
		_, err := ours.Read(make([]byte, 1))
		failure, ok := errors.AsType[*net.OpError](err)
		if !ok || !errors.Is(err, c.want) || failure.Timeout() != errors.Is(c.want, os.ErrDeadlineExceeded) {
			t.Errorf("a read failed with %v, want %v", err, c.want)
		}
		if _, err = ours.Write([]byte("x")); err == nil {
			t.Errorf("a write worked after %v", c.want)
		}
	}
}

func TestAPoolPeeksOnlyWhenThereIsSomethingToSee(t *testing.T) {
	ours, theirs := pair(t)
	raw, err := Direct(ours).(syscall.Conn).SyscallConn()
	if err != nil {
		t.Fatal(err)
	}
	peeks := func() (peeked bool) {
		if err := raw.Read(func(uintptr) bool { peeked = true; return true }); err != nil {
			t.Fatal(err)
		}
		return peeked
	}
	if peeks() {
		t.Error("it peeked at a healthy, silent connection")
	}
	theirs.Close()
	if _, err := ours.Read(make([]byte, 1)); !errors.Is(err, io.EOF) || !peeks() {
		t.Errorf("it didn't peek at a connection that had ended with %v", err)
	}
}
