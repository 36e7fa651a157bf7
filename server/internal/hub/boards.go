package hub

import (
	"slices"
	"sync"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// writeBytes is how much of a peer's boards goes in one write. A slow reader is left with no more than that queued.
const writeBytes = 8 << 10

// boardCache has a room's boards as they are sent, so that each is encoded once however many follow it.
// Every change of a board takes the next number, so one number says how much a peer has been sent.
type boardCache struct {
	mu    sync.Mutex
	state *race.State
	// boards are those of state, in the order of their numbers. The slice is replaced and never changed.
	boards     []*board
	lastNumber int
}

type board struct {
	number int
	player string
	shown  race.Shown
	frame  []byte
}

// at returns the boards of a state, or none if it has been given a later one.
func (c *boardCache) at(s *race.State) []*board {
	c.mu.Lock()
	defer c.mu.Unlock()
	if was := c.state; was == s {
		return c.boards
	} else if was != nil && (s.Race < was.Race || s.Race == was.Race && s.Version < was.Version) {
		return nil
	}
	before := make(map[string]*board, len(c.boards))
	for _, b := range c.boards {
		before[b.player] = b
	}
	boards := make([]*board, 0, len(s.Members))
	for _, m := range s.Members {
		shown, dealt := s.Shown(m)
		if b := before[m.ID]; dealt && b != nil && b.shown == shown {
			boards = append(boards, b)
		} else if dealt {
			c.lastNumber++
			boards = append(boards, &board{c.lastNumber, m.ID, shown, protocol.Encode(s.Watched(m))})
		}
	}
	slices.SortFunc(boards, func(a, b *board) int { return a.number - b.number })
	c.state, c.boards = s, boards
	return boards
}

// showBoardsLocked sends the boards that a peer follows, where they changed, the longest changed first.
// It reports false if it stopped because the peer reads too slowly.
func (p *Peer) showBoardsLocked(view *snapshot) (done bool) {
	if p.watch == (protocol.Watch{}) || view.state.MayWatch(p.viewer, view.now) != nil {
		return true
	}
	boards := view.boards(p.room)
	unsent, _ := slices.BinarySearchFunc(boards, p.shown.board+1, func(b *board, number int) int { return b.number - number })
	for boards = boards[unsent:]; len(boards) > 0; {
		if p.socket.Backlogged() {
			return false
		}
		frames := view.scratch[:0]
		for size := 0; len(boards) > 0 && size < writeBytes; boards = boards[1:] {
			b := boards[0]
			if p.shown.board = b.number; p.watch.All || b.player == p.watch.Player {
				frames, size = append(frames, b.frame), size+len(b.frame)
			}
		}
		if view.scratch = frames; len(frames) > 0 {
			p.socket.SendAll(frames)
		}
	}
	return true
}

// setWatch changes the boards that a peer follows, and sends them at once.
func (p *Peer) setWatch(watch protocol.Watch) {
	r := p.room
	r.mu.Lock()
	r.boardsWatched = true
	view := r.snapshotLocked(r.hub.Clock.Now())
	r.mu.Unlock()

	var err error
	if watch.Player != "" && view.state.Member(watch.Player) == nil {
		err = protocol.Error{Code: protocol.NotFound, Message: "That player isn't in this room."}
	} else if watch != (protocol.Watch{}) {
		err = view.state.MayWatch(p.viewer, view.now)
	}
	if err != nil {
		p.Refuse(watch, Refusal(err))
		return
	}
	p.mu.Lock()
	p.watch, p.shown.board = watch, 0
	p.mu.Unlock()
	// If the peer has been shown a newer state, the round that follows that state brings the boards.
	p.show(view, everyBoard)
	r.scheduleFanOut()
}
