package race

import (
	"slices"

	"fortyrace/engine"
	"fortyrace/server/protocol"
)

// Play is a member's move message.
type Play struct {
	Player, Conn string
	protocol.Move
	// MaxMoves caps the player's moves in one race.
	MaxMoves int
}

func (c Play) decide(d *draft) error {
	m, err := d.actor(c.Player, c.Conn)
	if err != nil {
		return err
	}
	if c.Race != 0 && c.Race != d.Race {
		return protocol.NotRacing.Errorf("That move is for race %d, and this is race %d.", c.Race, d.Race)
	}
	moves, unreadable := parseMoves(c.Moves)
	switch {
	case c.Seq >= 1 && c.Seq <= m.Seq:
		if unreadable != nil || !slices.Equal(moves, m.turn(c.Seq).Moves) {
			return protocol.OutOfOrder.Errorf("Message %d was accepted with other moves. The next is %d.", c.Seq, m.Seq+1)
		}
		return nil
	case !d.racing(m):
		return d.notRacing(m)
	case c.Seq != m.Seq+1:
		return protocol.OutOfOrder.Errorf("The next message is %d, not %d.", m.Seq+1, c.Seq)
	case unreadable != nil:
		return unreadable
	case m.moves+len(moves) > c.MaxMoves:
		return protocol.TooLarge.Errorf("A game can have at most %d moves, undone ones included.", c.MaxMoves)
	}
	if err := d.check(m, moves); err != nil {
		return err
	}
	d.emit(moved{d.index(m.ID), moves})
	return nil
}

func parseMoves(texts []string) ([]engine.Move, error) {
	if len(texts) == 0 {
		return nil, protocol.IllegalMove.Errorf("A move message needs at least one move.")
	}
	moves := make([]engine.Move, len(texts))
	for i, text := range texts {
		var err error
		if moves[i], err = engine.ParseMove(text); err != nil {
			return nil, protocol.IllegalMove.Errorf("%v", err)
		}
	}
	return moves, nil
}

func (s *State) racing(m *Member) bool {
	return s.Phase == protocol.Racing && m.Playing && m.Outcome == ""
}

func (s *State) notRacing(m *Member) error {
	switch {
	case !s.dealtOut():
		return protocol.NotRacing.Errorf("The race hasn't begun.")
	case !m.Playing:
		return protocol.NotRacing.Errorf("You are watching this race.")
	}
	return protocol.NotRacing.Errorf("Your race is over.")
}

// check tries moves on a copy of a member's game, under the room's rules.
func (s *State) check(m *Member, moves []engine.Move) error {
	trial := run{game: m.game, final: m.final}
	for _, move := range moves {
		if m.start != nil {
			if err := m.start.refuses(move, trial.game.Standing()); err != nil {
				return err
			}
		}
		switch {
		case !s.deal.Known() && trial.game.Seen() > m.game.Seen() && move != engine.Draw:
			// Refused unseen: whether the move is legal would tell what the card is.
			return protocol.IllegalMove.Errorf("Only draws may follow a card's first draw in one message.")
		case trial.game.Won():
			return protocol.IllegalMove.Errorf("No move can follow the one that wins.")
		case s.strict() && move == engine.Restart:
			return protocol.UndoNotAllowed.Errorf("A strict race has no restart.")
		case s.strict() && move == engine.Undo && trial.final > 0 && trial.game.Standing() == trial.final:
			return protocol.UndoNotAllowed.Errorf("In a strict race, a card's first draw and all before it are final.")
		}
		if err := trial.play(move); err != nil {
			return protocol.IllegalMove.Errorf("%v", err)
		}
	}
	return nil
}

// moved names its member by position, since it is most of every log.
type moved struct {
	member int
	moves  []engine.Move
}

func (moved) kind() string { return "moved" }

func (e moved) apply(s *State) error {
	if e.member < 0 || e.member >= len(s.Members) || !s.racing(s.Members[e.member]) {
		return errOutOfPlace
	}
	m := s.edit(e.member)
	home, best := m.game.Home(), m.best
	if err := m.take(e.moves, max(0, s.At-s.DealAt), &s.Setup); err != nil {
		return err
	}
	m.plan = m.plan[min(len(e.moves), len(m.plan)):]
	s.turns++
	s.progressed(m, home, best)
	return nil
}

// progressed draws the consequences of moves, for a member who is being edited and had these counts before.
func (s *State) progressed(m *Member, home, best int) {
	m.movedAt = s.At
	if m.best > best {
		s.overtake(m)
	}
	if m.best > best || m.game.Home() != home {
		m.CountVersion = s.Version
	}
	if m.warned {
		m.warned, s.RoomVersion = false, s.Version
	}
	if m.best == s.Goal() {
		s.finish(m, protocol.Cleared)
	}
}

// Drawn returns the cards that an accepted message drew.
func (m *Member) Drawn(seq int) []engine.Card { return m.turn(seq).drawn }
