package hub

import (
	"math"

	"fortyrace/server/internal/race"
	"fortyrace/server/protocol"
)

// snapshot is a room at one moment, with its frames encoded once for all who get
// them. It belongs to one goroutine.
type snapshot struct {
	state      *race.State
	now        int64
	spectators int
	talk       []utterance

	rooms    map[bool][]byte
	progress map[int][]byte
	audience []byte
	// cachedBoards is nil until boards is called, and scratch is for the frames of one write.
	cachedBoards []*board
	scratch      [][]byte
}

// shown is how much of a race a peer has been sent.
type shown struct {
	race int
	// room and counts are versions of the race's log, and board is a number of the room's boardCache.
	room, counts, board int
	spectators          int
	dealt               bool
}

func (r *room) snapshotLocked(now int64) *snapshot {
	return &snapshot{state: r.stored.state, now: now, spectators: r.audience.total, talk: r.talk}
}

func (view *snapshot) boards(r *room) []*board {
	if view.cachedBoards == nil {
		view.cachedBoards = r.boards.at(view.state)
	}
	return view.cachedBoards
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

// How many boards a caller of show has time for.
const (
	noBoards   = 0
	fewBoards  = 8
	everyBoard = math.MaxInt
)

// show sends a peer what is new to it in a snapshot. A snapshot older than the peer's last has nothing.
// It reports false if boards may be left to send: the peer follows more than maxBoards, or reads too slowly.
func (p *Peer) show(view *snapshot, maxBoards int) (done bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	s, was := view.state, p.shown
	if !p.welcomedLocked() || s.Race < was.race || s.Race == was.race && s.Version < was.counts {
		return true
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
	if refusal := s.NoLineSince(p.shown.room); refusal != nil && !p.spectator() {
		p.sendLocked(protocol.Encode(*refusal))
	}
	p.shown.room, p.shown.counts, p.shown.spectators = s.RoomVersion, s.Version, view.spectators

	if !p.shown.dealt && !p.spectator() && s.Phase == protocol.Racing {
		if deal := s.Dealt(p.person.ID); deal != nil {
			p.shown.dealt, deal.Board = true, *s.Own(p.person.ID)
			p.sendLocked(protocol.Encode(*deal))
		}
	}
	p.hearLocked(view)
	if maxBoards == noBoards || p.watch.All && len(s.Members) > maxBoards {
		return false
	}
	return p.showBoardsLocked(view)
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
