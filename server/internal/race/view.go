package race

import (
	"math"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// This file is the only way from a State to a frame or a response that holds a
// card or a seed, so that who may see what is decided in one place. Its twin for a
// finished race is result/view.go.

// Viewer is who is looking.
type Viewer struct {
	// Player is empty for a spectator.
	Player string
	// ByWatchCode keeps the room's own code, which gives a seat, from the viewer.
	ByWatchCode bool
}

func (s *State) sealed(now int64) bool { return now < s.SealedUntil }

// WithSeal returns a copy of a challenge's room, for showing, with the seal that its challenge has now.
func (s *State) WithSeal(until int64) *State {
	shown := *s
	shown.SealedUntil = until
	return &shown
}

// revealed reports whether the seed is public.
func (s *State) revealed(now int64) bool {
	return s.deal != nil && !s.sealed(now) && (s.deal.Known() || s.Phase == protocol.Finished)
}

// View returns the room as a viewer may see it.
func (s *State) View(v Viewer, now int64) protocol.Room {
	room := protocol.Room{
		Code: s.Code, WatchCode: s.WatchCode, Phase: s.Phase, Race: s.Race, Host: s.Host, StandInFor: s.StandInFor(),
		Variant: s.Variant.ID, VariantName: s.Variant.Name, Rules: s.Variant.Rules, Settings: s.Settings.View(s.SealedUntil != 0),
		Public: s.Public, Daily: s.Daily, PracticeOf: s.PracticeOf, Unranked: s.Unranked,
		Goal: s.Goal(), CountdownAt: s.countdownAt(), DealAt: s.DealAt, NoLine: s.noLine(), Night: s.nightView(),
	}
	if s.filledAt == 0 {
		room.BotsAt, _ = s.botsAt()
	}
	if v.ByWatchCode {
		room.Code = s.WatchCode
	}
	room.SealedUntil, room.Challenge = result.ShownSeal(s.SealedUntil), s.Challenge.View()
	room.Ghosts = result.GhostViews(s.ghosts())
	room.Players, room.Watchers = s.people()
	switch s.Phase {
	case protocol.Racing:
		room.EndsAt, room.LastCall = s.endsAt()
	case protocol.Finished:
		room.EndsAt, room.EndReason, room.Standings = s.EndedAt, s.endReason, s.Summary().Standings()
	}
	if s.deal == nil {
		return room
	}
	s.deal.Show(&room, s.revealed(now))
	if s.Phase != protocol.Lobby {
		room.Proven = new(s.deal.Proven)
	}
	return room
}

func (s *State) people() (players, watchers []protocol.Player) {
	players, watchers = make([]protocol.Player, 0, len(s.Members)), []protocol.Player{}
	labeller, proposals := make(result.Labeller, len(s.Members)), s.proposals()
	for _, m := range s.Members {
		p := protocol.Player{
			ID: m.ID, Name: m.Name, Label: labeller.Label(m.Name), Bot: m.Bot, Online: m.Online, Ready: m.ready,
			Wins: m.wins, Points: m.points, Program: m.program,
		}
		p.StartHome, p.Handicapped = s.shownStart(m), m.handicap.Set
		if home, proposed := proposals[m.ID]; proposed {
			p.ProposedStart = &home
		}
		if !m.Playing {
			p.Waiting = m.waiting()
			watchers = append(watchers, p)
			continue
		}
		count := s.countOf(m)
		p.Home, p.Best, p.Place, p.BestMs = count.Home, count.Best, count.Place, count.BestMs
		p.Outcome, p.Reason, p.Gone = m.Outcome, m.reason, s.gone(m)
		if s.limitsHints() {
			p.Hints = m.hints
		}
		if m.Outcome != "" {
			p.ElapsedMs = m.bestMs
		} else if m.warned {
			p.IdleUntil = s.graceEnd(m.movedAt, idleLimit)
		}
		players = append(players, p)
	}
	return players, watchers
}

// Label returns the name to show for a member, or "".
func (s *State) Label(player string) string {
	labeller := result.Labeller{}
	for _, m := range s.Members {
		if label := labeller.Label(m.Name); m.ID == player {
			return label
		}
	}
	return ""
}

// Counts returns the players whose count or place changed after a version.
func (s *State) Counts(after int) (counts []protocol.Count) {
	for _, m := range s.Members {
		if max(m.CountVersion, s.placing(m).version) > after {
			counts = append(counts, s.countOf(m))
		}
	}
	return counts
}

func (s *State) countOf(m *Member) protocol.Count {
	count := protocol.Count{ID: m.ID, Home: m.home(), Best: m.best, Place: s.place(m)}
	if len(s.Ghosts) > 0 {
		count.BestMs = m.bestMs
	}
	return count
}

// Own returns a player's own board once the cards are dealt, or nil.
func (s *State) Own(player string) *engine.Board {
	if m := s.Member(player); m != nil && m.Playing && s.dealtOut() {
		return new(m.board())
	}
	return nil
}

// Dealt returns the position that a player's own moves begin from, while their race runs, or nil.
func (s *State) Dealt(player string) *protocol.Deal {
	m := s.Member(player)
	if m == nil || !m.Playing || s.Phase != protocol.Racing {
		return nil
	}
	if m.start == nil {
		return &protocol.Deal{Board: s.dealt.Board()}
	}
	dealt, opened := s.dealt.Position(), m.start.position
	known := &protocol.HeadStart{Seen: dealt.Stock()[:opened.Drawn()]}
	if opened.Pass() > 1 {
		known.Stock = opened.Stock()
	}
	return &protocol.Deal{Board: opened.Board(), HeadStart: known}
}

// Welcome returns what a viewer needs on connecting, but for what the hub adds.
func (s *State) Welcome(v Viewer, now int64) protocol.Welcome {
	w := protocol.Welcome{Protocol: protocol.Version, You: v.Player, Room: s.View(v, now), Now: now}
	m, dealt := s.Member(v.Player), s.Dealt(v.Player)
	if dealt == nil {
		return w
	}
	w.Seq, w.Board, w.History = new(m.Seq), s.Own(m.ID), make([]protocol.Turn, 0, m.Seq)
	w.Dealt, w.HeadStart = &dealt.Board, dealt.HeadStart
	for t := range m.turns() {
		w.History = append(w.History, protocol.Turn{Moves: result.Texts(t.Moves), Drawn: append([]engine.Card{}, t.drawn...)})
	}
	return w
}

// HistoryMoves returns how many moves a viewer's Welcome lists.
func (s *State) HistoryMoves(v Viewer) int {
	if m := s.Member(v.Player); m != nil && s.Phase == protocol.Racing {
		return m.moves
	}
	return 0
}

// MayWatch returns why a viewer can't see others' boards, or nil.
func (s *State) MayWatch(v Viewer, now int64) error {
	if s.sealed(now) {
		return result.SealRefusal(s.SealedUntil)
	}
	if m := s.Member(v.Player); m != nil && s.racing(m) {
		return protocol.Forbidden.Errorf("You can watch the others once your own race is over.")
	}
	return nil
}

// Shown identifies the position of a watched board: two that are equal look the same.
type Shown struct {
	Race, Seq int
	Rules     engine.Rules
	// HeldAt is one more than the cards drawn on a held board, and 0 on a live one.
	HeldAt int
	// HeldBy counts those whom it waits for. Nobody joins a race with fair boards late, so they only get fewer.
	// Any number above protocol.MaxHeldByFollowed counts alike, or each draw in a large race would send every list again.
	HeldBy int
}

// Shown returns how a member's board stands for those who may watch, and false if there is no board.
func (s *State) Shown(m *Member) (Shown, bool) {
	if !m.Playing || !s.dealtOut() {
		return Shown{}, false
	}
	shown := Shown{Race: s.Race, Rules: s.Variant.Rules}
	if fair := s.fairDraws(); m.game.Seen() > fair {
		shown.HeldAt, shown.HeldBy = fair+1, min(s.count(m.waitsFor(fair)), protocol.MaxHeldByFollowed+1)
	} else {
		shown.Seq = m.Seq
	}
	return shown, true
}

// holdsBoards reports whether a watched board may have to wait for a slower racer.
func (s Setup) holdsBoards() bool { return s.Settings.FairBoards() && !s.Solo() }

// fairDraws is how many cards of the stock a watched board may show.
func (s *State) fairDraws() int {
	fair := math.MaxInt
	if !s.holdsBoards() {
		return fair
	}
	for _, m := range s.Members {
		if m.stillPlaying() {
			fair = min(fair, m.game.Seen())
		}
	}
	return fair
}

// Watched returns a member's board for those who may watch: live, or held at
// its last position before a card that a racer still playing hasn't drawn. A head start counts as one move.
func (s *State) Watched(m *Member) protocol.Watched {
	fair := s.fairDraws()
	if m.game.Seen() <= fair {
		return protocol.Watched{Player: m.ID, Board: m.board()}
	}
	held, waitsFor := protocol.Watched{Player: m.ID, Board: m.heldBoard(fair), Held: true}, m.waitsFor(fair)
	for _, other := range s.Members {
		if waitsFor(other) {
			held.HeldBy = append(held.HeldBy, other.ID)
		}
	}
	return held
}

// waitsFor returns a test for the racers who must draw before a board that is held at fair cards moves on.
func (m *Member) waitsFor(fair int) func(*Member) bool {
	needed := fair + 1
	if m.start != nil {
		needed = max(needed, m.start.seen)
	}
	return func(other *Member) bool { return other.stillPlaying() && other.game.Seen() < needed }
}

// NotOver refuses what opens only at the finish.
func (s *State) NotOver(now int64) error {
	if s.sealed(now) {
		return result.SealRefusal(s.SealedUntil)
	}
	return protocol.WrongPhase.Errorf("That opens once the race is over.")
}
