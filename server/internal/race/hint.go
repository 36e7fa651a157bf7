package race

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"

	"fortyrace/engine"
	"fortyrace/server/internal/result"
	"fortyrace/server/protocol"
)

// Game returns a member's game, undrawn cards and all. It is for the solver, never for a viewer.
func (m *Member) Game() engine.Game { return m.game }

// chooseHints applies the choices about hints. A limit of none is kept as no hints, which every client understands.
func chooseHints(t *result.Settings, c protocol.Choices) error {
	switch each := c.HintsEach; {
	case each == nil:
	case c.UnlimitedHints:
		return protocol.BadRequest.Errorf("Hints can be limited or unlimited, but not both.")
	case *each == 0 && c.Hints != nil && *c.Hints:
		return protocol.BadRequest.Errorf("Hints can't be allowed with none for each player.")
	default:
		if err := within("The number of hints for each player", *each, 0, protocol.MaxHintsEach); err != nil {
			return err
		}
		t.Hints, t.HintsEach = *each > 0, *each
	}
	if c.UnlimitedHints {
		t.Hints, t.HintsEach = true, 0
	}
	set(&t.Hints, c.Hints)
	return nil
}

func (s Setup) limitsHints() bool { return s.Settings.HintsEach > 0 }

// MayHint returns the member that a hint would be for and the command that counts it, or why there can be none.
func (s *State) MayHint(player string) (*Member, Hint, error) {
	m, hint := s.Member(player), Hint{Player: player, Race: s.Race}
	if m != nil && s.racing(m) {
		sum := sha256.Sum256(fmt.Append(nil, s.Variant.Rules, m.game.Board()))
		hint.Position = binary.BigEndian.Uint64(sum[:])
	}
	return m, hint, s.allowsHint(hint)
}

func (s *State) allowsHint(c Hint) error {
	switch m := s.Member(c.Player); {
	case m == nil:
		return protocol.Forbidden.Errorf("Hints are for those who play in this room.")
	case !s.Settings.Hints:
		return protocol.Forbidden.Errorf("This room has no hints.")
	case c.Race != s.Race:
		return protocol.NotRacing.Errorf("That race is over.")
	case !s.racing(m):
		return s.notRacing(m)
	case m.hintedAt(c.Position):
		return nil
	case s.limitsHints() && m.hints >= s.Settings.HintsEach:
		return protocol.Forbidden.Errorf("You have no hints left: this race gives each player %d.", s.Settings.HintsEach)
	case s.crowded():
		return errCrowded
	}
	return nil
}

// MayOutlook returns the member who may ask whether their game can still be
// won, or why they can't. The answer depends on undrawn cards.
func (s *State) MayOutlook(player string, now int64) (*Member, error) {
	m := s.Member(player)
	switch {
	case s.sealed(now):
		return nil, result.SealRefusal(s.SealedUntil)
	case m == nil || !s.Solo() || s.strict():
		return nil, protocol.Forbidden.Errorf("Only the player of a friendly solo game can ask whether it can still be won.")
	case !s.racing(m):
		return nil, s.notRacing(m)
	}
	return m, nil
}

// MaySolve returns why the deal of one of this room's earlier races is closed to the solver, or nil.
func (s *State) MaySolve(seed engine.Seed) error {
	switch running := s.Phase == protocol.Countdown || s.Phase == protocol.Racing; {
	case !running || s.deal.Seed != seed:
	case s.strict():
		return protocol.WrongPhase.Errorf("A strict race is being run on this deal. The solver opens again once it is over.")
	case s.largestStart() > 0:
		return protocol.WrongPhase.Errorf("A race with head starts is being run on this deal. The solver opens again once it is over.")
	case s.limitsHints():
		return protocol.WrongPhase.Errorf("A race with limited hints is being run on this deal. The solver opens again once it is over.")
	}
	return nil
}

// Hint counts a hint against a player, unless they have had one in that position.
type Hint struct {
	Player string
	Race   int
	// Position is a hash of the face-up cards that the hint is for. The player may have moved on since.
	Position uint64
}

func (c Hint) decide(d *draft) error {
	if err := d.allowsHint(c); err != nil || d.Member(c.Player).hintedAt(c.Position) {
		return err
	}
	d.require(resultsFormat)
	d.emit(hinted{c.Player, c.Position})
	return nil
}

// takenHint is a list, newest first, that States share.
type takenHint struct {
	position uint64
	before   *takenHint
}

// hintedAt looks no further back than the largest limit, which bounds its cost where hints are unlimited.
func (m *Member) hintedAt(position uint64) bool {
	for h, n := m.lastHint, 0; h != nil && n < protocol.MaxHintsEach; h, n = h.before, n+1 {
		if h.position == position {
			return true
		}
	}
	return false
}

type hinted struct {
	Player string `json:"player"`
	// Position is absent in format 1.
	Position uint64 `json:"position,omitempty,string"`
}

func (hinted) kind() string { return "hinted" }

func (e hinted) apply(s *State) error {
	if s.limitsHints() {
		s.RoomVersion = s.Version
	}
	return s.change(e.Player, func(m *Member) { m.hints, m.lastHint = m.hints+1, &takenHint{e.Position, m.lastHint} })
}
