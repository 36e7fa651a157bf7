package server

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"fortyrace/server/protocol"
)

// The first bytes of frames.
const (
	textStart, continuation          = 0x01, 0x00
	textFrame, lastFragment          = 0x81, 0x80
	closeFrame, pingFrame, pongFrame = 0x88, 0x89, 0x8a
)

// rawSocket is a spectator's WebSocket that sends any bytes, and reads only when asked.
type rawSocket struct {
	net.Conn
	t      testing.TB
	reader *bufio.Reader
}

// watchRaw returns once the welcome has come. The headers are whole lines.
func (n *node) watchRaw(code string, headers ...string) rawSocket {
	n.t.Helper()
	conn := n.dialRaw("GET /ws/" + code + "?role=spectator HTTP/1.1\r\nHost: x\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n" +
		"Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n" + strings.Join(append(headers, "\r\n"), "\r\n"))
	s := rawSocket{conn, n.t, bufio.NewReader(conn)}
	if response := must(http.ReadResponse(s.reader, nil))(n.t); response.StatusCode != http.StatusSwitchingProtocols { //nolint:bodyclose // It has none.
		n.t.Fatalf("the upgrade got %s", response.Status)
	}
	s.next()
	return s
}

func (s rawSocket) next() (first byte, payload []byte) {
	s.t.Helper()
	read := func(n int) []byte {
		s.t.Helper()
		b := make([]byte, n)
		must(io.ReadFull(s.reader, b))(s.t)
		return b
	}
	header := read(2)
	length := int(header[1])
	if length == 126 {
		length = int(binary.BigEndian.Uint16(read(2)))
	}
	return header[0], read(length)
}

func (s rawSocket) send(frames ...[]byte) { must(s.Write(slices.Concat(frames...)))(s.t) }

func (s rawSocket) awaitText(part string) {
	s.t.Helper()
	for {
		if _, payload := s.next(); bytes.Contains(payload, []byte(part)) {
			return
		}
	}
}

func (s rawSocket) closedWith(code uint16) {
	s.t.Helper()
	for {
		if first, payload := s.next(); first == closeFrame {
			if got := binary.BigEndian.Uint16(payload); got != code {
				s.t.Fatalf("the socket closed with %d (%s), want %d", got, payload[2:], code)
			}
			return
		}
	}
}

var pingMessage = clientFrame(textFrame, protocol.Encode(protocol.Ping{}))

// refusals sends a command many times, and counts how many are refused for their rate.
func (b *tab) refusals(command protocol.Command, times int) (refused int) {
	b.t.Helper()
	b.send(slices.Repeat([]protocol.Command{command}, times)...)
	for times > 0 {
		switch e := b.next().(type) {
		case nil:
			b.t.Fatalf("the socket closed: %v", b.ended)
		case protocol.Pong:
			times--
		case protocol.Error:
			if times--; e.Code == protocol.RateLimited {
				refused++
			}
		}
	}
	return refused
}

func TestComingBackBringsNoNewAllowance(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		for _, test := range []struct {
			limit   func(*Config)
			command protocol.Command
		}{
			{limit("messages-per-second", 1), protocol.Ping{}},
			{limit("watches-per-minute", 15), protocol.Watch{Player: "nobody"}},
		} {
			n := (&site{t: t, open: embedded(t).open, transport: s.transport}).start(test.limit)
			ann := n.guest("Ann")
			code := ann.create(protocol.Choices{}).Code
			for who, open := range map[string]func(string) *tab{"a player": ann.join, "a spectator with no token": n.anyone().watch} {
				first := open(code)
				if refused := first.refusals(test.command, 15); refused > 0 {
					t.Fatalf("%s had %d of a burst of %s refused", who, refused, test.command.Type())
				}
				first.Close()
				eventually(t, "the spectator is out", func() bool { return ann.room(code).Spectators == 0 })
				second := open(code)
				if second.refusals(test.command, 15) == 0 {
					t.Errorf("%s came back to a new burst of %s", who, test.command.Type())
				}
				second.Close()
			}
		}
	})
}

func TestSpectatorsWithNoTokenDoNotSpendEachOthersAllowance(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(limit("messages-per-second", 1))
		code := n.guest("Ann").create(protocol.Choices{}).Code
		for i := range 10 {
			if refused := n.anyone().watch(code).refusals(protocol.Ping{}, 15); refused > 0 {
				t.Fatalf("spectator %d had %d messages refused", i+1, refused)
			}
		}
	})
}

