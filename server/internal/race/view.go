package race

import (
	"math"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// This file is the only way from a State to a frame or a response that holds a
// card or a seed, so that who may see what is decided in one place.

// Viewer is who is looking.
type Viewer struct {
	// Player is empty for a spectator.
	Player string
	// ByWatchCode keeps the room's own code, which gives a seat, from the viewer.
	ByWatchCode bool
}

func (s *State) sealed(now int64) bool { return now < s.SealedUntil }

// revealed reports whether the seed is public.
func (s *State) revealed(now int64) bool {
	return s.deal != nil && !s.sealed(now) && (s.deal.known() || s.Phase == protocol.Finished)
}

// View returns the room as a viewer may see it.
func (s *State) View(v Viewer, now int64) protocol.Room {
	room := protocol.Room{
		Code: s.Code, WatchCode: s.WatchCode, Phase: s.Phase, Race: s.Race, Host: s.Host,
		Variant: s.Variant.ID, VariantName: s.Variant.Name, Rules: s.Variant.Rules, Settings: s.Settings,
		Public: s.Public, Daily: s.Daily, Unranked: s.Unranked, SealedUntil: s.SealedUntil, Ghosts: s.Ghosts,
		Goal: s.Goal(), CountdownAt: s.countdownAt(), DealAt: s.DealAt,
	}
	if v.ByWatchCode {
		room.Code = s.WatchCode
	}
	room.Players, room.Watchers = s.people()
	switch s.Phase {
	case protocol.Racing:
		room.EndsAt, room.LastCall = s.endsAt()
	case protocol.Finished:
		room.EndsAt, room.Standings = s.EndedAt, s.Standings()
	}
	if s.deal == nil {
		return room
	}
	room.Known, room.Difficulty = s.deal.known(), s.deal.Difficulty
	if s.Phase != protocol.Lobby {
		room.Proven = new(s.deal.Proven)
	}
	if !room.Known {
		room.Commitment = s.deal.Commitment()
	}
	if s.revealed(now) {
		room.Seed, room.Salt = s.deal.Seed.String(), s.deal.Salt
	}
	return room
}

func (s *State) people() (players, watchers []protocol.Player) {
	players, watchers = make([]protocol.Player, 0, len(s.Members)), []protocol.Player{}
	labels := s.labels()
	for _, m := range s.Members {
		p := protocol.Player{
			ID: m.ID, Name: m.Name, Label: labels[m.ID], Bot: m.Bot, Online: m.Online, Ready: m.ready,
			Wins: m.wins, Points: m.points,
		}
		if !m.Playing {
			p.Waiting = !m.SittingOut
			watchers = append(watchers, p)
			continue
		}
		p.Home, p.Best, p.Outcome = m.game.Home(), m.best, m.Outcome
		if m.Outcome != "" {
			p.ElapsedMs = s.elapsed(m)
		} else if m.warned {
			p.IdleUntil = m.movedAt + idleLimit
		}
		players = append(players, p)
	}
	return players, watchers
}

// Counts returns the players whose count changed after a version.
func (s *State) Counts(after int) (counts []protocol.Count) {
	for _, m := range s.Members {
		if m.CountVersion > after {
			counts = append(counts, protocol.Count{ID: m.ID, Home: m.game.Home(), Best: m.best})
		}
	}
	return counts
}

// Own returns a player's own board once the cards are dealt, or nil.
func (s *State) Own(player string) *engine.Board {
	if m := s.Member(player); m != nil && m.Playing && s.dealtOut() {
		return new(m.game.Board())
	}
	return nil
}

// Welcome returns what a viewer needs on connecting, but for what the hub adds.
func (s *State) Welcome(v Viewer, now int64) protocol.Welcome {
	w := protocol.Welcome{Protocol: protocol.Version, You: v.Player, Room: s.View(v, now), Now: now}
	m := s.Member(v.Player)
	if m == nil || !m.Playing || s.Phase != protocol.Racing {
		return w
	}
	w.Seq, w.Board, w.Dealt, w.History = new(m.Seq), s.Own(m.ID), new(s.dealt.Board()), []protocol.Turn{}
	for _, t := range m.history() {
		w.History = append(w.History, protocol.Turn{Moves: Texts(t.moves), Drawn: append([]engine.Card{}, t.drawn...)})
	}
	return w
}

// Texts returns moves as they are sent.
func Texts(moves []engine.Move) []string {
	texts := make([]string, len(moves))
	for i, move := range moves {
		texts[i] = move.String()
	}
	return texts
}

// ErrSealed refuses what would give a daily deal away.
var ErrSealed = protocol.Sealed.Errorf("The daily deal stays secret until its day closes, at 00:31 UTC.")

// MayWatch returns why a viewer can't see others' boards, or nil.
func (s *State) MayWatch(v Viewer, now int64) error {
	if s.sealed(now) {
		return ErrSealed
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
}

// Shown returns how a member's board stands for those who may watch, and false if there is no board.
func (s *State) Shown(m *Member) (Shown, bool) {
	if !m.Playing || !s.dealtOut() {
		return Shown{}, false
	}
	shown := Shown{Race: s.Race, Rules: s.Variant.Rules}
	if fair := s.fairDraws(); m.game.Seen() > fair {
		shown.HeldAt = fair + 1
	} else {
		shown.Seq = m.Seq
	}
	return shown, true
}

// fairDraws is how many cards of the stock a watched board may show.
func (s *State) fairDraws() int {
	fair := math.MaxInt
	for _, m := range s.Members {
		if s.strict() && m.stillPlaying() {
			fair = min(fair, m.game.Seen())
		}
	}
	return fair
}

// Watched returns a member's board for those who may watch: live, or held at
// its last position before a card that a racer still playing hasn't drawn.
func (s *State) Watched(m *Member) protocol.Watched {
	fair := s.fairDraws()
	if m.game.Seen() <= fair {
		return protocol.Watched{Player: m.ID, Board: m.game.Board()}
	}
	game := *s.dealt
	for _, move := range m.allMoves() {
		before := game
		if game.Play(move) != nil || game.Seen() > fair {
			game = before
			break
		}
	}
	return protocol.Watched{Player: m.ID, Board: game.Board(), Held: true}
}

func (r *run) allMoves() []engine.Move {
	moves := make([]engine.Move, 0, r.moves)
	for _, t := range r.history() {
		moves = append(moves, t.moves...)
	}
	return moves
}

// over returns why a race's deal and games can't be read yet, or nil.
func (s *State) over(now int64) error {
	switch {
	case s.sealed(now):
		return ErrSealed
	case s.Phase != protocol.Finished:
		return protocol.WrongPhase.Errorf("That opens once the race is over.")
	}
	return nil
}

func (s *State) finishedRun(player string, now int64) (*Member, error) {
	if err := s.over(now); err != nil {
		return nil, err
	}
	m := s.Member(player)
	if m == nil || !m.Playing {
		return nil, protocol.NotFound.Errorf("That player wasn't in this race.")
	}
	return m, nil
}

// Record returns a player's game, once the race is over.
func (s *State) Record(player string, now int64) (engine.Record, error) {
	m, err := s.finishedRun(player, now)
	if err != nil {
		return engine.Record{}, err
	}
	return engine.Record{Variant: s.Variant, Seed: s.deal.Seed, Moves: m.allMoves()}, nil
}

// RevealedSeed returns the deal's seed, once the race is over.
func (s *State) RevealedSeed(now int64) (engine.Seed, error) {
	if err := s.over(now); err != nil {
		return 0, err
	}
	return s.deal.Seed, nil
}

// Replay returns every game, once the race is over.
func (s *State) Replay(v Viewer, now int64) (protocol.Replay, error) {
	if err := s.over(now); err != nil {
		return protocol.Replay{}, err
	}
	replay := protocol.Replay{Room: s.View(v, now), Layout: layOut(s.Variant.Rules, s.deal.Seed), Games: []protocol.PlayedGame{}}
	for _, m := range s.ranked() {
		game := protocol.PlayedGame{Player: m.ID, Turns: make([]protocol.TimedTurn, 0, m.Seq)}
		for _, t := range m.history() {
			game.Turns = append(game.Turns, protocol.TimedTurn{Ms: t.at - s.DealAt, Moves: Texts(t.moves), Home: t.home})
		}
		replay.Games = append(replay.Games, game)
	}
	return replay, nil
}
