package solver

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"fortyrace/engine"
)

// Strength is how well the player that doesn't peek plays, or how hard a deal is. The zero Strength
// is none, written "".
type Strength uint8

// The strengths, written "easy", "medium" and "hard".
const (
	Easy   Strength = iota + 1 // looks a move or two ahead
	Medium                     // thinks a turn through, but forgets the order of the stock
	Hard                       // thinks deeper, weighs what may be drawn, and remembers every card it has seen
)

var strengthNames = []string{"", "easy", "medium", "hard"}

// String returns the strength's name.
func (s Strength) String() string { return strengthNames[min(s, Hard)] }

// MarshalText implements [encoding.TextMarshaler].
func (s Strength) MarshalText() ([]byte, error) { return []byte(s.String()), nil }

// UnmarshalText implements [encoding.TextUnmarshaler].
func (s *Strength) UnmarshalText(text []byte) error {
	i := slices.Index(strengthNames, strings.ToLower(strings.TrimSpace(string(text))))
	if i < 0 {
		return fmt.Errorf("choose easy, medium or hard, not %.40q", text)
	}
	*s = Strength(i)
	return nil
}

// player is a way of playing without peeking.
type player struct {
	width int // states tried in a turn
	// foresight is the states tried over all the turns whose cards it knows; 0 forgets them.
	foresight int
	// effort is about how many states a plan may evaluate in all, to improve on its first search; 0 doesn't try.
	effort int
}

var players = [...]player{Easy: {width: 3}, Medium: {width: 24}, Hard: {width: 1000, foresight: 6000, effort: 40000}}

// replanAfter is how many turns of a line that doesn't win are played before thinking again.
const replanAfter = 8

// Plan returns the next moves of a player that doesn't peek, or nil when the game is won, the player
// gives up or ctx ends. seen is [engine.Game.Seen]: the order of the other cards in the stock makes
// no difference, and the first draw of one of them ends the plan.
//
// The same arguments always give the same plan, usually within some tens of milliseconds. Every plan draws,
// redeals or gains a card, so playing whole plans one after another comes to an end.
func Plan(ctx context.Context, pos engine.Position, seen int, strength Strength) []engine.Move {
	return PlanWithPause(ctx, pos, seen, strength, nil)
}

// PlanWithPause is [Plan] for a caller who shares a core. pause is as in [Options].
func PlanWithPause(ctx context.Context, pos engine.Position, seen int, strength Strength, pause func()) []engine.Move {
	if strength < Easy || strength > Hard {
		strength = Hard
	}
	b := beamPool.Get().(*beam)
	defer beamPool.Put(b)
	b.begin(ctx, pause)
	return players[strength].plan(b, pos, seen)
}

// beamPool saves each of the many plans of a game from allocating up to a few megabytes.
var beamPool = sync.Pool{New: func() any { return new(beam) }}

func (pl player) plan(b *beam, pos engine.Position, seen int) []engine.Move {
	if pos.Won() || !b.proceed(0) {
		return nil
	}
	known := 0
	switch {
	case pl.foresight == 0:
	case pos.Pass() > 1:
		known = pos.StockLen()
	default:
		known = max(0, seen-pos.Drawn())
	}
	p := newProblem(&pos, known)
	b.problem, b.evaluated = p, 0
	found, closing := pl.searchAhead(b)
	if b.stopped {
		return nil
	}
	moves, end, ok := p.line(pos, found.steps)
	if closing != 0 && end.Play(closing) == nil {
		moves = append(moves, closing)
	}
	if !ok || end.Home() <= pos.Home() && end.StockLen() == pos.StockLen() && end.Pass() == pos.Pass() {
		return nil
	}
	return moves
}

// searchAhead searches as far as the player knows the cards. closing is the move that goes past that point.
func (pl player) searchAhead(b *beam) (found outcome, closing engine.Move) {
	p := b.problem
	turns := p.turnsLeft(&p.root)
	switch {
	case p.blind:
		turns, closing = p.known-int(p.root.cursor), engine.Draw
	case pl.foresight == 0 && turns > 0:
		turns, closing = 0, engine.Redeal
	}
	width := pl.width
	if turns > 0 {
		width = min(width, max(2, pl.foresight/(turns+endgameFactor)))
	}
	// With more than two decks, each state takes longer to evaluate.
	style, effort := p.style(), pl.effort*2/max(2, p.rules.Decks)
	found = b.search(style, width, turns)
	if p.blind && effort > 0 && !b.stopped {
		found.steps = b.compare(&style, effort)
	}
	// With every card known, other weights are tried while there is effort for one more search like the first.
	for each := b.evaluated; !p.blind && !found.won && !found.exhaustive && !b.stopped && b.evaluated+each < effort; {
		if other := b.search(style.varied(uint64(b.evaluated)), width, turns); other.home > found.home {
			found = other
		}
	}
	if closing == 0 && !found.won {
		found.steps = p.firstDraws(found.steps, replanAfter)
	}
	return found, closing
}

// firstDraws cuts steps short after n cards have been drawn.
func (p *problem) firstDraws(steps []step, n int) []step {
	s := p.root
	for i, st := range steps {
		p.playSafeSteps(&s)
		waste := s.waste
		if p.apply(&s, st); s.waste > waste {
			if n--; n == 0 {
				return steps[:i+1]
			}
		}
	}
	return steps
}

// playOut plays a game to its end, and returns the position there.
func (pl player) playOut(b *beam, pos engine.Position) engine.Position {
	for {
		moves := pl.plan(b, pos, pos.Drawn())
		if moves == nil {
			return pos
		}
		for _, m := range moves {
			if pos.Play(m) != nil {
				return pos
			}
		}
	}
}

// Grade rates a deal by letting the players that don't peek play it: Easy if the easy or the medium
// player wins, Medium if only the hard one does, and otherwise Hard. Here the hard player keeps to the
// first search of each plan, at a fraction of the cost, so with [Plan] it may yet win a Hard deal. won reports
// whether any of them won, which also proves the deal. The grade means nothing once ctx has ended. pause is as in [Options].
func Grade(ctx context.Context, pos engine.Position, pause func()) (grade Strength, won bool) {
	b := newBeam(ctx, nil, pause)
	for strength := Easy; strength <= Hard; strength++ {
		quick := players[strength]
		quick.effort = 0
		if end := quick.playOut(b, pos); end.Won() {
			return max(Easy, strength-1), true
		}
	}
	return Hard, false
}