func TestAFloodOfFramesWithNoMessageClosesTheSocket(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(limit("messages-per-second", 2))
		playsOn, code := n.bystander(), n.guest("Ann").create(protocol.Choices{}).Code
		for _, frames := range [][2][]byte{
			{nil, clientFrame(pongFrame, nil)},
			{nil, clientFrame(pingFrame, nil)},
			{clientFrame(textStart, nil), clientFrame(continuation, nil)},
			{clientFrame(textStart, nil), clientFrame(continuation, []byte(" "))},
		} {
			flooder := n.watchRaw(code, "Authorization: Bearer "+n.guest("").Guest.Token)
			flooder.send(frames[0], bytes.Repeat(frames[1], 2000))
			flooder.closedWith(1008)
		}
		playsOn()
	})
}

func TestCostlyMessagesAreReadNoFasterThanTheirLimits(t *testing.T) {
	padded := func(size int) []byte {
		return clientFrame(textFrame, append(protocol.Encode(protocol.Say{}), strings.Repeat(" ", size)...))
	}
	for name, test := range map[string]struct {
		limit func(*Config)
		// each socket sends this, which is a second's worth more than the limit allows at once.
		sockets int
		sent    []byte
	}{
		"long ones":              {limit("messages-per-second", 2), 1, slices.Concat(padded(15<<10-100), padded(1<<10-100))},
		"refused ones":           {limit("messages-per-second", 2), 1, bytes.Repeat(pingMessage, 64)},
		"an address's bad ones":  {limit("frames-per-address", 100), 4, bytes.Repeat(clientFrame(textFrame, []byte("?")), 50)},
		"an address's pongs":     {limit("frames-per-address", 100), 4, bytes.Repeat(clientFrame(pongFrame, nil), 50)},
		"an address's watch all": {limit("frames-per-address", 100), 4, bytes.Repeat(clientFrame(textFrame, protocol.Encode(protocol.Watch{All: true})), 3)},
	} {
		t.Run(name, func(t *testing.T) {
			eachTransport(t, func(t *testing.T, s *site) {
				n := s.start(test.limit)
				code := n.guest("Ann").create(protocol.Choices{}).Code
				var sockets []rawSocket
				for range test.sockets {
					sockets = append(sockets, n.watchRaw(code, "Authorization: Bearer "+n.guest("").Guest.Token))
				}
				start := time.Now()
				for _, socket := range sockets {
					socket.send(test.sent, clientFrame(pingFrame, []byte("the end")))
				}
				for _, socket := range sockets {
					socket.awaitText("the end")
				}
				if took := time.Since(start); took < time.Second/2 {
					t.Errorf("all were read in %v", took)
				}
			})
		})
	}
}

func TestTextThatIsNotUTF8ClosesTheSocket(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start()
		ann := n.guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		for _, text := range []string{"\xff", "{\"type\":\"move\",\"seq\":1,\"moves\":[\"\xc3\"]}", strings.Repeat(" ", 2000) + "\xed\xa0\x80"} {
			socket := n.watchRaw(code, "Authorization: Bearer "+ann.Guest.Token)
			socket.send(clientFrame(textStart, []byte(`{"type":"ping","é`[:17])), clientFrame(lastFragment, []byte(`é":1}`[1:])))
			socket.awaitText(`"pong"`)
			socket.send(clientFrame(textFrame, []byte(text)))
			socket.closedWith(1007)
		}
	})
}

// behindProxy has a server believe what a test says of its address.
func behindProxy(c *Config) { c.TrustedProxies = []string{"127.0.0.1"} }

func TestHalfSentMessagesPastAnAddressesShareCloseSomeOfItsSockets(t *testing.T) {
	eachTransport(t, func(t *testing.T, s *site) {
		n := s.start(behindProxy, limit("send-buffer-bytes", 16<<10), limit("buffer-bytes-per-address", 100<<10))
		ann := n.guest("Ann")
		code := ann.create(protocol.Choices{}).Code
		message := clientFrame(textFrame, append(protocol.Encode(protocol.Ping{}), strings.Repeat(" ", 16_000)...))
		const half = 15_000
		neighbour, classmate := n.watchRaw(code, "X-Forwarded-For: 192.0.2.1"), n.watchRaw(code)
		neighbour.send(message[:half])
		for range 20 {
			n.watchRaw(code).send(message[:half])
		}
		eventually(t, "no more are left than fit", func() bool { return ann.room(code).Spectators <= 2+100<<10/half })
		neighbour.send(message[half:])
		neighbour.awaitText(`"pong"`)
		classmate.send(pingMessage)
		classmate.awaitText(`"pong"`)
	})
}
