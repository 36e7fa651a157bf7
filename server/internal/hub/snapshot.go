package hub

import (
	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// snapshot is a room at one moment, with its frames encoded once for all who get
// them. It belongs to one goroutine.
type snapshot struct {
	state      *race.State
	now        int64
	spectators int

	rooms    map[bool][]byte
	progress map[int][]byte
	boards   map[*race.Member]*boardFrame
	audience []byte
}

type boardFrame struct {
	shown race.Shown
	dealt bool
	frame []byte
}

// shown is how much of a room a peer has been sent. The numbers are versions of the race's log.
type shown struct {
	race, room, counts int
	spectators         int
	dealt              bool
	boards             map[string]race.Shown
}

func (r *room) snapshotLocked(now int64) *snapshot {
	return &snapshot{state: r.stored.state, now: now, spectators: r.audience.total}
}

// memoize returns a map's value for a key, building it the first time.
func memoize[K comparable, V any](made *map[K]V, key K, build func() V) V {
	v, ok := (*made)[key]
	if !ok {
		if *made == nil {
			*made = map[K]V{}
		}
		v = build()
		(*made)[key] = v
	}
	return v
}

// show sends a peer what is new to it in a snapshot. A snapshot older than the peer's last has nothing.
func (p *Peer) show(view *snapshot) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s, was := view.state, p.shown
	if !p.welcomedLocked() || s.Race < was.race || s.Race == was.race && s.Version < was.counts {
		return
	}
	if s.Race != was.race {
		p.shown = shown{race: s.Race}
	} else if s.Version > was.counts {
		p.sendLocked(memoize(&view.progress, was.counts, func() []byte {
			if counts := s.Counts(was.counts); counts != nil {
				return protocol.Encode(protocol.Progress{Players: counts})
			}
			return nil
		}))
	}

	if s.RoomVersion != p.shown.room {
		p.sendLocked(memoize(&view.rooms, p.viewer.ByWatchCode, func() []byte {
			room := s.View(p.viewer, view.now)
			room.Spectators = view.spectators
			return protocol.Encode(protocol.RoomChanged{Room: room})
		}))
	} else if view.spectators != was.spectators {
		if view.audience == nil {
			view.audience = protocol.Encode(protocol.Audience{Spectators: view.spectators})
		}
		p.sendLocked(view.audience)
	}
	p.shown.room, p.shown.counts, p.shown.spectators = s.RoomVersion, s.Version, view.spectators

	if !p.shown.dealt && !p.spectator() && s.Phase == protocol.Racing {
		if board := s.Own(p.person.ID); board != nil {
			p.shown.dealt = true
			p.sendLocked(protocol.Encode(protocol.Deal{Board: *board}))
		}
	}
	p.showBoardsLocked(view)
}

func (p *Peer) welcomedLocked() bool { return p.shown.race != 0 }

func (p *Peer) sendLocked(frame []byte) {
	if frame != nil && p.welcomedLocked() {
		p.socket.Send(frame)
	}
}

// takeCountsLocked takes the progress that is due to a peer, to ride on an ack.
func (p *Peer) takeCountsLocked(view *snapshot) []protocol.Count {
	s, after := view.state, p.shown.counts
	if s.Race != p.shown.race || s.Version <= after {
		return nil
	}
	p.shown.counts = s.Version
	return s.Counts(after)
}

// showBoardsLocked sends the boards that a peer follows, where they changed.
func (p *Peer) showBoardsLocked(view *snapshot) {
	s := view.state
	if p.watch == (protocol.Watch{}) || s.MayWatch(p.viewer, view.now) != nil {
		return
	}
	for _, m := range s.Members {
		if !p.watch.All && m.ID != p.watch.Player {
			continue
		}
		board := memoize(&view.boards, m, func() *boardFrame {
			shown, dealt := s.Shown(m)
			return &boardFrame{shown: shown, dealt: dealt}
		})
		if !board.dealt || board.shown == p.shown.boards[m.ID] {
			continue
		}
		if board.frame == nil {
			board.frame = protocol.Encode(s.Watched(m))
		}
		if p.shown.boards == nil {
			p.shown.boards = map[string]race.Shown{}
		}
		p.shown.boards[m.ID] = board.shown
		p.sendLocked(board.frame)
	}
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
	p.watch, p.shown.boards = watch, nil
	p.mu.Unlock()
	// If the peer has been shown a newer state, the round that follows that state brings the boards.
	p.show(view)
	r.scheduleFanOut()
}
