package neighbours

import (
	"bytes"
	"context"
	"encoding/json"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/coder/websocket"

	"fortyrace/server/protocol"
)

// socket is a visitor's WebSocket. Unlike a client.Conn it decodes only refusals, so that a thousand cost little.
type socket struct {
	ws    *websocket.Conn
	tally *tally
	// askedAt is when the latest message or burst was sent, in Unix nanoseconds.
	askedAt atomic.Int64
	// replies counts acks and rejects. Refusals counts rejects, errors and the socket's end. Served counts wanted frames.
	replies, refusals, served atomic.Int64
	// heard is signalled after any of those has grown.
	heard chan struct{}
	// ended is closed with the socket.
	ended chan struct{}
	close context.CancelFunc
}

// sit takes a seat. Each frame of the wanted type counts as served.
func (v *Visitor) sit(ctx context.Context, seat int, room, wanted string) (*socket, error) {
	return v.dial(ctx, "/ws/"+room, http.Header{"Authorization": {"Bearer " + v.Guests[seat].Token}}, wanted)
}

// watch joins as a spectator. Each board counts as served.
func (v *Visitor) watch(ctx context.Context, room string) (*socket, error) {
	return v.dial(ctx, "/ws/"+room+"?role=spectator", nil, "board")
}

// dial returns a socket that has been welcomed, and that lasts as long as the context.
func (v *Visitor) dial(ctx context.Context, path string, header http.Header, wanted string) (*socket, error) {
	asked := time.Now()
	ws, response, err := websocket.Dial(ctx, v.URL+path, &websocket.DialOptions{HTTPClient: visitorHTTP, HTTPHeader: header}) //nolint:bodyclose // Dial closes it.
	if err == nil {
		ws.SetReadLimit(-1)
		_, _, err = ws.Read(ctx)
	} else if response != nil {
		err = refusalIn(response)
	}
	if err != nil {
		v.tally.add(err, asked)
		return nil, err
	}
	s := &socket{ws: ws, tally: &v.tally, heard: make(chan struct{}, 1), ended: make(chan struct{})}
	s.askedAt.Store(asked.UnixNano())
	ctx, s.close = context.WithCancel(ctx)
	context.AfterFunc(ctx, func() { _ = ws.CloseNow() })
	go s.listen(ctx, wanted)
	return s, nil
}

// refusalIn returns the protocol.Error in a response, or one that is named after its status.
func refusalIn(response *http.Response) error {
	failure := protocol.Failure{Error: protocol.Error{Code: protocol.Code(response.Status)}}
	_ = json.NewDecoder(response.Body).Decode(&failure) // The status then stands.
	return failure.Error
}

func (s *socket) listen(ctx context.Context, wanted string) {
	defer close(s.ended)
	defer s.refusals.Add(1)
	var frame bytes.Buffer
	for {
		_, reader, err := s.ws.Reader(context.Background())
		if frame.Reset(); err == nil {
			_, err = frame.ReadFrom(reader)
		}
		asked := time.Unix(0, s.askedAt.Load())
		if err != nil {
			if ctx.Err() == nil {
				s.tally.add(err, asked)
			}
			return
		}
		kind, _, _ := bytes.Cut(bytes.TrimPrefix(frame.Bytes(), []byte(`{"type":"`)), []byte(`"`))
		switch string(kind) {
		case "reject", "error":
			var refusal protocol.Error
			_ = json.Unmarshal(frame.Bytes(), &refusal) // It then counts under no code.
			s.tally.add(refusal, asked)
			s.refusals.Add(1)
		case wanted:
			if wanted == "board" {
				asked = time.Time{} // Boards keep coming without being asked for.
			}
			s.tally.add(nil, asked)
			s.served.Add(1)
		}
		if string(kind) == "ack" || string(kind) == "reject" {
			s.replies.Add(1)
		}
		select {
		case s.heard <- struct{}{}:
		default:
		}
	}
}

// send writes a command. If the socket has closed, listen has counted that.
func (s *socket) send(ctx context.Context, command protocol.Command) {
	s.askedAt.Store(time.Now().UnixNano())
	_ = s.ws.Write(ctx, websocket.MessageText, protocol.Encode(command))
}

// exchange sends move messages without a pause, waits for their replies, and returns how many came.
func (s *socket) exchange(ctx context.Context, count int, message func(i int) protocol.Command) (replies int) {
	before := s.replies.Load()
	s.askedAt.Store(time.Now().UnixNano())
	for i := range count {
		if s.ws.Write(ctx, websocket.MessageText, protocol.Encode(message(i))) != nil {
			break
		}
	}
	err := s.await(ctx, func() bool { return int(s.replies.Load()-before) >= count })
	if replies = int(s.replies.Load() - before); err != nil {
		s.tally.addMany(Unanswered, count-replies)
	}
	return replies
}

// awaitAnswer waits until the socket has been served or refused at least once.
func (s *socket) awaitAnswer(ctx context.Context) error {
	return s.await(ctx, func() bool { return s.served.Load()+s.refusals.Load() > 0 })
}

// await returns once done holds or the socket has ended. Its error is the context's.
func (s *socket) await(ctx context.Context, done func() bool) error {
	for !done() {
		select {
		case <-s.heard:
		case <-s.ended:
			return ctx.Err()
		}
	}
	return nil
}
