package race

import (
	"cmp"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// SavedHead says which room a saved room is, and how new.
type SavedHead struct {
	result.ID
	At      int64 `cbor:"3,keyasint"`
	Version int   `cbor:"4,keyasint"`
}

// Compare orders two savings of one room, the older first.
func (h SavedHead) Compare(other SavedHead) int {
	return cmp.Or(h.Race-other.Race, cmp.Compare(h.At, other.At), h.Version-other.Version)
}

// savedRoom is a stored format: never change or reuse a number in its tags.
type savedRoom struct {
	SavedHead
	Code        string          `cbor:"5,keyasint"`
	Variant     result.Variant  `cbor:"6,keyasint"`
	Settings    result.Settings `cbor:"7,keyasint"`
	Deal        Deal            `cbor:"8,keyasint"`
	Seed        *engine.Seed    `cbor:"9,keyasint,omitempty"`
	Public      bool            `cbor:"10,keyasint,omitempty"`
	Daily       string          `cbor:"11,keyasint,omitempty"`
	Unranked    bool            `cbor:"12,keyasint,omitempty"`
	SealedUntil int64           `cbor:"13,keyasint,omitempty"`
	Ghosts      []Ghost         `cbor:"14,keyasint,omitempty"`
	OpenedAt    int64           `cbor:"15,keyasint"`
	DealAt      int64           `cbor:"16,keyasint"`
	EndedAt     int64           `cbor:"17,keyasint"`
	Owner       string          `cbor:"18,keyasint,omitempty"`
	Banned      []string        `cbor:"19,keyasint,omitempty"`
	Members     []savedMember   `cbor:"20,keyasint"`
	EndReason   protocol.Reason `cbor:"21,keyasint,omitempty"`
	Departed    keptScores      `cbor:"22,keyasint,omitempty"`
	PracticeOf  string          `cbor:"23,keyasint,omitempty"`
	Night       *Night          `cbor:"24,keyasint,omitempty"`

	Challenge result.ChallengeDeal `cbor:"33,keyasint,omitzero"`
}

// savedMember numbers its own fields below zero, to leave the rest to result.Member.
type savedMember struct {
	result.Member
	Name       string      `cbor:"-1,keyasint"`
	SittingOut bool        `cbor:"-2,keyasint,omitempty"`
	Left       bool        `cbor:"-3,keyasint,omitempty"`
	Board      *savedBoard `cbor:"-4,keyasint,omitempty"`
	Handicap   handicap    `cbor:"-5,keyasint,omitzero"`
	Form       form        `cbor:"-6,keyasint,omitzero"`
}

// savedBoard is a racer's last position, for those who still come to watch.
type savedBoard struct {
	Tableau     [][]engine.Card `cbor:"1,keyasint"`
	Foundations []engine.Card   `cbor:"2,keyasint"`
	Waste       []engine.Card   `cbor:"3,keyasint"`
	Stock       int             `cbor:"4,keyasint"`
	Pass        int             `cbor:"5,keyasint"`
}

// SavedHead describes what SavedForm returns.
func (s *State) SavedHead() SavedHead { return SavedHead{s.ID(), s.At, s.Version} }

// SavedForm returns what a finished room needs in order to go on without its log.
func (s *State) SavedForm() []byte {
	r := s.Summary()
	room := savedRoom{
		SavedHead: s.SavedHead(), Code: s.Code, Variant: r.Variant, Settings: s.Settings, Deal: r.Deal, Seed: s.Seed,
		Public: s.Public, Daily: s.Daily, PracticeOf: s.PracticeOf, Unranked: s.Unranked, SealedUntil: s.SealedUntil,
		OpenedAt: s.OpenedAt, DealAt: s.DealAt, EndedAt: s.EndedAt, EndReason: s.endReason, Owner: s.Owner, Banned: s.banned, Departed: s.departed,
		Night:     s.Night,
		Challenge: s.Challenge,
	}
	for _, g := range r.Ghosts {
		room.Ghosts = append(room.Ghosts, Ghost(g))
	}
	for i, m := range s.Members {
		member := savedMember{Member: r.Members[i], Name: m.Name, SittingOut: m.SittingOut, Left: m.Left, Handicap: m.handicap, Form: m.form}
		if m.Playing {
			member.Board = new(savedBoard(m.board()))
		}
		room.Members = append(room.Members, member)
	}
	return result.Marshal(room)
}

// ReadSavedHead returns the head of a SavedForm.
func ReadSavedHead(form []byte) (SavedHead, error) {
	var room savedRoom
	err := result.Unmarshal(form, &room)
	return room.SavedHead, err
}

// Restore returns the room that a SavedForm describes, with nobody online, and the entries that must begin its new log.
func Restore(form []byte) (*State, []Entry, error) {
	entries := []Entry{{event: restored{resultsFormat, form}}}
	s, err := Apply(&State{}, entries)
	return s, entries, err
}

type restored struct {
	Format int    `json:"format"`
	Room   []byte `json:"room"`
}

func (restored) kind() string { return "restored" }

func (e restored) apply(s *State) error {
	var r savedRoom
	if err := result.Unmarshal(e.Room, &r); err != nil {
		return err
	} else if r.Version < 1 {
		return result.ErrDamaged
	}
	*s = State{
		format: e.Format, Code: r.Code, WatchCode: r.WatchCode, Race: r.Race, Phase: protocol.Finished,
		Setup: Setup{
			Variant: r.Variant.Engine(), Settings: r.Settings, Seed: r.Seed, Public: r.Public,
			Daily: r.Daily, PracticeOf: r.PracticeOf, Unranked: r.Unranked, SealedUntil: r.SealedUntil, Ghosts: r.Ghosts,
			Challenge: r.Challenge,
		},
		Owner: r.Owner, banned: r.Banned, departed: r.Departed, deal: &r.Deal, Night: r.Night,
		At: r.At, OpenedAt: r.OpenedAt, DealAt: r.DealAt, EndedAt: r.EndedAt, endReason: r.EndReason,
		// Counting the old entries as turns gives the new log its whole allowance of other entries.
		Version: r.Version, RoomVersion: r.Version, savedVersion: r.Version, turns: r.Version,
	}
	for _, m := range r.Members {
		if s.index(m.ID) >= 0 || m.Place > 0 && m.Board == nil {
			return result.ErrDamaged
		}
		if m.Host {
			s.Host = m.ID
		}
		s.Members = append(s.Members, &Member{
			ID: m.ID, Name: m.Name, Bot: m.Bot, program: m.Program, Playing: m.Place > 0, SittingOut: m.SittingOut, Left: m.Left,
			Online: m.Bot != "" && !m.Left, Since: r.At, wins: m.Wins, points: m.Points,
			Outcome: m.Outcome, reason: m.Reason, hints: m.Hints, handicap: m.Handicap, form: m.Form,
			run: run{
				history: history{moves: m.Moves}, start: restoredStart(&m.Member), opening: m.Opening,
				best: m.Best, bestMs: m.ElapsedMs, lastBoard: m.Board, lastHome: m.Home,
			},
		})
		if m.Place > 0 {
			s.addPlace(s.Member(m.ID), m.Place)
		}
	}
	return s.wellFormed()
}
