package load

import (
	"errors"
	"sync"
	"sync/atomic"
	"time"
)

// player is one seat's side of a game. Times count from the session's epoch.
type player struct {
	conn Conn
	// played is the moves of the script so far.
	played int
	// reached is when the move was due that last brought each count of cards home.
	reached [counts]atomic.Int64

	mu  sync.Mutex
	seq int
	// due is the scheduled time of each message that awaits its ack, oldest first.
	due []time.Duration
}

// send writes the next message. One with no due time isn't measured.
func (p *player) send(turn Turn, due time.Duration) error {
	p.mu.Lock()
	p.seq++
	turn.Seq, p.due = p.seq, append(p.due, due)
	p.mu.Unlock()
	return p.conn.Send(turn)
}

func (p *player) acked(seq int) (due time.Duration, err error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if len(p.due) == 0 || seq != p.seq-len(p.due)+1 {
		return 0, errStrayAck
	}
	due, p.due = p.due[0], p.due[1:]
	return due, nil
}

var errStrayAck = errors.New("an ack came out of order")

func (p *player) waiting() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	return len(p.due) > 0
}

// Ear takes what one socket hears.
type Ear struct {
	session *Session
	players []*player
	self    *player
	// heard is each player's count, as last heard.
	heard []int
}

func newEar(s *Session, players []*player, seat int) *Ear {
	e := &Ear{session: s, players: players}
	if seat < len(players) {
		e.self = players[seat]
	}
	for _, p := range players {
		e.heard = append(e.heard, homeAfter(p.played))
	}
	return e
}

// Ack notes that the server has one of this socket's turns.
func (e *Ear) Ack(seq int) {
	due, err := time.Duration(0), errStrayAck
	if e.self != nil {
		due, err = e.self.acked(seq)
	}
	if err != nil {
		e.Fail(err)
	} else if due != 0 {
		e.session.tally.Load().acks.add(e.session.now() - due)
	}
}

// Progress notes a seat's cards home. A server may skip to the latest count,
// and each count that it skipped is then timed until now.
func (e *Ear) Progress(seat, home int) {
	if seat < 0 || seat >= len(e.players) || home < 0 || home >= counts {
		e.Fail(errors.New("progress came for a seat or a count that doesn't exist"))
		return
	}
	p, heard := e.players[seat], &e.heard[seat]
	if p == e.self || p.reached[home].Load() <= p.reached[*heard].Load() {
		return
	}
	for now, t := e.session.now(), e.session.tally.Load(); *heard != home; {
		*heard = (*heard + 1) % counts
		t.progress.add(now - time.Duration(p.reached[*heard].Load()))
	}
}

// Fail notes a refusal, or the end of the connection.
func (e *Ear) Fail(err error) {
	if !e.session.closed.Load() {
		e.session.tally.Load().fail(err, 1)
	}
}
