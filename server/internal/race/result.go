package race

import (
	"cmp"

	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Result returns a finished race with all its games, if it is still this room's to give: once the
// room has been saved, the archive has the result instead. An untouched game never goes there.
func (s *State) Result() (*result.Result, bool) {
	r, pack := s.UnpackedResult()
	if r == nil {
		return nil, false
	}
	for _, m := range r.Racers() {
		m.Game = pack(m.ID)
	}
	return r, true
}

// UnpackedResult is Result without the games, or nil. Packing is the long part, which pack does for one racer.
func (s *State) UnpackedResult() (r *result.Result, pack func(player string) result.Game) {
	if s.Phase != protocol.Finished {
		return nil, nil
	}
	final := cmp.Or(s.final, s)
	if r = final.Summary(); s.savedVersion > 0 && !r.Untouched() {
		return nil, nil
	}
	return r, func(player string) result.Game { return final.Member(player).pack() }
}

// LoggedResult is Result whether or not the room has been saved, for as long as its log has the finish.
func (s *State) LoggedResult() (*result.Result, bool) {
	if s.final == nil {
		return nil, false
	}
	return s.final.Result()
}

// Summary returns a finished race without its games, and with the members and names that the room has now.
func (s *State) Summary() *result.Result {
	r := &result.Result{
		ID: s.ID(), Code: s.Code, Kind: s.kind(), Variant: result.VariantOf(s.Variant), Settings: s.Settings, Deal: *s.deal,
		Public: s.Public, SealedUntil: s.SealedUntil, DealAt: s.DealAt, EndedAt: s.EndedAt, EndReason: s.endReason,
		Members: make([]result.Member, len(s.Members)), Ghosts: s.ghosts(), Night: s.nightInResult(), Challenge: s.Challenge,
		PracticeOf: s.PracticeOf,
	}
	if r.Kind == result.Daily || r.Kind == result.Challenge {
		r.Attempt = &result.Attempt{Player: s.Owner, Date: s.Daily, BeganAt: s.OpenedAt}
	}
	for i, m := range s.Members {
		r.Members[i] = result.Member{
			ID: m.ID, Name: m.Name, Bot: m.Bot, Program: m.program, Host: m.ID == s.Host, Wins: m.wins, Points: m.points,
			Place: s.place(m), Waiting: m.waiting(), Outcome: m.Outcome, Reason: m.reason,
			Home: m.home(), Best: m.best, ElapsedMs: m.bestMs, Moves: m.moves, Hints: m.hints, Opening: m.opening,
		}
		if m.Playing {
			r.Members[i].StartHome, r.Members[i].StartMoves = m.started()
		}
	}
	return r
}

// ID returns the race's permanent address.
func (s *State) ID() result.ID { return result.ID{WatchCode: s.WatchCode, Race: s.Race} }

func (s Setup) kind() result.Kind {
	switch {
	case s.Daily != "":
		return result.Daily
	case s.Unranked:
		return result.Practice
	case s.Challenge.ID != "":
		return result.Challenge
	case s.Solo():
		return result.Solo
	}
	return result.Race
}
