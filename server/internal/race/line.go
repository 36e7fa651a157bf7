package race

import (
	"slices"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Every head start of a race is the beginning of one line, which the log has once. A race with head starts doesn't
// begin its countdown until it has that line.

// maxDealsTried is how many drawn deals the solver may fail on before the start is called off.
const maxDealsTried = 3

// Line is legal moves from a deal, on their way to a win.
type Line struct {
	moves []engine.Move
	// home is the most cards that they bring home, and so the largest head start that they can give.
	home int
}

// NewLine checks some moves, on the caller's goroutine. It returns nil if there are none, or one is illegal.
func NewLine(rules engine.Rules, seed engine.Seed, moves []engine.Move) *Line {
	game, err := newGame(rules, seed)
	if err != nil || len(moves) == 0 {
		return nil
	}
	line := &Line{moves: moves}
	for _, move := range moves {
		if game.Play(move) != nil {
			return nil
		}
		line.home = max(line.home, game.Home())
	}
	return line
}

// entry is the preplayed entry that names no player.
func (l *Line) entry() preplayed {
	return preplayed{Game: result.Pack([]result.Turn{{Moves: l.moves, Home: l.home, Best: l.home}})}
}

// keepLine applies such an entry.
func (s *State) keepLine(packed result.Game) error {
	turns, err := packed.Turns()
	if err != nil {
		return err
	}
	if s.Phase != protocol.Lobby || s.deal == nil || len(turns) != 1 {
		return errOutOfPlace
	}
	s.line = &Line{turns[0].Moves, turns[0].Best}
	if s.line.home == s.Variant.Rules.Cards() && !s.deal.Proven {
		proven := *s.deal
		proven.Proven = true
		s.deal = &proven
	}
	return nil
}

// largestStart covers watchers and the room's own head start too, since anyone may yet be dealt in.
func (s *State) largestStart() int {
	largest := s.Settings.StartHome
	for _, m := range s.Members {
		largest = max(largest, s.startOf(m))
	}
	return largest
}

func (s *State) lacksLine() bool {
	largest := s.largestStart()
	return largest > 0 && (s.line == nil || s.line.home < largest)
}

// DealToDraw is the Order, but of a proven deal wherever there are head starts.
func (s *State) DealToDraw() Order {
	o := s.Order()
	o.Proven = o.Proven || s.largestStart() > 0
	return o
}

// lineWantedAt returns when the room needs the solver to look for a line, or 0.
func (s *State) lineWantedAt() int64 {
	if s.Phase != protocol.Lobby || s.deal == nil || !s.lacksLine() {
		return 0
	}
	return s.countdownAt()
}

// LineQuery names the deal that a line is wanted for. It is for the solver, never for a viewer.
type LineQuery struct {
	Rules engine.Rules
	Seed  engine.Seed
}

// LineQuery returns what the FindLine task is to solve.
func (s *State) LineQuery() LineQuery { return LineQuery{s.Variant.Rules, s.deal.Seed} }

// Solved gives the room the solver's answer, if it still wants it. Line is nil if no win was found.
type Solved struct {
	Query LineQuery
	Line  *Line
}

func (c Solved) decide(d *draft) error {
	if at := d.lineWantedAt(); at == 0 || at > d.now || c.Query != d.LineQuery() {
		return nil
	}
	if c.Line != nil && c.Line.home >= d.largestStart() {
		d.emit(c.Line.entry())
	} else {
		d.emit(unsolved{DrawAgain: d.Seed == nil && d.dealsTried+1 < maxDealsTried && !d.crowded()})
	}
	return nil
}

// unsolved drops a drawn deal that has no known line. Unless another is to be drawn, it calls the start off.
type unsolved struct {
	DrawAgain bool `json:"drawAgain,omitempty"`
}

func (unsolved) kind() string { return "unsolved" }

func (e unsolved) apply(s *State) error {
	if s.Seed == nil {
		s.deal, s.line = nil, nil
	}
	if s.dealsTried++; !e.DrawAgain {
		s.calledAt, s.dealsTried, s.unsolvedAt, s.unsolvedVersion = 0, 0, s.At, s.Version
		for i := range s.Members {
			s.edit(i).ready = false
		}
	}
	return s.expect(protocol.Lobby)
}

// noLine reports whether the last start was called off for want of a line, and nothing has been done about it.
func (s *State) noLine() bool {
	return s.unsolvedVersion > 0 && s.Phase == protocol.Lobby && s.calledAt == 0 && s.lacksLine()
}

// waitsAfterNoLine keeps a public room from starting by itself again until someone arrives or is ready.
func (s *State) waitsAfterNoLine() bool {
	stirred := func(m *Member) bool { return m.ready || m.Online && m.Since > s.unsolvedAt }
	return s.Public && s.noLine() && !slices.ContainsFunc(s.Members, stirred)
}

// NoLineSince returns what to tell the players if a start has been called off since a version, or nil.
func (s *State) NoLineSince(version int) *protocol.Error {
	if s.unsolvedVersion <= version || !s.noLine() {
		return nil
	}
	if s.Seed == nil {
		return new(protocol.BadRequest.Errorf("Head starts need a deal with a known win, and none was found for these rules. Start again, or play without head starts."))
	}
	return new(protocol.BadRequest.Errorf("Head starts need a known win, and none was found for this deal. Choose another deal, or play without head starts."))
}
